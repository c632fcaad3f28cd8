#pragma once

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace populace::io {

/// Owns an open file, or else has a negative number.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    [[nodiscard]] int get() const { return number_; }

    // A temporary file is locked while its maker lives, so one that is not was left by a kill.

    /// Takes the lock on what was just made at `path`. False if it was first taken for litter.
    [[nodiscard]] bool hold(const std::filesystem::path& path) const {
        while (::flock(number_, LOCK_EX) != 0 && errno == EINTR) {
        }
        return is_at(path);
    }

    /// Whether this is at `path`, is the user's own, and has lost its maker. It is then locked.
    [[nodiscard]] bool is_litter(const std::filesystem::path& path) const {
        struct stat facts {};
        return ::fstat(number_, &facts) == 0 && facts.st_uid == ::geteuid() &&
               ::flock(number_, LOCK_EX | LOCK_NB) == 0 && is_at(path);
    }

private:
    [[nodiscard]] bool is_at(const std::filesystem::path& path) const {
        struct stat own {};
        struct stat named {};
        return ::fstat(number_, &own) == 0 && ::lstat(path.c_str(), &named) == 0 &&
               own.st_dev == named.st_dev && own.st_ino == named.st_ino;
    }

    int number_;
};

[[nodiscard]] inline std::error_code last_error() {
    return {errno, std::generic_category()};
}

}  // namespace populace::io
