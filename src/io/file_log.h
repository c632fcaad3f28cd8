#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "populace/executor.h"

namespace populace::io {

[[nodiscard]] std::uint64_t content_hash(std::span<const std::byte> bytes);

/// That of a regular file, which is never whole in memory. It counts as a read.
[[nodiscard]] std::optional<std::uint64_t> file_hash(const std::filesystem::path& path);

/// The files that some work depends on. Readers add to the log that their thread has open.
class FileLog {
public:
    /// One of the searches of `find_beside`, which a new file could change.
    struct Search {
        std::string model, stored, found;

        auto operator<=>(const Search&) const = default;  // NOLINT(modernize-use-nullptr)
    };

    /// Keeps a log, or none, open on this thread.
    class Scope {
    public:
        explicit Scope(FileLog* log);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        FileLog* outer_;
    };

    static void note_read(const std::filesystem::path& path, std::span<const std::byte> bytes);
    static void note_hash(const std::filesystem::path& path, std::uint64_t hash);
    static void note_search(Search search);
    static void note_all(const FileLog& other);

    std::map<std::string, std::uint64_t> reads;  ///< With the hash of what was read.
    std::set<Search> searches;

private:
    std::mutex mutex_;
};

/// Runs each task with the log open that was when it was handed over.
class LoggingExecutor final : public Executor {
public:
    explicit LoggingExecutor(Executor& inner) : inner_(inner) {}

    [[nodiscard]] unsigned workers() const override { return inner_.workers(); }
    void run(std::size_t count, Task task, const void* context) override;
    void report(const Progress& progress) override { inner_.report(progress); }

private:
    Executor& inner_;
};

}  // namespace populace::io
