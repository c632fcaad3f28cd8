#include "project/edit/cached.h"

#include "io/paths.h"

namespace populace::edit {

std::uint64_t fresh_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

Stamp Stamp::of(const std::filesystem::path& file) {
    std::error_code absent;
    const Stamp stamp{std::filesystem::last_write_time(file, absent),
                      std::filesystem::file_size(file, absent)};
    return absent ? Stamp{} : stamp;
}

void Watch::add(const std::string& path) {
    const std::string file = path.substr(0, io::glob_start(path));
    files_.try_emplace(file, Seen{std::nullopt, Stamp::of(file)});
}

void Watch::add(const io::FileLog& log) {
    for (const auto& [file, hash] : log.reads) files_[file].hash = hash;
}

bool Watch::changed() {
    for (auto& [file, seen] : files_) {
        const Stamp now = Stamp::of(file);
        if (now == seen.stamp) continue;
        if (!seen.hash || io::file_hash(file) != seen.hash) return true;
        seen.stamp = now;
    }
    return false;
}

}  // namespace populace::edit
