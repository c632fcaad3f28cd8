#include "world/bake/clearing.h"

#include <array>

#include "foliage/bake/looks.h"
#include "foliage/field_state.h"

namespace populace::world {
namespace {

/// The share of a plant's radius that must stay off a road. Boughs may hang over it.
constexpr float trunk_share = 0.45F;

float radius_of(const Species& species) {
    return trunk_share * std::max(species.bounds.size().x, species.bounds.size().z) / 2;
}

/// The stretches of road near each square of a cell, so that plants need no search of their own.
class NearRoads {
public:
    NearRoads(const foliage::FieldData& field, const foliage::Cell& cell, const Earthworks& works)
        : square_(cell.side() / side) {
        float margin = 0.0F;
        for (std::size_t r = 0; r < cell.runs.size(); ++r) {
            margin = std::max(margin, radius_of(field.setup.species[cell.runs[r].species]) *
                                          Plant{.size = cell.index[r].size}.scale());
        }
        if (!works.passes(cell.column(), margin)) return;
        for (int i = 0; i < side * side; ++i) {
            const glm::dvec3 corner =
                cell.origin + glm::dvec3(i % side, 0, i / side) * double{square_};
            near_[i] = works.passing({corner, corner + double{square_}}, margin);
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> near(const glm::vec3& offset) const {
        const glm::ivec2 at =
            glm::min(glm::ivec2(glm::vec2(offset.x, offset.z) / square_), side - 1);
        return near_[at.y * side + at.x];
    }

private:
    static constexpr int side = 6;

    float square_;
    std::array<std::vector<std::uint32_t>, std::size_t{side} * side> near_{};
};

}  // namespace

bool is_near(const foliage::Cell& cell, const Earthworks& works) {
    return works.passes(cell.column(), Earthworks::reach + Earthworks::shoulder);
}

Cleared clear_cell(const foliage::FieldData& field, const foliage::Cell& cell,
                   const Earthworks& works, const foliage::Surface& changed) {
    Cleared out;
    if (!is_near(cell, works)) return out;
    const foliage::Tiling tiling = field.tiling(cell.key.layer);
    const foliage::SlopeRule slope(field.setup.layers[cell.key.layer].slope);
    foliage::Cell rest = foliage::empty_cell(tiling, cell.key);
    const NearRoads roads(field, cell, works);
    bool touched = false;
    for (std::size_t r = 0; r < cell.runs.size(); ++r) {
        const PlantRun& run = cell.runs[r];
        const Species& species = field.setup.species[run.species];
        const float radius = radius_of(species);
        std::vector<Plant> kept;
        kept.reserve(run.count);
        for (Plant plant : cell.of(run)) {
            glm::dvec3 root = cell.origin + glm::dvec3(plant.offset());
            const std::span<const std::uint32_t> near = roads.near(plant.offset());
            CellKey key = cell.key;
            if (const std::optional<GroundPoint> top = top_at(changed, root)) {
                touched = true;
                if (!slope.accepts(top->normal)) continue;
                root = top->position;
                key = tiling.place(foliage::to_steps(root), plant);
                foliage::tilt_to(plant, species, top->normal);
            }
            const float scale = plant.scale();
            if (!near.empty() &&
                works.obstructs(root, species.bounds.max.y * scale, radius * scale, near)) {
                touched = true;
            } else if (key == cell.key) {
                kept.push_back(plant);
            } else {
                out.leavers.push_back({key, run.species, plant});
            }
        }
        rest.append(run.species, kept);
    }
    if (!touched) return out;
    rest.finish();
    out.cell = std::move(rest);
    return out;
}

Result<void> clear_plants(Field& field, const Earthworks& works, const foliage::Surface& changed,
                          Executor& executor) {
    foliage::FieldData& data = FieldAccess::of(field);
    std::vector<Cleared> cleared(data.store.cells().size());
    executor.for_each(cleared.size(), [&](std::size_t index, unsigned) {
        cleared[index] = clear_cell(data, data.store.cells()[index], works, changed);
    });
    FieldEdit arrivals;
    for (Cleared& one : cleared) {
        if (one.cell) data.put(std::move(*one.cell));
        arrivals.append({std::move(one.leavers)});
    }
    return field.apply(arrivals);
}

}  // namespace populace::world
