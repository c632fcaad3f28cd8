#include <fcntl.h>

#include <algorithm>
#include <string>

#include "core/fail.h"
#include "io/files.h"
#include "populace/internal/file_io.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannot_write(const std::error_code& error) {
    const bool full = error == std::errc::no_space_on_device || error.value() == EDQUOT ||
                      error == std::errc::file_too_large;
    return fail("it cannot be written: " + error.message(),
                full ? "make room on that disk, or write to another"
                     : "choose a folder that you may write to");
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

std::string link_to(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", file.get());
}

/// A file without a name, of which a kill leaves nothing. Not every file system has them.
Descriptor create_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    Descriptor file(::open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    if (file.get() >= 0 && ::access(link_to(file).c_str(), F_OK) == 0) {
        ::flock(file.get(), LOCK_EX);
        return file;
    }
#endif
    return Descriptor();
}

/// Finds a temporary name in `folder` that `take` can have, clearing away what killed writers left.
/// `take` returns false, with `errno` set, if it cannot.
template <class Take>
Result<fs::path> take_aside_name(const fs::path& folder, const Take& take) {
    for (unsigned number = 0;; ++number) {
        fs::path path = folder / fmt::format(".populace-{}.tmp", number);
        const Descriptor old(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
        if (old.is_litter(path)) ::unlink(path.c_str());
        if (take(path)) return path;
        if (errno != EEXIST) return cannot_write(last_error());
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

PendingFile::PendingFile(fs::path path, std::span<const std::byte> bytes)
    : path_(std::move(path)), written_(in_file(path_.string(), write_aside(bytes))) {}

PendingFile::~PendingFile() {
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

    file_ = create_nameless(target_.parent_path());
    if (file_.get() < 0) POPULACE_TRY(name_aside());
    if (exists) ::fchmod(file_.get(), old.st_mode & 0777U);
    error = write_all(file_.get(), bytes);
    if (error) return cannot_write(error);
    return {};
}

Result<void> PendingFile::name_aside() {
    const auto link = [&](const fs::path& path) {
        return ::linkat(AT_FDCWD, link_to(file_).c_str(), AT_FDCWD, path.c_str(),
                        AT_SYMLINK_FOLLOW) == 0;
    };
    const auto create = [&](const fs::path& path) {
        Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (file.get() < 0) return false;
        if (file.hold(path)) file_ = std::move(file);
        errno = EEXIST;
        return file_.get() >= 0;
    };
    const fs::path folder = target_.parent_path();
    return (file_.get() >= 0 ? take_aside_name(folder, link) : take_aside_name(folder, create))
        .map([&](fs::path&& path) { aside_ = std::move(path); });
}

Result<void> PendingFile::replace_target() {
    // EINVAL comes from file systems that have no way to sync.
    if (::fsync(file_.get()) != 0 && errno != EINVAL) return cannot_write(last_error());
    if (aside_.empty()) POPULACE_TRY(name_aside());
    if (::rename(aside_.c_str(), target_.c_str()) != 0) return cannot_write(last_error());
    aside_.clear();
    file_ = Descriptor();
    return {};
}

Result<void> PendingFile::finish() {
    POPULACE_TRY(written_);
    return in_file(path_.string(), replace_target());
}

Result<void> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    return PendingFile(path, bytes).finish();
}

}  // namespace populace::io

namespace populace {

Result<void> write_bytes(std::span<const std::byte> bytes, const std::filesystem::path& path) {
    return io::write_file(path, bytes);
}

}  // namespace populace
