#include "io/foreign/libraries.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "core/names.h"
#include "io/files.h"
#include "io/foreign/assimp_scene.h"
#include "io/unicode.h"

namespace populace::io {
namespace {

/// Whether some use of `option` in a material library has a value other than `neutral`.
bool has_option(const std::string& text, std::string_view option, float neutral) {
    for (auto at = text.find(option); at != std::string::npos; at = text.find(option, at + 1)) {
        const std::size_t first = at + option.size();
        std::istringstream words(text.substr(first, text.find('\n', first) - first));
        words.imbue(std::locale::classic());
        for (float value = 0; words >> value && words.peek() == ' ';) {
            if (value != neutral) return true;
        }
    }
    return false;
}

}  // namespace

const std::string& Libraries::open(const std::string& name) {
    // When an OBJ's library is missing, assimp tries the one that is named after the model.
    const bool guess = name.find(model_alias) != std::string::npos;
    const auto [entry, fresh] = texts_.try_emplace(name);
    if (fresh) entry->second = read(guess ? model_.stem().string() + ".mtl" : name);
    const bool found = !entry->second.empty();
    if (found && guess && !missing_.empty()) missing_.pop_back();
    // Each miss is tried again under other spellings of its folder.
    const std::string base = name.substr(name.find_last_of("/\\") + 1);
    if (!found && !guess && std::ranges::count(missing_, base) == 0) missing_.push_back(base);
    return entry->second;
}

void Libraries::report(const Scene& scene, Warnings& warnings) const {
    warnings.insert(warnings.end(), unreadable_.begin(), unreadable_.end());
    if (const std::vector<std::string> names = undefined(scene); !names.empty()) {
        warnings.push_back(fmt::format(
            "material {} is not in its library, so it is plain grey; export both files again",
            quoted_list(names)));
    }
    if (!missing_.empty()) {
        warnings.push_back(
            fmt::format("material library {} is missing, so its materials are plain grey; put "
                        "it beside the model",
                        quoted_list(missing_)));
    }
    const auto has_options = [](const auto& entry) {
        const std::string& text = entry.second;
        return has_option(text, " -s ", 1.0F) || has_option(text, " -bm ", 1.0F) ||
               has_option(text, " -o ", 0.0F);
    };
    if (std::ranges::any_of(texts_, has_options)) {
        warnings.emplace_back("its materials' texture options -s, -o and -bm are ignored");
    }
}

std::string Libraries::read(const std::string& name) {
    // assimp refuses a library of under eight bytes, and crashes on a line before any `newmtl`.
    constexpr const char* start = "newmtl DefaultMaterial\n";
    const auto found = find_beside(model_, name);
    if (!found) return {};
    const Result<std::string> text = read_file(*found).and_then(
        [](const std::vector<std::byte>& bytes) { return decode_text(bytes); });
    if (text) return start + *text + '\n';
    unreadable_.push_back(
        fmt::format("material library '{}' is left out, so its materials are plain grey: {}",
                    found->filename().string(), text.error().cause));
    return start;
}

std::vector<std::string> Libraries::undefined(const Scene& scene) const {
    if (texts_.empty() || !missing_.empty() || !unreadable_.empty()) return {};
    // The first three stand for no material.
    std::set<std::string> known{"DefaultMaterial", "None", "(null)"};
    for (const auto& [name, text] : texts_) {
        std::istringstream lines(text);
        for (std::string word, rest; lines >> word && std::getline(lines, rest);) {
            rest.erase(rest.find_last_not_of(" \t") + 1).erase(0, rest.find_first_not_of(" \t"));
            if (word == "newmtl") known.insert(rest);
        }
    }
    std::vector<std::string> names;
    for (const SceneMesh& mesh : scene.meshes) {
        if (mesh.material >= scene.materials.size()) continue;
        const std::string& name = scene.materials[mesh.material].name;
        if (known.insert(name).second) names.push_back(name);
    }
    return names;
}

}  // namespace populace::io
