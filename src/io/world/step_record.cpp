#include "io/world/step_record.h"

#include <nlohmann/json.hpp>

#include "core/fail.h"
#include "io/files.h"
#include "io/write_linked.h"
#include "load/glb_view.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

template <class Change>
StepRecord with_each_path(const StepRecord& record, const Change& change) {
    StepRecord out{record.world, record.recipe, record.layout, {}, {}, {}, record.warnings};
    for (const auto& [path, hash] : record.inputs) out.inputs[change(path)] = hash;
    for (const auto& [path, hash] : record.outputs) out.outputs[change(path)] = hash;
    for (const auto& [model, stored, found] : record.searches)
        out.searches.insert({change(model), stored, change(found)});
    return out;
}

std::map<std::string, std::uint64_t> hashes_from(const nlohmann::json& stored) {
    std::map<std::string, std::uint64_t> hashes;
    for (const auto& [path, hash] : stored.get_ref<const nlohmann::json::object_t&>())
        hashes[path] = exact_integer<std::uint64_t>(hash);
    return hashes;
}

constexpr std::string_view in_build = "build:";
constexpr std::string_view in_sources = "source:";

std::string stored_path(const std::string& path, const StepFolders& folders) {
    if (path.empty()) return {};
    std::error_code error;
    const auto from = [&](const fs::path& folder) {
        return fs::absolute(path, error).lexically_relative(fs::absolute(folder / ".", error));
    };
    const fs::path built = from(folders.build);
    const bool inside = !built.empty() && *built.begin() != "..";
    return std::string(inside ? in_build : in_sources) +
           (inside ? built : from(folders.sources)).generic_string();
}

std::string opened_path(const std::string& text, const StepFolders& folders) {
    if (text.empty()) return {};
    return (text.starts_with(in_build) ? folders.build : folders.sources) /
           text.substr(text.find(':') + 1);
}

/// Make has no escape for the characters that are refused, and would take what follows them for a
/// command or a variable.
Result<std::string> make_word(const std::string& path) {
    if (path.find_first_of("\t\n\r;=") != std::string::npos) {
        return in_file<std::string>(
            path,
            fail("a depfile cannot hold a path with ';', '=', a tab or a line break", "rename it"));
    }
    std::string word;
    std::size_t backslashes = 0;
    for (const char c : path) {
        if (std::string_view(" #:|").find(c) != std::string_view::npos)
            word.append(backslashes + 1, '\\');
        if (c == '$') word += '$';
        word += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return word;
}

}  // namespace

std::optional<StepRecord> read_step(const fs::path& path, const StepFolders& folders) try {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    if (!bytes) return std::nullopt;
    const auto* text = reinterpret_cast<const char*>(bytes->data());
    const nlohmann::json json = nlohmann::json::parse(text, text + bytes->size());
    StepRecord record;
    json.at("world").get_to(record.world);
    record.layout = exact_integer<std::uint64_t>(json.at("layout"));
    record.recipe = exact_integer<std::uint64_t>(json.at("recipe"));
    record.inputs = hashes_from(json.at("inputs"));
    record.outputs = hashes_from(json.at("outputs"));
    json.at("warnings").get_to(record.warnings);
    for (const nlohmann::json& search : json.at("searches"))
        record.searches.insert({search.at(0), search.at(1), search.at(2)});
    // Outputs are removed once they are stale, so they must lie in the build.
    for (const auto& [output, hash] : record.outputs) {
        if (!output.starts_with(in_build)) return std::nullopt;
        const fs::path own = output.substr(in_build.size());
        if (own.empty() || own.is_absolute() || output.find('\0') != std::string::npos ||
            std::find(own.begin(), own.end(), "..") != own.end())
            return std::nullopt;
    }
    return with_each_path(record,
                          [&](const std::string& own) { return opened_path(own, folders); });
} catch (const std::exception&) {
    return std::nullopt;
}

Result<void> write_step(const StepRecord& record, const fs::path& path,
                        const StepFolders& folders) {
    const StepRecord own =
        with_each_path(record, [&](const std::string& file) { return stored_path(file, folders); });
    nlohmann::json json{{"world", own.world},     {"layout", own.layout},
                        {"recipe", own.recipe},   {"inputs", own.inputs},
                        {"outputs", own.outputs}, {"warnings", own.warnings}};
    json["searches"] = nlohmann::json::array();
    for (const auto& [model, stored, found] : own.searches)
        json["searches"].push_back({model, stored, found});
    return write_file(
        path, bytes_of(json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"));
}

Result<void> write_depfile(std::span<const fs::path> targets, const std::set<std::string>& inputs,
                           const fs::path& path) {
    std::string text;
    const auto add = [&](const char* gap, const std::string& file) {
        return make_word(file).map([&](const std::string& word) { text += gap + word; });
    };
    for (const fs::path& target : targets)
        POPULACE_TRY(add(text.empty() ? "" : " ", target.generic_string()));
    text += ':';
    for (const std::string& input : inputs) POPULACE_TRY(add(" \\\n  ", input));
    return write_file(path, bytes_of(text + "\n"));
}

}  // namespace populace::io
