#include "project/world/builder.h"

#include <algorithm>
#include <atomic>

#include "core/fail.h"
#include "io/files.h"
#include "io/find_file.h"
#include "io/paths.h"
#include "project/output_folder.h"

namespace populace::project {
namespace {

/// From this many bytes, a file goes to the disk while other steps still run.
constexpr std::size_t large_file = std::size_t{1} << 20U;

/// The same text for the ways in which one path may be spelt.
std::string spelling(const std::filesystem::path& path) {
    return io::path_text(path, ".");
}

Result<void> check_all_inside(const std::filesystem::path& build,
                              const std::filesystem::path& record, const Files& files) {
    for (const io::PlannedFile& file : files) POPULACE_TRY(check_inside(build, file.path));
    return check_inside(build, record);
}

}  // namespace

Builder::Builder(const std::filesystem::path& world, std::filesystem::path folder, bool force,
                 Executor& executor)
    : folders_{std::move(folder), world.parent_path()},
      world_(io::path_text(world, folders_.build)),
      force_(force),
      executor_(executor) {}

std::optional<std::uint64_t> Builder::hash_of(const std::string& path) {
    const auto [found, fresh] = hashes_.try_emplace(spelling(path));
    if (fresh) found->second = io::file_hash(path);
    return found->second;
}

void Builder::hash_ahead(std::span<const Made> all) {
    std::vector<std::pair<const std::string*, std::optional<std::uint64_t>*>> wanted;
    for (const Made& made : all) {
        for (const auto* files : {&made.old.outputs, &made.old.inputs}) {
            for (const auto& [path, hash] : *files) {
                const auto [found, fresh] = hashes_.try_emplace(spelling(path));
                if (fresh) wanted.emplace_back(&path, &found->second);
            }
        }
    }
    executor_.for_each(wanted.size(), [&](std::size_t f, unsigned) {
        *wanted[f].second = io::file_hash(*wanted[f].first);
    });
}

bool Builder::is_current(const io::StepRecord& record) {
    const auto unchanged = [&](const auto& file) { return hash_of(file.first) == file.second; };
    const auto finds_the_same = [](const io::FileLog::Search& search) {
        return spelling(io::search_again(search)) == spelling(search.found);
    };
    return std::ranges::all_of(record.inputs, unchanged) &&
           std::ranges::all_of(record.searches, finds_the_same) &&
           std::ranges::all_of(record.outputs, unchanged);
}

bool Builder::is_source(const std::string& path) const {
    std::error_code absent;
    const auto same = [&](const std::filesystem::path& other) {
        return std::filesystem::equivalent(path, other, absent);
    };
    return same(folders_.build / world_) || std::ranges::any_of(inputs_, same);
}

Result<void> Builder::check_replaceable(const std::string& path, std::uint64_t hash,
                                        const io::StepRecord& old) {
    const std::optional<std::uint64_t> there = hash_of(path);
    if (inputs_.contains(spelling(path)) || (there && there != hash && is_source(path))) {
        return in_file<void>(path, fail("the build would overwrite one of its own sources",
                                        "build in a folder of its own"));
    }
    if (force_ || !there || there == hash) return {};
    std::error_code absent;
    if (old.world != world_ &&
        std::filesystem::is_regular_file(folders_.build / old.world, absent)) {
        return in_file<void>(
            path, fail("it belongs to another world, " + spelling(folders_.build / old.world),
                       "build in another folder, or replace it with --force"));
    }
    const auto ours = std::ranges::find_if(
        old.outputs, [&](const auto& file) { return spelling(file.first) == spelling(path); });
    if (ours != old.outputs.end() && ours->second == there) return {};
    return in_file<void>(path, fail(ours != old.outputs.end()
                                        ? "it has been changed since it was built"
                                        : "it is in the way, and no build is known to have made it",
                                    "move it away to keep it, or replace it with --force"));
}

Result<void> Builder::commit(std::span<Made> all, Warnings& warnings) {
    std::vector<std::pair<const io::PlannedFile*, std::unique_ptr<io::PendingFile>>> changed;
    for (Made& made : all) {
        for (std::size_t f = 0; f < made.files->size(); ++f) {
            const io::PlannedFile& file = (*made.files)[f];
            const std::uint64_t hash = made.record.outputs.at(file.path.string());
            POPULACE_TRY(check_replaceable(file.path.string(), hash, made.old));
            if (hash_of(file.path.string()) != hash)
                changed.emplace_back(&file, std::move(made.pending[f]));
            hashes_[spelling(file.path)] = hash;
        }
    }
    std::vector<Result<void>> written(changed.size());
    executor_.for_each(changed.size(), [&](std::size_t f, unsigned) {
        const auto& [file, pending] = changed[f];
        written[f] = pending ? pending->finish() : io::write_file(file->path, file->bytes);
    });
    for (const Result<void>& result : written) POPULACE_TRY(result);
    for (const Made& made : all) {
        if (!made.redone) continue;
        POPULACE_TRY(io::write_step(made.record, made.record_file, folders_));
        if (made.old.world != world_) continue;
        for (const auto& [path, hash] : made.old.outputs) remove_output(path, hash, warnings);
    }
    return {};
}

void Builder::remove_output(const std::string& path, std::uint64_t hash, Warnings& warnings) {
    if (outputs_.contains(spelling(path)) || inputs_.contains(spelling(path)) || !hash_of(path))
        return;
    if (!check_inside(folders_.build, path)) {
        warnings.push_back(path +
                           ": the build no longer needs it, but it is behind a link, so it stays");
        return;
    }
    if (hash_of(path) != hash) {
        warnings.push_back(path +
                           ": the build no longer needs it, but it was changed, so it stays");
        return;
    }
    std::error_code kept;
    std::filesystem::remove(path, kept);
    if (!kept) removed_.emplace_back(path);
    hashes_.erase(spelling(path));
    // Only an empty folder goes.
    for (auto folder = std::filesystem::path(path).parent_path();
         !kept && !folder.empty() && !std::filesystem::equivalent(folder, folders_.build, kept);
         folder = folder.parent_path())
        std::filesystem::remove(folder, kept);
}

Builder::Made Builder::look_up(const Step& step) {
    std::string name = step.name + ".json";
    std::ranges::replace(name, '/', '+');
    record_names_.insert(name);
    const auto hash = [](const std::string& text) { return io::content_hash(io::bytes_of(text)); };
    return {records() / name,
            {world_, hash(POPULACE_VERSION + step.recipe), hash(step.layout)},
            io::read_step(records() / name, folders_).value_or(io::StepRecord{})};
}

void Builder::make(const Step& step, Executor& executor, Made& made) const {
    io::FileLog log;
    {
        const io::FileLog::Scope scope(&log);
        made.files = step.make(executor, made.record.warnings);
    }
    io::FileLog::note_all(log);
    if (!made.files) return;
    if (const Result<void> inside = check_all_inside(folders_.build, made.record_file, *made.files);
        !inside) {
        made.files = tl::unexpected(inside.error());
        return;
    }
    if (made.record.warnings.empty()) made.record.layout = 0;
    made.record.inputs = std::move(log.reads);
    made.record.searches = std::move(log.searches);
    for (const auto& [path, bytes] : *made.files) {
        const std::uint64_t hash = made.record.outputs[path.string()] = io::content_hash(bytes);
        const auto old = made.old.outputs.find(path.string());
        const bool replaces = old != made.old.outputs.end() && old->second != hash;
        auto& pending = made.pending.emplace_back();
        if (replaces && bytes.size() >= large_file)
            pending = std::make_unique<io::PendingFile>(path, bytes);
    }
}

Result<std::vector<bool>> Builder::run(const Batch& batch, Warnings& warnings) {
    std::vector<Made> all;
    all.reserve(batch.steps.size());
    for (const Step& step : batch.steps) all.push_back(look_up(step));
    hash_ahead(all);
    std::vector<bool> redone;
    std::vector<std::size_t> stale;
    for (Made& made : all) {
        const io::StepRecord& old = made.old;
        made.redone = force_ || old.world != world_ || old.recipe != made.record.recipe ||
                      (!old.warnings.empty() && old.layout != made.record.layout) ||
                      !is_current(old);
        if (made.redone) stale.push_back(redone.size());
        if (!made.redone) made.record = old;
        redone.push_back(made.redone);
    }
    if (!stale.empty() && batch.prepare) batch.prepare(redone);
    if (stale.size() == 1) {
        make(batch.steps[stale[0]], executor_, all[stale[0]]);
    } else {
        // They start in order, whichever task a thread is given, so the longest should come first.
        std::atomic<std::size_t> next = 0;
        executor_.for_each(stale.size(), [&](std::size_t, unsigned) {
            SerialExecutor serial;
            const std::size_t s = next++;
            make(batch.steps[stale[s]], serial, all[stale[s]]);
        });
    }
    for (const Made& made : all) {
        for (const std::string& warning : made.record.warnings) {
            if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
        }
        POPULACE_TRY(made.files);
        for (const auto& input : made.record.inputs) inputs_.insert(spelling(input.first));
        for (const auto& output : made.record.outputs) outputs_.insert(spelling(output.first));
    }
    return commit(all, warnings).map([&] { return redone; });
}

void Builder::remove_other_steps(Warnings& warnings) {
    for (const std::string& name : io::names_in(records())) {
        if (record_names_.contains(name) || !check_inside(folders_.build, records() / name))
            continue;
        const std::optional<io::StepRecord> old = io::read_step(records() / name, folders_);
        if (!old || old->world != world_) continue;
        for (const auto& [path, hash] : old->outputs) remove_output(path, hash, warnings);
        std::error_code kept;
        std::filesystem::remove(records() / name, kept);
    }
}

std::set<std::string> Builder::sources() const {
    std::set<std::string> sources = inputs_;
    for (const std::string& output : outputs_) sources.erase(output);
    return sources;
}

}  // namespace populace::project
