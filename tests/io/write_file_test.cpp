#include <sys/wait.h>
#include <unistd.h>

#include "io/files.h"
#include "io/write_linked.h"
#include "support/testing.h"

namespace populace::test {

TEST(WriteFile, ClearsWhatAKilledWriterLeftButNotWhatALivingOneHolds) {
    const TempFolder folder;
    write_text(folder / ".populace-0.tmp", "held");
    write_text(folder / ".populace-1.tmp", "litter");
    std::FILE* held = std::fopen((folder / ".populace-0.tmp").c_str(), "r");
    ASSERT_EQ(flock(fileno(held), LOCK_EX), 0);
    must(io::write_file(folder / "out", io::bytes_of("new")));
    EXPECT_THAT(io::names_in(folder.path()), ElementsAre(".populace-0.tmp", "out"));
    EXPECT_EQ(read_text(folder / ".populace-0.tmp"), "held");
    std::fclose(held);
    must(io::write_file(folder / "out", io::bytes_of("newer")));
    EXPECT_THAT(io::names_in(folder.path()), ElementsAre("out"));
}

TEST(ScratchFolder, OneThatLostItsMakerGoesWithTheNext) {
    const TempFolder folder;
    // A process of its own may change TMPDIR, and end without destructors.
    const auto in_child = [&](const auto& work) {
        const pid_t child = fork();
        if (child == 0) _exit(setenv("TMPDIR", folder.path().c_str(), 1) == 0 && work() ? 0 : 1);
        int status = -1;
        waitpid(child, &status, 0);
        EXPECT_EQ(status, 0);
    };
    write_text(folder / "populace-notes/a.txt", "the user's own");
    in_child([]() -> bool {
        io::ScratchFolder scratch;
        write_text(must(scratch.make()) / "a/b", "");
        _exit(0);
    });
    EXPECT_EQ(io::names_in(folder.path()).size(), 2U);
    in_child([] {
        io::ScratchFolder first;
        io::ScratchFolder second;
        const std::filesystem::path kept = must(first.make());
        return must(second.make()) != kept && exists(kept);
    });
    EXPECT_THAT(io::names_in(folder.path()), ElementsAre("populace-notes"));
}

}  // namespace populace::test
