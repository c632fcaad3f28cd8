#include "populace/c/field.h"

#include <algorithm>
#include <cmath>

#include "capi/handles.h"
#include "capi/host_executor.h"
#include "capi/plain_data.h"
#include "core/limits.h"
#include "foliage/gatherer.h"
#include "populace/load.h"

using namespace populace;
using namespace populace::capi;

static_assert(sizeof(PopulacePlantInstance) == sizeof(foliage::Gatherer::Instance));
static_assert(sizeof(PopulacePlantDraw) == sizeof(foliage::Gatherer::Draw));

namespace {

PopulaceSpecies species_view(const Species& s) {
    return {s.name.c_str(),
            s.model.c_str(),
            s.plant_model.c_str(),
            as<PopulaceBox>(s.bounds),
            s.sink,
            s.color_variation,
            s.sway};
}

struct FieldObject final : Object {
    static constexpr Kind kind{"field", false};

    explicit FieldObject(Field loaded)
        : field(std::move(loaded)),
          gatherer(field),
          species(arrays.add(field.setup().species, species_view)) {}

    Field field;
    foliage::Gatherer gatherer;
    Arrays arrays;
    const PopulaceSpecies* species;
    std::vector<PlantRange> ranges;
};

foliage::Gatherer::Sight sight_of(const PopulaceFieldView* view) {
    const PopulaceFieldView v = sized_or(view, POPULACE_FIELD_VIEW_INIT, "view");
    const FieldView seen{as<glm::dvec3>(v.origin),
                         as<glm::mat4>(v.to_clip),
                         as<glm::vec3>(v.eye),
                         v.thin != 0,
                         v.detail,
                         v.density};
    const auto finite = [](const auto& numbers) {
        return std::all_of(std::begin(numbers), std::end(numbers),
                           [](double number) { return std::isfinite(number); });
    };
    const std::array factors{v.detail, v.density, v.pixel_angle, v.shadow_texel};
    if (!finite(v.origin) || !finite(v.to_clip) || !finite(v.eye) || !finite(factors) ||
        *std::min_element(factors.begin(), factors.end()) < 0.0F) {
        refuse(POPULACE_BAD_ARGUMENT,
               "the view has a number that is not finite, or a negative detail, density or pixel",
               "check the camera, and start the view from its _INIT macro");
    }
    return {seen, v.pixel_angle, v.shadow_texel};
}

Footprint footprint_of(const PopulaceFootprint& f) {
    Footprint out{FootprintBox{as<glm::vec2>(f.extent)}, as<glm::dvec3>(f.position), f.heading,
                  as<Interval>(f.height)};
    check_index(f.shape, POPULACE_FOOTPRINT_CELLS + 1, "footprint shape");
    check_most(f.count, limits::curve_points, "corners or cells");
    if (f.shape == POPULACE_FOOTPRINT_POLYGON)
        out.shape = FootprintPolygon{array_of<const glm::vec2>(f.corners, f.count, "corners")};
    if (f.shape == POPULACE_FOOTPRINT_CELLS) {
        out.shape = FootprintCells{array_of<const glm::ivec2>(f.cells, f.count, "cells"),
                                   as<glm::vec2>(f.extent)};
    }
    return out;
}

}  // namespace

PopulaceStatus populace_field_load(const void* bytes, size_t byte_count,
                                   const PopulaceExecutor* executor, PopulaceField* out) {
    return create(out, [&] {
        HostExecutor host(executor);
        return std::make_shared<FieldObject>(
            value_of(load_field(file_of(bytes, byte_count), host), POPULACE_BAD_FILE));
    });
}

PopulaceStatus populace_field_destroy(PopulaceField field) {
    return destroy<FieldObject>(field);
}

PopulaceStatus populace_field_info(PopulaceField field, PopulaceFieldInfo* out) {
    return with<FieldObject>(field, [&](const FieldObject& o) {
        sized(out, "out") = {sizeof *out,
                             count_of(o.field),
                             static_cast<uint32_t>(o.field.hidden_count()),
                             o.field.cell_count(),
                             count_of(o.field.setup().species),
                             o.species};
    });
}

PopulaceStatus populace_field_set_levels(PopulaceField field, uint32_t species, const float* levels,
                                         size_t level_count) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        value_of(
            o.gatherer.set_levels(species, array_of<const float>(levels, level_count, "levels")));
    });
}

PopulaceStatus populace_field_collect(PopulaceField field, const PopulaceFieldView* view,
                                      const PopulaceExecutor* executor, PopulacePlantList* out) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        PopulacePlantList& list = sized(out, "out") = POPULACE_PLANT_LIST_INIT;
        HostExecutor host(executor);
        o.gatherer.gather(sight_of(view), host);
        list = {sizeof list, count_of(o.gatherer.instances()), count_of(o.gatherer.draws()),
                view_of<PopulacePlantInstance>(o.gatherer.instances()),
                view_of<PopulacePlantDraw>(o.gatherer.draws())};
    });
}

PopulaceStatus populace_field_write_matrices(PopulaceField field, uint32_t first_instance,
                                             uint32_t count, float* matrices, float* tints) {
    return with<FieldObject>(field, [&](const FieldObject& o) {
        const std::size_t listed = o.gatherer.instances().size();
        if (std::uint64_t{first_instance} + count > listed) {
            refuse(POPULACE_BAD_ARGUMENT,
                   fmt::format("{} instances from {} on were asked for, and the list has {}", count,
                               first_instance, listed),
                   "take the numbers from the last populace_field_collect");
        }
        o.gatherer.write_matrices(
            first_instance, array_of<glm::mat4>(matrices, count, "matrices"),
            array_of<glm::vec4>(tints, tints == nullptr ? 0 : count, "tints"));
    });
}

PopulaceStatus populace_field_cull(PopulaceField field, const PopulaceFieldView* view,
                                   PopulacePlantRange* ranges, size_t capacity,
                                   uint32_t* range_count) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        o.field.cull(sight_of(view).view, o.ranges);
        given(range_count, "range_count") = count_of(o.ranges);
        check_room(capacity, o.ranges.size(), "ranges");
        const auto out = array_of<PopulacePlantRange>(ranges, o.ranges.size(), "ranges");
        for (std::size_t r = 0; r < out.size(); ++r) put(out[r], o.ranges[r]);
    });
}

PopulaceStatus populace_field_thinning(PopulaceField field, const PopulaceFieldView* view,
                                       uint32_t species, float out[3]) {
    return with<FieldObject>(field, [&](const FieldObject& o) {
        const std::vector<Species>& all = o.field.setup().species;
        check_index(species, all.size(), "species");
        array_of<Thinning>(out, 1, "out")[0] =
            foliage::thinning_in(sight_of(view).view, all[species]);
    });
}

PopulaceStatus populace_field_cell(PopulaceField field, uint32_t index, PopulaceCell* out) {
    return with<FieldObject>(field, [&](const FieldObject& o) {
        check_index(index, o.field.cell_count(), "cell");
        const CellView cell = o.field.cell(index);
        Plant largest{.size = 0};
        for (const Plant& plant : cell.plants) largest.size = std::max(largest.size, plant.size);
        sized(out, "out") = {sizeof *out,
                             count_of(cell.plants),
                             {cell.origin.x, cell.origin.y, cell.origin.z},
                             cell.revision,
                             view_of<uint8_t>(cell.plants),
                             largest.scale()};
    });
}

PopulaceStatus populace_field_reserve_footprints(PopulaceField field, uint32_t count,
                                                 uint32_t points) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        check_most(count, 1'000'000, "footprints");
        check_most(points, 100'000'000 / std::max(count, 1U),
                   "points for each of those footprints");
        o.field.reserve_footprints(count, points);
    });
}

PopulaceStatus populace_field_add_footprint(PopulaceField field, const PopulaceFootprint* footprint,
                                            PopulaceFootprintId* out) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        PopulaceFootprintId& id = given(out, "out");
        id = o.id_as<PopulaceFootprintId>(
            value_of(o.field.add_footprint(footprint_of(sized(footprint, "footprint")))));
    });
}

PopulaceStatus populace_field_move_footprint(PopulaceField field, const PopulaceFootprintId* id,
                                             const double position[3], float heading) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        value_of(o.field.move_footprint(o.id_as<FootprintId>(given(id, "id")),
                                        array_of<const glm::dvec3>(position, 1, "position")[0],
                                        heading));
    });
}

PopulaceStatus populace_field_remove_footprint(PopulaceField field, const PopulaceFootprintId* id) {
    return with<FieldObject>(field, [&](FieldObject& o) {
        value_of(o.field.remove_footprint(o.id_as<FootprintId>(given(id, "id"))));
    });
}
