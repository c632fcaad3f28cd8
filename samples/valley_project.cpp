#include "samples/valley_project.h"

#include <fmt/core.h>

#include "samples/nature/nature.h"
#include "samples/town/town.h"

namespace populace::samples {
namespace {

/// With the size and heights that world.json gives it.
std::string valley_r16() {
    constexpr int side = 513;
    constexpr float size = 800.0F, lowest = -10.0F, highest = 190.0F;
    std::string bytes;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec2 at = (glm::vec2(i % side, i / side) / (side - 1.0F) - 0.5F) * size;
        const float share = (valley_height(at.x, at.y) - lowest) / (highest - lowest);
        const long sample = std::lround(65535 * glm::clamp(share, 0.0F, 1.0F));
        bytes += {static_cast<char>(sample & 255), static_cast<char>(sample >> 8)};
    }
    return bytes;
}

constexpr const char* lane_profile = R"(x,y,material
2.9,-0.4,kerb
2.9,0.1,
2.55,0.1,
2.5,0,cobbles
-2.5,0,kerb
-2.55,0.1,
-2.9,0.1,
-2.9,-0.4,
)";

constexpr const char* river_profile = R"(x,y,material
6.4,-0.4,shore
5.6,0.08,
5.0,0.12,
4.4,0,water
-4.4,0,shore
-5.0,0.12,
-5.6,0.08,
-6.4,-0.4,
)";

constexpr const char* valley_world =
#include "valley_world.inc"
    ;

}  // namespace

ValleyProject valley_project() {
    ValleyProject project{.others = {{"world.json", valley_world},
                                     {"valley.r16", valley_r16()},
                                     {"roads/lane.csv", lane_profile},
                                     {"roads/river.csv", river_profile}}};
    for (const std::string_view name : plant_names())
        project.models[fmt::format("plants/{}.glb", name)] = *plant_model(name);
    for (const Model& model : town_models()) project.models["town/" + model.name + ".glb"] = model;
    for (const Image& image : town_textures())
        project.images["roads/" + image.name + ".png"] = image;
    return project;
}

}  // namespace populace::samples
