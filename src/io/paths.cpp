#include "io/paths.h"

#include <algorithm>

#include "core/names.h"
#include "io/files.h"
#include "io/find_file.h"
#include "io/unicode.h"

namespace populace::io {

namespace fs = std::filesystem;

std::size_t glob_start(std::string_view path) {
    const std::string lower = lower_case(path);
    std::size_t start = path.size();
    for (const std::string_view mark : {".glb#", ".gltf#", ".fbx#", ".obj#", ".dae#"}) {
        const std::size_t at = lower.find(mark);
        if (at != std::string::npos) start = std::min(start, at + mark.size() - 1);
    }
    return start;
}

std::string model_stem(std::string_view path) {
    return composed(fs::path(path.substr(0, glob_start(path))).stem().string());
}

fs::path path_as_written(std::string_view text, const fs::path& folder) {
    if (text.empty()) return {};
    const std::size_t glob = glob_start(text);
    return simplified(folder / with_slashes(text.substr(0, glob))) += text.substr(glob);
}

fs::path path_from(std::string_view text, const fs::path& folder) {
    // Here a backslash may be part of a name.
    const std::string_view file = text.substr(0, glob_start(text));
    if (std::error_code absent; file.find('\\') != file.npos && fs::exists(folder / file, absent))
        return simplified(folder / file) += text.substr(file.size());
    return find_named_file(path_as_written(text, folder));
}

std::string path_text(const fs::path& path, const fs::path& folder) {
    if (path.empty()) return {};
    const std::string text = path.generic_string();
    const std::size_t glob = glob_start(text);
    std::error_code error;
    const fs::path file = simplified(fs::absolute(text.substr(0, glob), error));
    const fs::path base = simplified(fs::absolute(folder / ".", error));
    fs::path relative = file.lexically_relative(base);
    // The way up from a linked folder starts where the link leads.
    if (relative.empty() || *relative.begin() == "..") {
        relative = (fs::weakly_canonical(file.parent_path(), error) / file.filename())
                       .lexically_relative(fs::weakly_canonical(base, error));
    }
    return (relative.empty() || error ? file : relative).generic_string() + text.substr(glob);
}

}  // namespace populace::io
