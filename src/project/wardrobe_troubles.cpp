#include <set>

#include <fmt/format.h>

#include "io/paths.h"
#include "populace/dress_files.h"
#include "populace/internal/inspect.h"
#include "project/wardrobe_models.h"

namespace populace {
namespace {

/// Of the garments in a slot, or of the bodies.
std::set<std::string> variant_names(const Wardrobe& wardrobe, std::uint32_t slot) {
    std::set<std::string> names;
    const auto add = [&](const std::vector<Variant>& variants) {
        for (const Variant& variant : variants) names.insert(variant.name);
    };
    for (const Garment& garment : wardrobe.garments) {
        if (garment.slot == slot) add(garment.variants);
    }
    for (const Body& body : wardrobe.bodies) {
        if (slot == Slot::body) add(body.variants);
    }
    return names;
}

}  // namespace

std::vector<std::string> find_troubles(const WardrobeFile& file) {
    std::vector<std::string> troubles;
    const std::vector<std::filesystem::path> files = project::files_of(file);
    for (const std::string& path : std::set<std::string>(files.begin(), files.end())) {
        std::error_code absent;
        if (!std::filesystem::exists(path, absent) &&
            !std::filesystem::exists(path.substr(0, io::glob_start(path)), absent)) {
            troubles.push_back(fmt::format("{} is missing", path));
        }
    }
    const std::vector<Slot>& slots = file.wardrobe.slots;
    for (std::uint32_t s = 0; s < slots.size(); ++s) {
        if (slots[s].match == none) continue;
        const std::set<std::string> own = variant_names(file.wardrobe, s);
        for (const std::string& name : variant_names(file.wardrobe, slots[s].match)) {
            if (own.contains(name)) continue;
            troubles.push_back(
                fmt::format("slot '{}' has no variant '{}' to match with, so it draws any",
                            slots[s].name, name));
        }
    }
    return troubles;
}

}  // namespace populace
