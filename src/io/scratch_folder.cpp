#include <fcntl.h>

#include <cstdlib>
#include <string>

#include "core/fail.h"
#include "io/files.h"
#include "io/write_linked.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_pattern = ".populace-scratch-XXXXXX";

Descriptor open_folder(const fs::path& path) {
    return Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

void remove_abandoned_scratch(const fs::path& parent) {
    for (const std::string& name : names_in(parent)) {
        if (name.size() != scratch_pattern.size() ||
            !name.starts_with(scratch_pattern.substr(0, scratch_pattern.find('X'))))
            continue;
        const Descriptor folder = open_folder(parent / name);
        std::error_code ignored;
        if (folder.is_litter(parent / name)) fs::remove_all(parent / name, ignored);
    }
}

}  // namespace

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

Result<fs::path> ScratchFolder::make() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    if (!error) remove_abandoned_scratch(parent);
    while (!error) {
        std::string name = (parent / scratch_pattern).string();
        if (::mkdtemp(name.data()) == nullptr) break;
        folder_ = open_folder(name);
        if (folder_.get() < 0 && errno != ENOENT) break;
        if (folder_.hold(name)) return path_ = name;
    }
    return fail("no temporary folder can be made: " + (error ? error : last_error()).message(),
                "set TMPDIR to a folder that you may write to");
}

}  // namespace populace::io
