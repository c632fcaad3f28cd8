#include "io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"
#include "io/file_log.h"
#include "populace/file_io.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

std::error_code last_error() {
    return {errno, std::generic_category()};
}

tl::unexpected<Error> cannot_read(const std::error_code& error) {
    if (error == std::errc::no_such_file_or_directory) {
        return fail("there is no such file", "check the path and its spelling");
    }
    return fail("it cannot be read: " + error.message(), "check the path and its permissions");
}

tl::unexpected<Error> cannot_write(const std::error_code& error) {
    return fail("it cannot be written: " + error.message(),
                "choose a folder that you may write to, on a disk with room");
}

Result<std::vector<std::byte>> read_regular(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat facts {};
    if (file.get() < 0 || ::fstat(file.get(), &facts) != 0) return cannot_read(last_error());
    if (S_ISDIR(facts.st_mode)) return fail("it is a folder, not a file", "name a file inside it");
    if (!S_ISREG(facts.st_mode)) {
        return fail("it is not a regular file", "save its content to a file, and name that");
    }
    const auto size = static_cast<std::size_t>(facts.st_size);
    if (size > limits::file_bytes) {
        return fail(fmt::format("it has {} bytes; the limit is 2 GiB", size),
                    "split it, or export less");
    }
    std::vector<std::byte> bytes;
    reserve_large(bytes, size);
    bytes.resize(size);
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::read(file.get(), bytes.data() + done, bytes.size() - done);
        if (count < 0 && errno != EINTR) return cannot_read(last_error());
        if (count == 0) bytes.resize(done);
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    FileLog::note_read(path, bytes);
    return bytes;
}

/// Where a chain of symbolic links ends, which need not exist yet.
Result<fs::path> follow_links(fs::path path) {
    constexpr int most_links = 40;
    for (int i = 0; i < most_links; ++i) {
        std::error_code not_a_link;
        const fs::path next = fs::read_symlink(path, not_a_link);
        if (not_a_link) return path;
        path = path.parent_path() / next;
    }
    return cannot_write(std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

/// Makes a file in `folder` that no other writer has, and says which in `path`.
int create_aside(const fs::path& folder, fs::path& path) {
    for (unsigned attempt = 0;; ++attempt) {
        path = folder / fmt::format(".populace-{}-{}.tmp", ::getpid(), attempt);
        const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (number >= 0 || errno != EEXIST) return number;
    }
}

std::error_code write_all(int file, std::span<const std::byte> bytes) {
    constexpr std::size_t piece = std::size_t{2} << 20U;
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), std::min(bytes.size(), piece));
        if (count < 0 && errno != EINTR) return last_error();
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
#ifdef __linux__
        // The disk starts on this piece at once. `fsync` reports any failure.
        ::sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    }
    return {};
}

}  // namespace

Result<std::vector<std::byte>> read_file(const fs::path& path) {
    try {
        return in_file(path.string(), read_regular(path));
    } catch (const std::bad_alloc&) {
        return in_file<std::vector<std::byte>>(
            path.string(), cannot_read(std::make_error_code(std::errc::not_enough_memory)));
    }
}

PendingFile::PendingFile(fs::path path, std::span<const std::byte> bytes)
    : path_(std::move(path)), written_(in_file(path_.string(), write_aside(bytes))) {}

PendingFile::~PendingFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!aside_.empty()) ::unlink(aside_.c_str());
}

Result<void> PendingFile::write_aside(std::span<const std::byte> bytes) {
    const Result<fs::path> target = follow_links(path_);
    POPULACE_TRY(target);
    target_ = *target;
    struct stat old {};
    const bool exists = ::stat(target_.c_str(), &old) == 0;
    if (!target_.has_filename() || (exists && S_ISDIR(old.st_mode))) {
        return fail("it is a folder, not a file", "name a file to write");
    }
    if (exists && !S_ISREG(old.st_mode)) {
        return fail("it is not a regular file", "name a file to write");
    }
    std::error_code error;
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    if (error) return cannot_write(error);

    fs::path aside;
    descriptor_ = create_aside(target_.parent_path(), aside);
    if (descriptor_ < 0) return cannot_write(last_error());
    aside_ = std::move(aside);
    if (exists) ::fchmod(descriptor_, old.st_mode & 0777U);
    error = write_all(descriptor_, bytes);
    if (error) return cannot_write(error);
    return {};
}

Result<void> PendingFile::finish() {
    POPULACE_TRY(written_);
    std::error_code error;
    // EINVAL comes from file systems that have no way to sync.
    if (::fsync(descriptor_) != 0 && errno != EINVAL) error = last_error();
    if (!error) fs::rename(aside_, target_, error);
    if (error) return in_file<void>(path_.string(), cannot_write(error));
    aside_.clear();
    return {};
}

Result<void> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    return PendingFile(path, bytes).finish();
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

Result<fs::path> ScratchFolder::make() {
    std::error_code error;
    std::string name = (fs::temp_directory_path(error) / "populace-XXXXXX").string();
    if (!error && ::mkdtemp(name.data()) != nullptr) return path_ = name;
    return fail("no temporary folder can be made: " + (error ? error : last_error()).message(),
                "set TMPDIR to a folder that you may write to");
}

}  // namespace populace::io

namespace populace {

Result<void> write_bytes(std::span<const std::byte> bytes, const std::filesystem::path& path) {
    return io::write_file(path, bytes);
}

}  // namespace populace
