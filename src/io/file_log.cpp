#include "io/file_log.h"

#include <utility>

#include "load/foliage/field_format.h"

namespace populace::io {
namespace {

// Threading it through every reader would let one that forgot it go unnoticed.
thread_local FileLog* open_log = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

std::uint64_t content_hash(std::span<const std::byte> bytes) {
    return foliage::checksum({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

FileLog::Scope::Scope(FileLog* log) : outer_(std::exchange(open_log, log)) {}

FileLog::Scope::~Scope() {
    open_log = outer_;
}

void FileLog::note_read(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    if (open_log == nullptr) return;
    const std::uint64_t hash = content_hash(bytes);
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
