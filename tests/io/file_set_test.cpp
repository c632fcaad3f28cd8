#include "io/file_set.h"

#include "support/testing.h"

namespace populace::test {

TEST(FileSet, WritesNoFileIfOneCannotBeWritten) {
    const TempFolder folder;
    write_text(folder / "a", "old");
    std::filesystem::create_directory(folder / "b");
    const std::vector<io::PlannedFile> files{{folder / "a", io::bytes_of("new")},
                                             {folder / "b", io::bytes_of("new")}};
    EXPECT_THAT(message_of(io::write_file_set(folder / "a", files)),
                HasSubstr((folder / "b").string()));
    EXPECT_EQ(read_text(folder / "a"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(FileSet, AnInterruptedChangeCountsOnlyOnceItsJournalIsThere) {
    const TempFolder folder;
    for (const char* name : {"a", "b"}) write_text(folder / name, "old");
    for (const char* name : {".a.saving", ".b.saving"}) write_text(folder / name, "new");
    must(io::finish_file_set(folder / "a"));
    EXPECT_EQ(read_text(folder / "a") + read_text(folder / "b"), "oldold");

    write_text(folder / ".a.journal", std::string_view("a\0b\0", 4));
    std::filesystem::rename(folder / ".a.saving", folder / "a");
    must(io::finish_file_set(folder / "a"));
    EXPECT_EQ(read_text(folder / "a") + read_text(folder / "b"), "newnew");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(FileSet, WritesThroughALink) {
    const TempFolder folder;
    write_text(folder / "real/a", "old");
    std::filesystem::create_symlink("real/a", folder / "a");
    must(io::write_file_set(folder / "a",
                            std::vector<io::PlannedFile>{{folder / "a", io::bytes_of("new")}}));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "a"));
    EXPECT_EQ(read_text(folder / "real/a"), "new");
}

}  // namespace populace::test
