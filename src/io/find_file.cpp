#include "io/find_file.h"

#include <algorithm>
#include <string>
#include <system_error>

#include "core/fail.h"
#include "core/names.h"
#include "io/files.h"
#include "io/paths.h"
#include "io/unicode.h"
#include "populace/internal/file_io.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

/// The entries of `folder` that `name` may mean, sorted. Of the ways to differ from it, only the
/// slightest counts: none, in how accents are stored, or in case and stray spaces or quotes.
std::vector<std::string> entries_named(const fs::path& folder, std::string_view name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return {std::string(name)};
    name.remove_prefix(std::min(name.find_first_not_of(" \t\""), name.size()));
    name = name.substr(0, name.find_last_not_of(" \t\"") + 1);
    const std::string wanted = folded(name);
    std::vector<std::string> entries;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        std::string own = entry->path().filename().string();
        if (folded(own) == wanted) entries.push_back(std::move(own));
    }
    const auto other_case = [&](const std::string& own) { return composed(own) != composed(name); };
    if (!std::ranges::all_of(entries, other_case)) std::erase_if(entries, other_case);
    std::ranges::sort(entries);
    return entries;
}

struct FileMatch {
    std::optional<fs::path> file;
    std::vector<std::string> rivals;  ///< Entries that fit a step equally. The first was taken.
};

FileMatch file_under(fs::path path, std::span<const std::string> steps) {
    FileMatch match;
    for (const std::string& step : steps) {
        std::vector<std::string> entries = entries_named(path, step);
        if (entries.empty()) return match;
        path /= entries[0];
        if (entries.size() > 1) match.rivals = std::move(entries);
    }
    std::error_code error;
    if (fs::is_regular_file(path, error)) match.file = std::move(path);
    return match;
}

std::vector<std::string> split_path(std::string_view text) {
    std::vector<std::string> steps;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find_first_of("/\\"), text.size());
        const std::string_view step = text.substr(0, length);
        if (!step.empty() && step != ".") steps.emplace_back(step);
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return steps;
}

FileMatch file_meant_by(std::string_view text) {
    if (text.size() > longest_path) return {};
    return file_under(text.starts_with('/') || text.starts_with('\\') ? "/" : "", split_path(text));
}

/// A single letter before `://` is a Windows drive, and `file://` is another machine's path.
bool is_url(std::string_view text) {
    const std::size_t scheme = text.find("://");
    return text.starts_with("data:") ||
           (scheme != std::string_view::npos && scheme > 1 && !text.starts_with("file:"));
}

std::optional<fs::path> search_beside(const fs::path& model, std::string_view stored) {
    if (stored.size() > longest_path || is_url(stored)) return std::nullopt;
    const std::vector<std::string> steps = split_path(stored);
    if (steps.empty()) return std::nullopt;

    const fs::path folder = model.parent_path();
    for (std::size_t first = 0; first < steps.size(); ++first) {
        if (auto found = file_under(folder, std::span(steps).subspan(first)).file) return found;
    }
    const std::string unpacked = model.stem().string() + ".fbm";
    for (const char* usual : {unpacked.c_str(), "textures", "texture", "tex", "images", "maps",
                              "materials", "../textures"}) {
        std::vector<std::string> route = split_path(usual);
        route.push_back(steps.back());
        if (auto found = file_under(folder, route).file) return found;
    }
    // An archive from Windows may unpack into names that hold its backslashes.
    if (stored.find('/') != std::string_view::npos) return std::nullopt;
    return file_under(folder, std::vector{std::string(stored)}).file;
}

}  // namespace

std::optional<fs::path> find_beside(const fs::path& model, std::string_view stored) {
    if (stored.empty()) return std::nullopt;
    std::optional<fs::path> found = search_beside(model, stored);
    FileLog::note_search({model.string(), std::string(stored), found.value_or("").string()});
    return found;
}

fs::path find_named_file(const fs::path& path) {
    fs::path found = find_file(path);
    if (found != path) FileLog::note_search({path.string(), {}, found.string()});
    return found;
}

fs::path search_again(const FileLog::Search& search) {
    return search.stored.empty() ? find_file(search.model)
                                 : find_beside(search.model, search.stored).value_or("");
}

tl::unexpected<Error> no_such_file(const fs::path& path) {
    const std::vector<std::string> rivals = file_meant_by(path.string()).rivals;
    if (!rivals.empty()) {
        return fail(
            fmt::format("there is no such file, and it could mean any of {}", quoted_list(rivals)),
            "write the name with its own capitals and small letters");
    }
    return fail("there is no such file",
                std::ranges::any_of(split_path(path.string()), is_drive)
                    ? "that is a path on a Windows drive; give a relative one"
                    : "check the path and its spelling");
}

}  // namespace populace::io

namespace populace {

std::filesystem::path find_file(const std::filesystem::path& path) {
    const std::string text = path.string();
    const std::size_t glob = io::glob_start(text);
    std::error_code error;
    if (exists(path, error) || std::filesystem::exists(text.substr(0, glob), error)) return path;
    for (const std::size_t end : {text.size(), glob}) {
        auto [file, rivals] = io::file_meant_by(std::string_view(text).substr(0, end));
        if (file && rivals.empty()) return *file += text.substr(end);
        if (end == glob) break;
    }
    return path;
}

}  // namespace populace
