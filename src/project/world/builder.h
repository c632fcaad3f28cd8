#pragma once

#include <functional>
#include <memory>

#include "io/files.h"
#include "io/world/step_record.h"
#include "io/write_linked.h"
#include "populace/world_files.h"

namespace populace::project {

using Files = std::vector<io::PlannedFile>;

struct Step {
    std::string name;    ///< Unique, and fit to be a path.
    std::string recipe;  ///< All that decides its files, besides those that `make` reads.
    std::function<Result<Files>(Executor&, Warnings&)> make;
    std::string layout;  ///< Where its items are in the world's file.
};

/// Steps that run side by side, and whose files are all written, or none.
struct Batch {
    std::vector<Step> steps;

    /// Optional. It first does the work that they share, given which of them must be redone.
    std::function<void(const std::vector<bool>& redone)> prepare;
};

/// Runs the steps whose recipe, inputs or outputs differ from the record of their last run. It goes
/// by content, never by dates.
class Builder {
public:
    Builder(const std::filesystem::path& world, std::filesystem::path folder, bool force,
            Executor& executor);

    /// Which of its steps had to be redone.
    [[nodiscard]] Result<std::vector<bool>> run(const Batch& batch, Warnings& warnings);

    /// Removes what steps that the world no longer has wrote.
    void remove_other_steps(Warnings& warnings);

    /// What the steps read, other than each other's outputs.
    [[nodiscard]] std::set<std::string> sources() const;
    [[nodiscard]] const std::set<std::string>& outputs() const { return outputs_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& removed() const { return removed_; }

private:
    struct Made {
        std::filesystem::path record_file;
        io::StepRecord record;
        io::StepRecord old;
        Result<Files> files;
        bool redone = false;
        std::vector<std::unique_ptr<io::PendingFile>> pending;  ///< For each file, or null.
    };

    [[nodiscard]] std::optional<std::uint64_t> hash_of(const std::string& path);
    [[nodiscard]] bool is_current(const io::StepRecord& record);
    /// Under any name that a link gives it.
    [[nodiscard]] bool is_source(const std::string& path) const;
    [[nodiscard]] Result<void> check_replaceable(const std::string& path, std::uint64_t hash,
                                                 const io::StepRecord& old);
    void hash_ahead(std::span<const Made> all);
    [[nodiscard]] Made look_up(const Step& step);
    void make(const Step& step, Executor& executor, Made& made) const;
    [[nodiscard]] Result<void> commit(std::span<Made> all, Warnings& warnings);
    void remove_output(const std::string& path, std::uint64_t hash, Warnings& warnings);
    [[nodiscard]] std::filesystem::path records() const { return folders_.build / ".steps"; }

    io::StepFolders folders_;
    std::string world_;  ///< As in `StepRecord`.
    bool force_;
    Executor& executor_;
    std::vector<std::filesystem::path> removed_;
    std::map<std::string, std::optional<std::uint64_t>> hashes_;
    std::set<std::string> inputs_;
    std::set<std::string> outputs_;
    std::set<std::string> record_names_;
};

/// Something that several steps need, and is made for the first that does. Each of them depends on
/// the files that it read, and repeats its warnings. Once it is made, any thread may ask for it.
template <class Value>
class Shared {
public:
    template <class Make>
    [[nodiscard]] Result<Value*> get(Warnings& warnings, const Make& make) {
        if (!value_) {
            const io::FileLog::Scope scope(&log_);
            value_.emplace(make(warnings_));
        }
        io::FileLog::note_all(log_);
        warnings.insert(warnings.end(), warnings_.begin(), warnings_.end());
        if (*value_) return &**value_;
        return tl::unexpected(value_->error());
    }

private:
    std::optional<Result<Value>> value_;
    io::FileLog log_;
    Warnings warnings_;
};

}  // namespace populace::project
