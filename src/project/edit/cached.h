#pragma once

#include <atomic>

#include "io/file_log.h"
#include "populace/internal/editor.h"

namespace populace::edit {

/// A number that no other call gives.
[[nodiscard]] std::uint64_t fresh_serial();

/// Tells cheaply that a file may have changed. An absent one has the default.
struct Stamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    [[nodiscard]] static Stamp of(const std::filesystem::path& file);
    bool operator==(const Stamp&) const = default;
};

/// Files, with what they held when they were read.
class Watch {
public:
    /// For files that are about to be read, or that are missing. Each may end in `#GLOB`.
    void add(const std::string& path);
    void add(const io::FileLog& log);

    [[nodiscard]] bool changed();

private:
    struct Seen {
        std::optional<std::uint64_t> hash;  ///< Unknown, if it was not read.
        std::optional<Stamp> stamp;         ///< Unknown, until the hash has been checked.
    };

    std::map<std::string, Seen> files_;
};

/// Something that is made again when its key, or a file that it read, has changed. If that fails,
/// the old value stays.
template <class Key, class Value>
class Cached {
public:
    /// `make(warnings)` gives a `Result<Value>`. `named` are files that it may fail to find.
    template <class Make>
    void refresh(const Key& key, std::span<const std::string> named, const Make& make) {
        if (tried_ == key && !watch_.changed()) return;
        Watch watch;
        for (const std::string& path : named) watch.add(path);
        io::FileLog log;
        Warnings warnings;
        const io::FileLog::Scope scope(&log);
        Result<Value> made = make(warnings);
        watch.add(log);
        tried_ = key;
        notices_.clear();
        for (std::string& text : warnings)
            notices_.push_back({EditorNotice::Level::warning, std::move(text)});
        error_.reset();
        if (made) {
            value_ = std::make_shared<const Value>(std::move(*made));
            key_ = key;
            serial_ = fresh_serial();
        } else {
            error_ = made.error();
            notices_.push_back({EditorNotice::Level::error, error_->message()});
            watch.add(error_->file);
        }
        watch_ = std::move(watch);
    }

    [[nodiscard]] const std::shared_ptr<const Value>& value() const { return value_; }

    /// Whether the value was made for the last key.
    [[nodiscard]] bool current() const { return value_ && key_ == tried_; }

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    void report(std::vector<EditorNotice>& problems) const {
        problems.insert(problems.end(), notices_.begin(), notices_.end());
    }

private:
    std::optional<Key> tried_;
    std::optional<Key> key_;
    std::shared_ptr<const Value> value_;
    std::uint64_t serial_ = 0;
    std::optional<Error> error_;
    std::vector<EditorNotice> notices_;
    Watch watch_;
};

}  // namespace populace::edit
