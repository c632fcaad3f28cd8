#include "project/godot/setting.h"

#include "core/fail.h"
#include "geometry/placeholder.h"
#include "io/engines/godot_import.h"
#include "io/instanced_scene.h"

namespace populace::project {
namespace {

/// Cameras and lights look along their -Z.
godot::Value looking(const glm::dvec3& from, const glm::vec3& way) {
    const glm::vec3 back = glm::length(way) > 0.0F ? -glm::normalize(way) : glm::vec3(0, 0, 1);
    const glm::vec3 up = std::abs(back.y) < 0.9999F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
    const glm::vec3 right = glm::normalize(glm::cross(up, back));
    return godot::transform(glm::mat3(right, glm::cross(back, right), back), from);
}

godot::Ref environment_of(const Lighting& lighting) {
    const godot::Value horizon = godot::color(lighting.horizon_color);
    const godot::Ref sky = godot::resource("ProceduralSkyMaterial",
                                           {{"sky_top_color", godot::color(lighting.sky_color)},
                                            {"sky_horizon_color", horizon},
                                            {"ground_bottom_color", horizon},
                                            {"ground_horizon_color", horizon}});
    const glm::vec3 ambient = 0.5F * glm::mix(lighting.sky_color, lighting.horizon_color, 0.7F);
    const std::int64_t of_sky = 2, of_color = 2, by_depth = 1;
    return godot::resource("Environment", {{"background_mode", of_sky},
                                           {"sky", godot::resource("Sky", {{"sky_material", sky}})},
                                           {"ambient_light_source", of_color},
                                           {"ambient_light_color", godot::color(ambient)},
                                           {"ambient_light_sky_contribution", 0.0},
                                           {"fog_enabled", true},
                                           {"fog_mode", by_depth},
                                           {"fog_light_color", horizon},
                                           {"fog_density", 1.0},
                                           {"fog_sky_affect", 0.0},
                                           {"fog_depth_begin", 0.0},
                                           {"fog_depth_end", 2 * lighting.fog_distance}});
}

}  // namespace

godot::Node stage_node(std::span<const Viewpoint> cameras, const Lighting& lighting,
                       const glm::dvec3& origin) {
    godot::Node stage{"Stage", "Node3D"};
    NodeNames names;
    const glm::vec3& sun = lighting.sun_color;
    const float peak = std::max({sun.r, sun.g, sun.b, 1.0F});
    // Our renderer eases bright colours toward white, where Godot's default would clip them.
    const float energy = std::min(peak, 1.2F);
    stage.children.push_back(
        {names.take("Sun"),
         "DirectionalLight3D",
         {{"transform", looking(glm::dvec3(0.0), -lighting.to_sun)},
          {"light_color", godot::color(sun / peak)},
          {"light_energy", energy},
          {"shadow_enabled", true},
          {"directional_shadow_max_distance", std::min(lighting.shadow_distance, 200.0F)}}});
    stage.children.push_back(
        {names.take("Sky"), "WorldEnvironment", {{"environment", environment_of(lighting)}}});
    for (const Viewpoint& camera : cameras) {
        stage.children.push_back(
            {names.take("Camera_" + camera.name),
             "Camera3D",
             {{"transform", looking(camera.eye - origin, camera.look_at - camera.eye)},
              {"current", &camera == cameras.data()},
              {"fov", std::clamp(glm::degrees(camera.field_of_view), 1.0F, 179.0F)},
              {"far", std::max(2 * lighting.fog_distance, 4000.0F)}}});
    }
    return stage;
}

godot::Node lawn_node(const Lighting& lighting) {
    const godot::Ref grass = godot::resource(
        "StandardMaterial3D", {{"albedo_color", godot::color(lighting.ground_color)}});
    const godot::Value size = godot::vector(glm::vec2(4 * lighting.fog_distance));
    return {"Lawn",
            "MeshInstance3D",
            {{"mesh", godot::resource("PlaneMesh", {{"material", grass}, {"size", size}})}}};
}

void paint_bare_ground(Model& ground, const Lighting& lighting) {
    const auto painted = static_cast<std::uint32_t>(ground.materials.size());
    for (Mesh& mesh : ground.meshes) {
        if (!mesh.colors.empty() || !is_placeholder(ground.materials[mesh.material])) continue;
        ground.materials.resize(painted + 1, {.name = "ground"});
        mesh.material = painted;
        for (const glm::vec3& normal : mesh.normals) {
            const float rock = glm::smoothstep(0.2F, 0.32F, 1.0F - normal.y);
            mesh.colors.emplace_back(
                glm::mix(0.8F * lighting.ground_color, glm::vec3(0.25F, 0.235F, 0.21F), rock),
                1.0F);
        }
    }
}

Result<godot::Node> scenery_node(std::span<const Model> models, const glm::dvec3& origin,
                                 Kit& kit) {
    godot::Node scenery{"Scenery", "Node3D"};
    if (origin != glm::dvec3(0.0))
        scenery.properties = {{"transform", godot::transform(glm::mat3(1.0F), -origin)}};
    for (const Model& model : models) {
        if (model.meshes.empty()) continue;
        const std::filesystem::path file =
            kit.file("models", model.name.empty() ? "model" : model.name, ".glb");
        io::InstancedScene scene;
        scene.add_model(model);
        Result<std::vector<std::byte>> bytes = scene.encode(kit.job().directory / file);
        POPULACE_TRY(bytes);
        scenery.children.push_back(
            {.name = file.stem().string(),
             .instance = kit.imported("PackedScene", file.generic_string(), std::move(*bytes),
                                      godot::model_import)});
    }
    return scenery;
}

}  // namespace populace::project
