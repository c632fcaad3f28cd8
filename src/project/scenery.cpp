#include "project/scenery.h"

#include <cmath>

#include "core/fail.h"
#include "project/formation.h"

namespace populace::project {
namespace {

/// The angle from +X toward +Z along which the points spread most.
float lengthwise(std::span<const glm::vec3> points, const glm::vec3& middle) {
    glm::dvec2 spread(0.0);
    for (const glm::vec3& point : points) {
        const glm::dvec3 p(point - middle);
        spread += glm::dvec2(p.x * p.x - p.z * p.z, 2 * p.x * p.z);
    }
    return static_cast<float>(std::atan2(spread.y, spread.x) / 2);
}

}  // namespace

glm::dvec3 bring_home(Model& model) {
    const glm::vec3 home = model.nodes[0].rest.translation;
    if (glm::length(home) < 100.0F) return glm::dvec3(0.0);
    for (Node& node : model.nodes) {
        if (node.parent == none) node.rest.translation -= home;
    }
    return home;
}

Result<Stage> set_scenery(const BakedCrowd& baked, const StageOptions& options,
                          const glm::dvec3& home, float aspect) {
    Result<Model> still = freeze(baked, 0, {0, 0.0F});
    POPULACE_TRY(still);
    std::vector<glm::vec3> points;
    for (const Mesh& mesh : still->meshes)
        points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
    Box box;
    for (const glm::vec3& point : points) box.add(point);
    const glm::vec3 size = box.size();
    const float length = std::max(size.x, size.z);
    const bool lying = length > 3 * size.y;

    // Turned a little, so that an end shows as well as a side.
    Placement place;
    place.rotation = glm::angleAxis((lying ? lengthwise(points, box.center()) : 0.0F) - 0.45F,
                                    glm::vec3(0, 1, 0));
    place.position = -(place.rotation * glm::vec3(box.center().x, box.min.y, box.center().z));
    const glm::mat4 matrix = place.matrix();
    for (glm::vec3& point : points) point = matrix * glm::vec4(point, 1.0F);
    Camera camera = frame_points(points, lying ? 0.65F : 0.3F, aspect);
    if (options.look_at) {
        const glm::vec3 back = glm::normalize(camera.eye - camera.look_at);
        camera.look_at = matrix * glm::vec4(*options.look_at - home, 1.0F);
        camera.eye = camera.look_at + back * options.distance;
        camera.near_plane = 0.02F * options.distance;
    }
    Result<Crowd> crowd = Crowd::create(baked, 1);
    POPULACE_TRY(crowd);
    POPULACE_TRY(crowd->add({0, place}));
    Lighting lighting;
    lighting.fog_distance = std::max(12 * glm::length(size), 110.0F);
    return Stage{std::move(*crowd), camera, lighting};
}

}  // namespace populace::project
