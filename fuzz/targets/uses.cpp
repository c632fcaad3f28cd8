#include "targets/uses.h"

#include <algorithm>
#include <array>

#include "populace/load.h"
#include "populace/skinner.h"
#include "populace/sweep.h"
#include "populace/view.h"
#include "targets/checks.h"

namespace populace::fuzz {
namespace {

constexpr std::size_t most_vertices = 2000;

void sweep_once(const Profile& profile, const Curve& curve, const SweepOptions& options) {
    Sweeper sweeper;
    const Result<SweepPlan> plan = sweeper.plan(profile, curve, options);
    if (!accepted(plan) || plan->vertex_count > most_vertices) return;
    std::vector<glm::vec3> positions(plan->vertex_count);
    std::vector<glm::vec3> normals(plan->vertex_count);
    std::vector<glm::vec2> uvs(plan->vertex_count);
    std::vector<std::uint32_t> indices(plan->index_count);
    SerialExecutor executor;
    require(sweeper.write({positions, normals, uvs, {}, indices}, executor), "a plan is written");
    require(indices.empty() || std::ranges::max(indices) < positions.size(),
            "a sweep's indices are in range");
    for (const glm::vec3& position : positions)
        require(std::isfinite(position.x + position.y + position.z), "a sweep is finite");
}

void look_at_cell(const Field& field, std::uint32_t cell) {
    const glm::vec3 eye(20, 30, 40);
    const FieldView view{field.cell(cell).origin, look_at_origin(eye), eye};
    std::vector<PlantRange> ranges;
    field.cull(view, ranges);
    for (const PlantRange& range : ranges) {
        require(std::size_t{range.first} + range.count <= field.cell(range.cell).plants.size(),
                "a range lies in its cell");
    }
    std::array<glm::mat4, 16> matrices{};
    std::array<glm::vec4, 16> tints{};
    if (!ranges.empty()) PlantBatcher(field, view, ranges, ranges[0].species).next(matrices, tints);
}

}  // namespace

glm::mat4 look_at_origin(const glm::vec3& eye) {
    return Camera{.eye = eye, .field_of_view = 1.5F}.to_clip(1.0F);
}

void use_model(const Model& model) {
    std::size_t vertices = 0;
    for (const Mesh& mesh : model.meshes) vertices += mesh.positions.size();
    if (vertices > most_vertices) return;
    Moment moment;
    if (!model.clips.empty()) {
        moment = {static_cast<std::uint32_t>(model.clips.size() - 1),
                  0.4F * model.clips.back().duration};
    }
    accepted(freeze(model, moment));
}

void use_section(const Section& section) {
    std::size_t points = 0;
    for (const Outline& outline : section.outlines) points += outline.points.size();
    if (points > most_vertices) return;
    const Result<Profile> profile = Profile::create(section);
    if (!accepted(profile)) return;
    sweep_once(*profile, {{{{0, 0, 0}}, {{9, 1, 0}}, {{9, 0, 7}}}, CurveKind::linear},
               {.segments = 1});
}

void use_curve(const Curve& curve) {
    static const Profile beam = Profile::create(rectangle_section()).value();
    if (curve.points.size() <= 100) sweep_once(beam, curve, {.segments = 2});
}

void use_field(Field& field) {
    if (field.cell_count() > 0) {
        const std::uint32_t last = field.cell_count() - 1;
        look_at_cell(field, 0);
        const Result<FootprintId> house =
            field.add_footprint({FootprintBox{{30, 20}}, field.cell(last).origin, 0.3F});
        look_at_cell(field, last);
        if (accepted(house)) require(field.remove_footprint(*house), "a footprint can leave");
        require(field.hidden_count() == 0, "plants return when a footprint leaves");
    }
    SerialExecutor executor;
    const Result<Field> again = load_field(save_field(field), executor);
    require(again, "a saved field loads");
    require(again->size() == field.size() && again->setup() == field.setup(),
            "a saved field is the same");
}

std::vector<Outfit> use_wardrobe(const Wardrobe& wardrobe) {
    const std::array<glm::vec3, 3> places{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}};
    Result<std::vector<Outfit>> outfits = random_outfits(wardrobe, places, 1);
    if (!accepted(outfits)) return {};
    if (Result<Outfit> outfit = default_outfit(wardrobe); accepted(outfit)) {
        if (!wardrobe.garments.empty()) {
            const Garment& garment = wardrobe.garments.back();
            accepted(wear(wardrobe, wardrobe.slots[garment.slot].name, garment.name, *outfit));
        }
        outfits->push_back(std::move(*outfit));
    }
    for (const Outfit& outfit : *outfits)
        require(validate(wardrobe, outfit), "an outfit keeps the rules");
    return std::move(*outfits);
}

}  // namespace populace::fuzz
