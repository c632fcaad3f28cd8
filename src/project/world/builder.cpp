#include "project/world/builder.h"

#include <algorithm>

#include "core/fail.h"
#include "io/files.h"
#include "io/json_reader.h"

namespace populace::project {
namespace {

/// The same text for the ways in which one path may be spelt.
std::string spelling(const std::filesystem::path& path) {
    return io::path_text(path, ".");
}

}  // namespace

std::optional<std::uint64_t> Builder::hash_of(const std::string& path) {
    const auto [found, fresh] = hashes_.try_emplace(spelling(path));
    if (!fresh) return found->second;
    if (const auto bytes = io::read_file(path)) found->second = io::content_hash(*bytes);
    return found->second;
}

bool Builder::is_current(const io::StepRecord& record) {
    const auto unchanged = [&](const auto& file) { return hash_of(file.first) == file.second; };
    const auto finds_the_same = [](const io::FileLog::Search& search) {
        return spelling(io::find_beside(search.model, search.stored).value_or("")) ==
               spelling(search.found);
    };
    return std::ranges::all_of(record.inputs, unchanged) &&
           std::ranges::all_of(record.searches, finds_the_same) &&
           std::ranges::all_of(record.outputs, unchanged);
}

Result<void> Builder::check_replaceable(const std::string& path, std::uint64_t hash,
                                        const io::StepRecord& old) {
    if (inputs_.contains(spelling(path))) {
        return in_file<void>(path, fail("the build would overwrite one of its own sources",
                                        "build in a folder of its own"));
    }
    const std::optional<std::uint64_t> there = hash_of(path);
    if (force_ || !there || there == hash) return {};
    const auto ours = std::ranges::find_if(
        old.outputs, [&](const auto& file) { return spelling(file.first) == spelling(path); });
    if (ours != old.outputs.end() && ours->second == there) return {};
    return in_file<void>(path, fail(ours != old.outputs.end()
                                        ? "it has been changed since it was built"
                                        : "it is in the way, and no build is known to have made it",
                                    "move it away to keep it, or replace it with --force"));
}

Result<void> Builder::store(const Files& files, io::StepRecord& record, const io::StepRecord& old) {
    for (const auto& [path, bytes] : files) {
        const std::uint64_t hash = record.outputs[path.string()] = io::content_hash(bytes);
        POPULACE_TRY(check_replaceable(path.string(), hash, old));
    }
    for (const auto& [path, bytes] : files) {
        const std::uint64_t hash = record.outputs[path.string()];
        if (hash_of(path.string()) != hash) POPULACE_TRY(io::write_file(path, bytes));
        hashes_[spelling(path)] = hash;
    }
    return {};
}

void Builder::remove_output(const std::string& path, std::uint64_t hash, Warnings& warnings) {
    if (outputs_.contains(spelling(path)) || inputs_.contains(spelling(path)) || !hash_of(path))
        return;
    if (hash_of(path) != hash) {
        warnings.push_back(path +
                           ": the build no longer needs it, but it was changed, so it stays");
        return;
    }
    std::error_code kept;
    std::filesystem::remove(path, kept);
    hashes_.erase(spelling(path));
    // Only an empty folder goes.
    for (auto folder = std::filesystem::path(path).parent_path();
         !kept && !folder.empty() && !std::filesystem::equivalent(folder, folder_, kept);
         folder = folder.parent_path())
        std::filesystem::remove(folder, kept);
}

Result<bool> Builder::run(const Step& step, const std::function<void()>& starting,
                          Warnings& warnings) {
    std::string name = step.name + ".json";
    std::ranges::replace(name, '/', '+');
    record_names_.insert(name);
    const std::optional<io::StepRecord> old = io::read_step(records() / name, folder_);
    io::StepRecord record{io::content_hash(io::bytes_of(POPULACE_VERSION + step.recipe))};
    const bool redo = force_ || !old || old->recipe != record.recipe || !is_current(*old);
    Result<Files> files;
    if (redo) {
        starting();
        io::FileLog log;
        {
            const io::FileLog::Scope scope(&log);
            files = step.make(record.warnings);
        }
        io::FileLog::note_all(log);
        record.inputs = std::move(log.reads);
        record.searches = std::move(log.searches);
    } else {
        record = *old;
    }
    for (const std::string& warning : record.warnings) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    POPULACE_TRY(files);
    for (const auto& [path, hash] : record.inputs) inputs_.insert(spelling(path));
    if (redo) POPULACE_TRY(store(*files, record, old.value_or(io::StepRecord{})));
    for (const auto& [path, hash] : record.outputs) outputs_.insert(spelling(path));
    if (!redo) return false;
    POPULACE_TRY(io::write_step(record, records() / name, folder_));
    if (old) {
        for (const auto& [path, hash] : old->outputs) remove_output(path, hash, warnings);
    }
    return true;
}

void Builder::remove_other_steps(Warnings& warnings) {
    for (const std::string& name : io::names_in(records())) {
        if (record_names_.contains(name)) continue;
        const std::optional<io::StepRecord> old = io::read_step(records() / name, folder_);
        if (!old) continue;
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
