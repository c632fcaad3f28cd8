#include "world/bake/erasing.h"

#include <fmt/format.h>

#include "core/names.h"
#include "foliage/field_state.h"

namespace populace::world {
namespace {

/// One straight piece of a stroke.
struct Swipe {
    glm::dvec2 from;
    glm::dvec2 way;
    const Erasure* erasure;

    [[nodiscard]] double gap(const glm::dvec2& point) const {
        return gap_from_piece(point, from, way);
    }

    [[nodiscard]] bool meets(const glm::dvec3& corner, double side) const {
        return gap(glm::dvec2(corner.x, corner.z) + side / 2) < erasure->radius + 0.71 * side;
    }

    [[nodiscard]] bool takes(const std::string& species) const {
        return erasure->plants.empty() || std::ranges::count(erasure->plants, species) > 0;
    }

    [[nodiscard]] bool removes(const glm::dvec3& root, const Plant& plant) const {
        // The low bits, since thinning goes by the high ones.
        const double luck = (plant.rank() & 0xFFU) / 255.0;
        return gap({root.x, root.z}) < erasure->radius * (1 - erasure->falloff * luck);
    }
};

}  // namespace

std::optional<foliage::Cell> erase_cell(const FieldSetup& setup, const foliage::Cell& cell,
                                        std::span<const Erasure> erasures) {
    std::vector<Swipe> swipes, near;
    for (const Erasure& erasure : erasures) {
        for (std::size_t p = 0; p < erasure.points.size(); ++p) {
            const glm::dvec2& from = erasure.points[p > 0 ? p - 1 : 0];
            const Swipe swipe{from, erasure.points[p] - from, &erasure};
            if (swipe.meets(cell.origin, cell.side())) swipes.push_back(swipe);
        }
    }
    if (swipes.empty()) return std::nullopt;
    std::vector<std::vector<Plant>> kept(cell.runs.size());
    foliage::for_each_patch(
        cell, cell.column(),
        [&](const PlantRun& run, const foliage::Patch& patch, const foliage::Extent& box) {
            near.clear();
            std::ranges::copy_if(swipes, std::back_inserter(near), [&](const Swipe& swipe) {
                return swipe.meets(box.min, box.max.x - box.min.x) &&
                       swipe.takes(setup.species[run.species].name);
            });
            for (const Plant& plant : std::span(cell.plants).subspan(patch.first, patch.count)) {
                const auto removes = [&](const Swipe& swipe) {
                    return swipe.removes(cell.origin + glm::dvec3(plant.offset()), plant);
                };
                if (std::ranges::none_of(near, removes))
                    kept[&run - cell.runs.data()].push_back(plant);
            }
        });
    foliage::Cell rest = foliage::empty_cell({cell.key.layer, cell.shift}, cell.key);
    for (std::size_t r = 0; r < kept.size(); ++r) rest.append(cell.runs[r].species, kept[r]);
    if (rest.plants.size() == cell.plants.size()) return std::nullopt;
    rest.finish();
    return rest;
}

void erase_plants(Field& field, std::span<const Erasure> erasures, Executor& executor,
                  Warnings& warnings) {
    foliage::FieldData& data = FieldAccess::of(field);
    for (const Erasure& erasure : erasures) {
        for (const std::string& name : erasure.plants) {
            if (index_of(data.setup.species, name) == none)
                warnings.push_back(fmt::format("'erased' names '{}', which no layer has", name));
        }
    }
    std::vector<std::optional<foliage::Cell>> cells(erasures.empty() ? 0 : field.cell_count());
    executor.for_each(cells.size(), [&](std::size_t index, unsigned) {
        cells[index] = erase_cell(data.setup, data.store.cells()[index], erasures);
    });
    for (std::optional<foliage::Cell>& cell : cells) {
        if (cell) data.put(std::move(*cell));
    }
}

}  // namespace populace::world
