#include "io/file_log.h"

#include <fstream>
#include <utility>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace populace::io {
namespace {

// Threading it through every reader would let one that forgot it go unnoticed.
thread_local FileLog* open_log = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

std::uint64_t content_hash(std::span<const std::byte> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::optional<std::uint64_t> file_hash(const std::filesystem::path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
        return std::nullopt;
    std::ifstream file(path, std::ios::binary);
    std::vector<char> piece(std::size_t{1} << 16U);
    XXH3_state_t state{};
    XXH3_64bits_reset(&state);
    while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
        XXH3_64bits_update(&state, piece.data(), static_cast<std::size_t>(file.gcount()));
    if (!file.eof()) return std::nullopt;
    const std::uint64_t hash = XXH3_64bits_digest(&state);
    FileLog::note_hash(path, hash);
    return hash;
}

FileLog::Scope::Scope(FileLog* log) : outer_(std::exchange(open_log, log)) {}

FileLog::Scope::~Scope() {
    open_log = outer_;
}

void FileLog::note_read(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    if (open_log != nullptr) note_hash(path, content_hash(bytes));
}

void FileLog::note_hash(const std::filesystem::path& path, std::uint64_t hash) {
    if (open_log == nullptr) return;
    const std::scoped_lock lock(open_log->mutex_);
    open_log->reads.emplace(path.string(), hash);
}

void FileLog::note_search(Search search) {
    if (open_log == nullptr) return;
    const std::scoped_lock lock(open_log->mutex_);
    open_log->searches.insert(std::move(search));
}

void FileLog::note_all(const FileLog& other) {
    if (open_log == nullptr) return;
    const std::scoped_lock lock(open_log->mutex_);
    open_log->reads.insert(other.reads.begin(), other.reads.end());
    open_log->searches.insert(other.searches.begin(), other.searches.end());
}

void LoggingExecutor::run(std::size_t count, Task task, const void* context) {
    FileLog* log = open_log;
    inner_.for_each(count, [&](std::size_t index, unsigned worker) {
        const FileLog::Scope scope(log);
        task(context, index, worker);
    });
}

}  // namespace populace::io
