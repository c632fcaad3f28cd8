#include "io/files.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "support/testing.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;

Result<void> write(const fs::path& path, std::string_view text) {
    return io::write_file(path, std::as_bytes(std::span(text)));
}

std::ptrdiff_t entries(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

}  // namespace

TEST(Files, WritingMakesFoldersAndKeepsPermissions) {
    const TempFolder folder;
    const fs::path path = folder / "a/b/out.bin";
    must(write(path, "first, and longer"));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    must(write(path, "second"));
    EXPECT_EQ(read_text(path), "second");
    EXPECT_EQ(must(io::read_file(path)).size(), 6U);
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(entries(folder / "a/b"), 1);
}

TEST(Files, APendingFileChangesNothingUntilItIsFinished) {
    const TempFolder folder;
    write_text(folder / "out.bin", "old");
    std::string text;
    while (text.size() < 5'000'000) text += std::to_string(text.size());
    for (const bool finished : {false, true}) {
        {
            io::PendingFile pending(folder / "out.bin", std::as_bytes(std::span(text)));
            EXPECT_EQ(read_text(folder / "out.bin"), "old");
            if (finished) must(pending.finish());
        }
        EXPECT_TRUE(read_text(folder / "out.bin") == (finished ? text : "old"));
        EXPECT_EQ(entries(folder / "."), 1);
    }
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const TempFolder folder;
    write_text(folder / "out.bin", "old");

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full_disk{4, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full_disk);
    const Result<void> result = write(folder / "out.bin", "more than fits");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(message_of(result), HasSubstr("out.bin: it cannot be written"));
    EXPECT_EQ(read_text(folder / "out.bin"), "old");
    EXPECT_EQ(entries(folder.path()), 1);
}

TEST(Files, WritingGoesThroughSymbolicLinks) {
    const TempFolder folder;
    fs::create_symlink("real/out.bin", folder / "link");
    for (const char* text : {"dangling", "existing"}) {
        must(write(folder / "link", text));
        EXPECT_TRUE(fs::is_symlink(folder / "link"));
        EXPECT_EQ(read_text(folder / "real/out.bin"), text);
    }
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THAT(message_of(write(folder / "loop", "")), HasSubstr("symbolic links"));
}

TEST(Files, OnlyRegularFilesWithinTheLimitAreAccepted) {
    const TempFolder folder;
    EXPECT_THAT(message_of(io::read_file(folder / "gone.glb")),
                HasSubstr("gone.glb: there is no such file"));
    EXPECT_THAT(message_of(io::read_file(folder.path())), HasSubstr("a folder"));
    EXPECT_THAT(message_of(write(folder.path(), "x")), HasSubstr("a folder"));
    EXPECT_THAT(message_of(write(folder / "new/", "x")), HasSubstr("a folder"));

    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(message_of(io::read_file(folder / "pipe")), HasSubstr("not a regular file"));
    EXPECT_THAT(message_of(write(folder / "pipe", "x")), HasSubstr("not a regular file"));

    write_text(folder / "sparse", "");
    fs::resize_file(folder / "sparse", 2147483649U);
    EXPECT_THAT(message_of(io::read_file(folder / "sparse")), HasSubstr("2147483649 bytes"));
}

TEST(Files, ReferencesFromOtherMachinesAreFoundBesideTheModel) {
    const TempFolder folder;
    const fs::path model = folder / "pack/tree.fbx";
    for (const char* name : {"pack/bark.png", "pack/oak/bark.png", "pack/Textures/Leaf.PNG",
                             "pack/tree.fbm/moss.png", "common/sky.png"}) {
        write_text(folder / name, name);
    }
    const auto found = [&](std::string_view stored) {
        const auto path = io::find_beside(model, stored);
        return path ? read_text(*path) : "nothing";
    };
    EXPECT_EQ(found("./bark.png"), "pack/bark.png");
    EXPECT_EQ(found(R"(C:\Users\kay\Oak\bark.png)"), "pack/oak/bark.png");
    EXPECT_EQ(found("/home/kay/leaf.png"), "pack/Textures/Leaf.PNG");
    EXPECT_EQ(found("file:///D:/art/moss.png"), "pack/tree.fbm/moss.png");
    EXPECT_EQ(found(R"(..\common\sky.png)"), "common/sky.png");
    EXPECT_EQ(found((folder / "common/sky.png").string()), "nothing");
    EXPECT_EQ(found("https://example.invalid/bark.png"), "nothing");
    EXPECT_EQ(found("oak"), "nothing");
    EXPECT_EQ(found(""), "nothing");
}

}  // namespace populace::test
