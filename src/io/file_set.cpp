#include "io/file_set.h"

#include "core/fail.h"
#include "io/file_log.h"
#include "io/files.h"
#include "io/paths.h"

namespace populace::io {

std::filesystem::path hidden_beside(const std::filesystem::path& file, std::string_view suffix) {
    return file.parent_path() / fmt::format(".{}.{}", file.filename().string(), suffix);
}

Result<void> write_hidden(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    if (std::error_code error; is_symlink(path, error) && !remove(path, error))
        return in_file<void>(path.string(), fail("a link is in the way", "remove it"));
    return write_file(path, bytes);
}

Result<void> write_file_set(const std::filesystem::path& main, std::span<const PlannedFile> files) {
    POPULACE_TRY(finish_file_set(main));
    std::error_code error;
    std::vector<std::filesystem::path> asides;
    std::string journal;
    Result<void> result;
    for (const PlannedFile& file : files) {
        std::filesystem::path target = std::filesystem::weakly_canonical(file.path, error);
        if (error) target = file.path;
        const std::filesystem::file_status old = std::filesystem::status(target, error);
        if (exists(old) && free_or_same(target, file.bytes)) continue;
        result =
            exists(old) && !is_regular_file(old)
                ? fail("something that is not a file is in its place", "move that away")
                : write_hidden(asides.emplace_back(hidden_beside(target, "saving")), file.bytes);
        if (!result) {
            result.error().file = file.path.string();
            break;
        }
        if (exists(old)) std::filesystem::permissions(asides.back(), old.permissions(), error);
        journal += path_text(target, main.parent_path()) + '\0';
    }
    if (result && !journal.empty())
        result = write_hidden(hidden_beside(main, "journal"), bytes_of(journal));
    if (result) return finish_file_set(main);
    for (const std::filesystem::path& aside : asides) {
        if (std::filesystem::is_regular_file(aside, error)) std::filesystem::remove(aside, error);
    }
    return result;
}

Result<void> finish_file_set(const std::filesystem::path& main) {
    const std::filesystem::path journal = hidden_beside(main, "journal");
    std::error_code error;
    if (!std::filesystem::exists(journal, error)) return {};
    const FileLog::Scope unlogged(nullptr);
    const Result<std::vector<std::byte>> bytes = read_file(journal);
    POPULACE_TRY(bytes);
    std::string_view rest(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    for (std::size_t end = 0; (end = rest.find('\0')) != std::string_view::npos;
         rest.remove_prefix(end + 1)) {
        const std::filesystem::path target = main.parent_path() / rest.substr(0, end);
        std::filesystem::rename(hidden_beside(target, "saving"), target, error);
        if (!error || error == std::errc::no_such_file_or_directory) continue;
        return in_file<void>(target.string(),
                             fail("a save of it cannot be completed: " + error.message(),
                                  "make its folder writable, and open the world again"));
    }
    std::filesystem::remove(journal, error);
    return {};
}

}  // namespace populace::io
