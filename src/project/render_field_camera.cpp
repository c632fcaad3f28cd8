#include "project/render_field_camera.h"

#include <algorithm>
#include <numeric>

#include "core/fail.h"
#include "core/random.h"
#include "core/view.h"
#include "geometry/rays/ray_scene.h"
#include "project/formation.h"

namespace populace::project {
namespace {

constexpr float field_lens = 0.8F;  // From top to bottom, in radians.
constexpr int compass_points = 24;

/// The field and its ground. Points are relative to `home`.
struct Landscape {
    const Field* field = nullptr;
    glm::dvec3 home{0.0};
    RayScene ground;
    Box all;
    Box planted;
    std::vector<glm::vec3> roots;  ///< Of some plants, chosen at random.
    float usual_height = 1.0F;     ///< A quarter of the plants are taller.

    /// How far a ray runs before it meets the ground.
    [[nodiscard]] std::optional<float> reach(const glm::vec3& from, const glm::vec3& way) const {
        const std::optional<RayHit> hit = ground.first_hit({from, way});
        return hit ? std::optional(hit->distance) : std::nullopt;
    }

    /// `point`, or the nearest above it that is `height` over the topmost ground.
    [[nodiscard]] glm::vec3 lifted(glm::vec3 point, float height) const {
        const float top = all.max.y + 1.0F;
        if (const auto down = reach({point.x, top, point.z}, {0, -1, 0}))
            point.y = std::max(point.y, top - *down + height);
        return point;
    }
};

void sample_plants(Landscape& land, std::span<const PlantRange> ranges, std::uint64_t seed) {
    const std::vector<Species>& species = land.field->setup().species;
    std::vector<float> heights;
    std::vector<std::uint64_t> ends;
    for (const PlantRange& range : ranges) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + range.count);
    }
    for (std::uint32_t i = 0; i < 512 && !ends.empty(); ++i) {
        const std::uint64_t index = Random(seed, i).below(ends.back());
        const auto r = std::ranges::upper_bound(ends, index) - ends.begin();
        const CellView cell = land.field->cell(ranges[r].cell);
        const Plant& plant = cell.plants[ranges[r].first + (ends[r] - 1 - index)];
        const glm::vec3 root(cell.origin - land.home + glm::dvec3(plant.offset()));
        const Box& bounds = species[ranges[r].species].bounds;
        land.roots.push_back(root);
        heights.push_back(bounds.max.y * plant.scale());
        land.planted.add(Box{root + bounds.min * plant.scale(), root + bounds.max * plant.scale()});
    }
    if (ends.empty()) return;
    std::ranges::sort(heights);
    land.usual_height = std::max(heights[heights.size() * 3 / 4], 0.01F);
}

Result<Landscape> survey_land(const FieldScene& scene, std::uint64_t seed) {
    Landscape land{&scene.field};
    std::vector<PlantRange> ranges;
    scene.field.cull({.thin = false}, ranges);
    if (!ranges.empty()) land.home = scene.field.cell(ranges[ranges.size() / 2].cell).origin;
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    for (const Model& model : scene.ground) {
        for (const Mesh& mesh : model.meshes) {
            const glm::dvec3 shift(model.nodes[mesh.node].rest.translation);
            if (ranges.empty() && positions.empty()) land.home = shift;
            const auto first = static_cast<std::uint32_t>(positions.size());
            for (const glm::vec3& position : mesh.positions)
                land.all.add(positions.emplace_back(glm::dvec3(position) + shift - land.home));
            const std::vector<std::uint32_t>& list = mesh.indices;
            for (std::size_t i = 0; i < list.size(); i += 3)
                triangles.push_back(glm::uvec3(list[i], list[i + 1], list[i + 2]) + first);
        }
    }
    POPULACE_TRY(land.ground.build(positions, triangles));
    sample_plants(land, ranges, seed);
    land.all.add(land.planted);
    if (land.all.empty()) land.all = {glm::vec3(-1.0F), glm::vec3(1.0F)};
    return land;
}

glm::vec3 compass_way(int point, float rise = 0.0F) {
    const float angle = glm::two_pi<float>() * static_cast<float>(point) / compass_points;
    return glm::normalize(glm::vec3(std::cos(angle), rise, std::sin(angle)));
}

/// What lies toward one point of the compass.
struct Prospect {
    float plants = 0.0F;      ///< How much of the foreground is planted.
    float blocked = 0.0F;     ///< How much of the view tall plants fill.
    float looming = 0.0F;     ///< The largest angle that one of them spans.
    std::uint64_t kinds = 0;  ///< A bit for each species that is near enough to make out.
    float horizon = 0.0F;     ///< The slope up to where the land ends.
    float depth = 0.0F;       ///< How far off that is, as a logarithm.
    bool edge = false;        ///< The ground ends near by, in plain sight.
};

using Panorama = std::array<Prospect, compass_points>;

void look_at_plants(const Landscape& land, const glm::vec3& eye, float height, Panorama& around) {
    const float radius = 40 * height;
    glm::mat4 box(1 / radius);
    box[3][3] = 1.0F;
    std::vector<PlantRange> ranges;
    const glm::dvec3 origin = land.home + glm::dvec3(eye);
    land.field->cull({.origin = origin, .to_clip = box, .thin = false}, ranges);
    for (const PlantRange& range : ranges) {
        const Box& bounds = land.field->setup().species[range.species].bounds;
        const CellView cell = land.field->cell(range.cell);
        const std::uint32_t count = std::min(
            range.count, range.distance < 5 * height || bounds.max.y > 2 * height ? 2000U : 8U);
        for (std::uint64_t i = 0; i < count; ++i) {
            const Plant& plant = cell.plants[range.first + i * range.count / count];
            const glm::vec3 root = glm::vec3(cell.origin - origin) + plant.offset();
            const float away = std::hypot(root.x, root.z) + 1e-3F * height;
            const float turn = std::atan2(root.z, root.x) / glm::two_pi<float>();
            Prospect& prospect = around[std::lround((turn + 1) * compass_points) % compass_points];
            const float angle = std::max(bounds.size().x, bounds.size().z) * plant.scale() / away;
            const float area =
                angle * angle * static_cast<float>(range.count) / static_cast<float>(count);
            const glm::vec3 middle = root + glm::vec3(0, 0.4F * bounds.max.y * plant.scale(), 0);
            const bool low = bounds.max.y * plant.scale() < 0.85F * height;
            if (!low && angle < 0.3F && land.ground.blocks({eye, middle, 0.0F, 1.0F})) continue;
            if (angle > 0.04F) prospect.kinds |= std::uint64_t{1} << range.species % 64;
            if (low) {
                prospect.plants += area * std::min(away / (3 * height), 1.0F);
            } else if (middle.y > -0.3F * away - 0.6F * bounds.max.y * plant.scale()) {
                prospect.blocked += area;
                prospect.looming = std::max(prospect.looming, angle);
            }
        }
    }
}

void look_at_land(const Landscape& land, const glm::vec3& eye, float height, Panorama& around) {
    for (int point = 0; point < compass_points; ++point) {
        around[point].horizon = -0.6F;
        for (const float rise : {0.5F, 0.35F, 0.25F, 0.17F, 0.11F, 0.06F, 0.02F, -0.01F, -0.04F,
                                 -0.08F, -0.15F, -0.3F}) {
            const std::optional<float> reach = land.reach(eye, compass_way(point, rise));
            if (!reach) continue;
            around[point].horizon = rise;
            around[point].depth = std::log2(std::clamp(*reach / height, 1.0F, 1000.0F));
            break;
        }
        const glm::vec3 ahead = eye + compass_way(point) * (120 * height);
        around[point].edge = around[point].horizon < 0.05F &&
                             glm::clamp(ahead, land.all.min, land.all.max) * glm::vec3(1, 0, 1) !=
                                 ahead * glm::vec3(1, 0, 1);
    }
}

/// The best view has a full foreground, several species, trees that frame it but do not block it,
/// land that runs far off, and the sun from one side.
float appeal(const Panorama& around, int heading) {
    float score = 0.0F;
    std::uint64_t kinds = 0;
    float blocked = 0.0F;
    for (int k = -2; k <= 2; ++k) {
        const Prospect& prospect = around[(heading + k + compass_points) % compass_points];
        score += 0.5F * std::min(3 * prospect.plants, 1.0F) + 0.08F * prospect.depth;
        score -= 2.0F * std::max(std::abs(prospect.horizon - 0.06F) - 0.08F, 0.0F);
        score -=
            std::max(prospect.looming - 0.12F - 0.1F * static_cast<float>(std::abs(k)), 0.0F) * 3;
        score -= prospect.edge ? 0.6F : 0.0F;
        kinds |= prospect.kinds;
        blocked += prospect.blocked;
    }
    for (const Prospect& prospect : around) score -= 2 * std::max(prospect.looming - 1.0F, 0.0F);
    for (; kinds != 0; kinds &= kinds - 1) score += 0.2F;
    score += std::min(4 * blocked, 2.0F) - 0.4F * std::max(blocked - 1.2F, 0.0F);
    const glm::vec3 sun = glm::normalize(afternoon.to_sun * glm::vec3(1, 0, 1));
    return score - 1.2F * std::abs(glm::dot(compass_way(heading), sun) - 0.1F);
}

/// Of those eyes, the one with the best view, looking at it.
Camera best_view(const Landscape& land, std::span<const glm::vec3> eyes, float height) {
    Camera camera{.field_of_view = field_lens};
    float best = std::numeric_limits<float>::lowest();
    for (const glm::vec3& eye : eyes) {
        Panorama around;
        look_at_plants(land, eye, height, around);
        look_at_land(land, eye, height, around);
        for (int heading = 0; heading < compass_points; ++heading) {
            const float score = appeal(around, heading);
            if (score <= best) continue;
            best = score;
            // The skyline lies about a third of the way down.
            const float rise = 0.7F * around[heading].horizon - 0.11F;
            camera.eye = eye;
            camera.look_at = eye + compass_way(heading, rise) * (20 * height);
        }
    }
    return camera;
}

Camera overview_of(const Box& box, float aspect) {
    std::array<glm::vec3, 8> corners{};
    for (int c = 0; c < 8; ++c) corners[c] = box.corner(c);
    return frame_points(corners, 0.5F, aspect);
}

/// Among low plants it stands, and over tall ones it hovers.
float eye_height_for(float plant) {
    return plant < 2.5F ? std::max(std::min(1.8F, 8 * plant), 2.6F * plant) : 3.0F * plant;
}

Camera camera_for(const Landscape& land, const StageOptions& options, float aspect) {
    const float height = eye_height_for(land.usual_height);
    if (options.look_at) {
        const glm::vec3 target(*options.look_at - land.home);
        const glm::vec3 back = glm::normalize(glm::vec3(0.3F, 0.42F, 1.0F)) * options.distance;
        return {options.eye ? glm::vec3(*options.eye - land.home)
                            : land.lifted(target + back, std::min(height, 0.2F * options.distance)),
                target, field_lens};
    }
    if (options.eye)
        return best_view(land, std::array{glm::vec3(*options.eye - land.home)}, height);
    if (land.roots.empty()) return overview_of(land.all, aspect);
    const glm::vec3 size = land.planted.size();
    if (std::max(size.x, size.z) < 12 * height) {
        const bool all_fits = glm::length(land.all.size()) < 2 * glm::length(size);
        return overview_of(all_fits ? land.all : land.planted, aspect);
    }
    std::vector<glm::vec3> eyes;
    for (const glm::vec3& root : std::span(land.roots).first(160))
        eyes.push_back(root + glm::vec3(0, height, 0));
    return best_view(land, eyes, height);
}

}  // namespace

Result<Outlook> choose_outlook(const FieldScene& scene, const StageOptions& options, float aspect,
                               Warnings& warnings) {
    const Result<Landscape> land = survey_land(scene, options.seed);
    POPULACE_TRY(land);
    Camera camera = camera_for(*land, options, aspect);
    const glm::vec3 eye = camera.eye;
    const std::optional<float> drop = land->reach(eye, {0, -1, 0});
    if (options.eye && !drop && land->reach(eye, {0, 1, 0})) {
        warnings.push_back(fmt::format("--eye is under the ground, which lies at y = {:.1f} there",
                                       land->lifted(eye, 0.0F).y + land->home.y));
    }
    const float clear = std::min(drop.value_or(1e9F), glm::distance(eye, camera.look_at));
    const float span = glm::length(land->all.size());
    camera.origin = land->home + glm::dvec3(eye);
    camera.look_at -= eye;
    camera.eye = {};
    camera.near_plane = std::clamp(0.15F * clear, 0.005F, std::max(span / 5000, 0.25F));
    camera.far_plane = 2 * (span + glm::distance(eye, land->all.center()));

    Lighting lighting = afternoon;
    lighting.fog_distance = std::max({std::min(3 * span, 12000.0F), 900.0F, 12 * clear});
    lighting.shadow_distance = std::min(std::max(900.0F, 25 * clear), 4 * camera.far_plane);
    return Outlook{camera, lighting};
}

}  // namespace populace::project
