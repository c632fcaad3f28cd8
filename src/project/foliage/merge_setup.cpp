#include "project/foliage/merge_setup.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/names.h"
#include "io/paths.h"
#include "populace/internal/file_io.h"

namespace populace::project {
namespace {

GroundSource in_place_of(const GroundSource& old, GroundSource source, bool keep_scale) {
    if (is_heightmap_file(source.file) != is_heightmap_file(old.file)) return source;
    if (keep_scale) source.scale = old.scale;
    if (!is_heightmap_file(source.file)) return source;
    HeightmapOptions& map = source.heightmap;
    if (map == HeightmapOptions{}) map = old.heightmap;
    if (!map.size) map.size = old.heightmap.size;
    if (!map.heights && map.encoding == old.heightmap.encoding) map.heights = old.heightmap.heights;
    return source;
}

std::string without_glob(const std::string& file) {
    return file.substr(0, io::glob_start(file));
}

}  // namespace

MergedSetup merge_setup(FieldSetup& setup, FieldSetup changes, Warnings& warnings) {
    for (GroundSource& ground : changes.ground) {
        const auto same = std::ranges::find_if(setup.ground, [&](const GroundSource& old) {
            return io::path_text(old.file, ".") == io::path_text(ground.file, ".");
        });
        (same != setup.ground.end() ? *same : setup.ground.emplace_back()) = std::move(ground);
    }
    std::vector<std::uint32_t> places;
    for (std::uint32_t l = 0; l < changes.layers.size(); ++l) {
        Layer& layer = changes.layers[l];
        if (layer.name.empty()) {
            const auto first = std::ranges::find(changes.species, l, &Species::layer);
            const std::string stem =
                first != changes.species.end() ? io::model_stem(first->model) : "layer";
            layer.name = unique_name(stem, names_of(setup.layers));
            if (layer.name != stem) {
                warnings.push_back(
                    fmt::format("the field has a layer '{0}', so this one is added "
                                "as '{1}'; --layer '{0}' would replace it",
                                stem, layer.name));
            }
        }
        const std::uint32_t old = index_of(setup.layers, layer.name);
        places.push_back(old != none ? old : static_cast<std::uint32_t>(setup.layers.size()));
        (old != none ? setup.layers[old] : setup.layers.emplace_back()) = std::move(layer);
    }
    MergedSetup merged{places};
    for (std::uint32_t s = 0; s < setup.species.size(); ++s) {
        if (std::ranges::count(places, setup.species[s].layer) > 0) merged.unlisted.push_back(s);
    }
    for (Species& species : changes.species) {
        species.layer = places[species.layer];
        if (species.name.empty()) species.name = io::model_stem(species.model);
        const std::uint32_t old = index_of(setup.species, species.name);
        if (old != none && setup.species[old].layer == species.layer &&
            std::erase(merged.unlisted, old) > 0) {
            setup.species[old] = std::move(species);
            continue;
        }
        species.name = unique_name(species.name, names_of(setup.species));
        setup.species.push_back(std::move(species));
    }
    return merged;
}

void replace_ground(std::vector<GroundSource>& sources, const std::vector<GroundSource>& fresh,
                    bool keep_scale) {
    const auto first = [](const std::vector<GroundSource>& all, GroundRole role) {
        const auto found = std::ranges::find(all, role, &GroundSource::role);
        return found == all.end() ? nullptr : &*found;
    };
    const GroundSource* was = first(sources, GroundRole::paintable);
    const GroundSource* is = first(fresh, GroundRole::paintable);
    std::vector<GroundSource> merged;
    for (const GroundSource& old : sources) {
        if (first(fresh, old.role) == nullptr) {
            GroundSource& kept = merged.emplace_back(old);
            // Meshes that were picked out of the old ground are picked out of the new.
            if (was == nullptr || is == nullptr ||
                without_glob(old.file) != without_glob(was->file))
                continue;
            kept.file = without_glob(is->file) + old.file.substr(io::glob_start(old.file));
            kept.scale = in_place_of(*was, *is, keep_scale).scale;
        } else if (&old == first(sources, old.role)) {
            for (const GroundSource& source : fresh) {
                if (source.role == old.role) merged.push_back(in_place_of(old, source, keep_scale));
            }
        }
    }
    for (const GroundSource& source : fresh) {
        if (first(sources, source.role) == nullptr) merged.push_back(source);
    }
    sources = std::move(merged);
}

}  // namespace populace::project
