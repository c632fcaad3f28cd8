#include <algorithm>
#include <string>
#include <system_error>

#include "core/names.h"
#include "io/file_log.h"
#include "io/files.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with that name, or else the first whose name differs only in case.
std::optional<fs::path> entry_named(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lower_case(name);
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        const fs::path own = entry->path().filename();
        if (lower_case(own.string()) != wanted) continue;
        if (!found || own < found->filename()) found = folder / own;
    }
    return found;
}

std::optional<fs::path> file_under(fs::path path, std::span<const std::string> steps) {
    for (const std::string& step : steps) {
        std::optional<fs::path> next = entry_named(path, step);
        if (!next) return std::nullopt;
        path = std::move(*next);
    }
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    return path;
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

/// A single letter before `://` is a Windows drive, and `file://` is another machine's path.
bool is_url(std::string_view text) {
    const std::size_t scheme = text.find("://");
    return text.starts_with("data:") ||
           (scheme != std::string_view::npos && scheme > 1 && !text.starts_with("file:"));
}

std::optional<fs::path> search_beside(const fs::path& model, std::string_view stored) {
    constexpr std::size_t longest_path = 4096;
    if (stored.size() > longest_path || is_url(stored)) return std::nullopt;
    const std::vector<std::string> steps = split_path(stored);
    if (steps.empty()) return std::nullopt;

    const fs::path folder = model.parent_path();
    for (std::size_t first = 0; first < steps.size(); ++first) {
        if (auto found = file_under(folder, std::span(steps).subspan(first))) return found;
    }
    const std::string unpacked = model.stem().string() + ".fbm";
    for (const char* usual : {unpacked.c_str(), "textures", "texture", "tex", "images", "maps",
                              "materials", "../textures"}) {
        std::vector<std::string> route = split_path(usual);
        route.push_back(steps.back());
        if (auto found = file_under(folder, route)) return found;
    }
    return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_beside(const fs::path& model, std::string_view stored) {
    std::optional<fs::path> found = search_beside(model, stored);
    FileLog::note_search({model.string(), std::string(stored), found.value_or("").string()});
    return found;
}

}  // namespace populace::io
