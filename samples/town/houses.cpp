#include "samples/town/houses.h"

#include <glm/gtc/matrix_transform.hpp>

namespace populace::samples::town {
namespace {

constexpr float plinth = 0.7F;
constexpr float storey_height = 2.5F;
constexpr float jetty = 0.3F;  ///< How far each storey stands out over the one below.

void add_window(Carpentry& work, glm::vec2 at, std::uint32_t shutters, bool flowers) {
    const auto part = [&](glm::vec2 low, glm::vec2 high, float out, const Finish& finish) {
        work.box({at + low, 0.0F}, {at + high, out}, finish);
    };
    const Finish white{Stuff::paint, 0xF4EEE0};
    part({-0.42F, -0.52F}, {0.42F, 0.52F}, 0.05F, white);
    for (const glm::vec2 pane :
         {glm::vec2(-0.35F, -0.45F), {0.03F, -0.45F}, {-0.35F, 0.03F}, {0.03F, 0.03F}})
        part(pane, pane + glm::vec2(0.32F, 0.42F), 0.06F, glass);
    for (const float x : {-0.76F, 0.44F})
        part({x, -0.52F}, {x + 0.32F, 0.52F}, 0.08F, {Stuff::paint, shutters});
    if (!flowers) return;
    part({-0.5F, -0.76F}, {0.5F, -0.56F}, 0.26F, timber);
    part({-0.46F, -0.56F}, {0.46F, -0.47F}, 0.23F, {Stuff::paint, 0x4E8434});
    for (int i = 0; i < 5; ++i) {
        const glm::vec2 bloom(0.19F * static_cast<float>(i) - 0.44F, i % 2 == 0 ? -0.5F : -0.55F);
        part(bloom, bloom + 0.12F, 0.29F, {Stuff::paint, i % 2 == 0 ? 0xE0384AU : 0xF58CA8U});
    }
}

/// The frame and openings of one storey's wall.
void add_wall(Carpentry& work, const House& house, float half, float floor, bool door) {
    const float top = floor + storey_height;
    const int bays = std::max(static_cast<int>(std::lround(half / 0.95F)), 2);
    const float bay = 2 * half / static_cast<float>(bays);
    work.box({-half, top - 0.22F, 0}, {half, top, 0.07F}, timber);
    work.box({-half, floor, 0}, {half, floor + 0.16F, 0.07F}, timber);
    for (int b = 0; b <= bays; ++b) {
        const float x = -half + bay * static_cast<float>(b);
        work.box({x - 0.1F, floor, -0.1F}, {x + 0.1F, top, 0.085F}, timber);
        if (b == bays) break;
        if (door && b == bays / 2) {
            add_arch(work, {x + bay / 2, 0.1F}, {1.1F, 2.3F}, {Stuff::paint, house.shutters},
                     timber);
            work.box({x + bay / 2 - 0.8F, -1, 0}, {x + bay / 2 + 0.8F, 0.16F, 0.6F}, masonry);
        } else if (bays >= 4 && (b == 0 || b + 1 == bays) && (!door || bays > 4)) {
            const float outer = b == 0 ? x : x + bay;
            work.beam({outer, floor + 0.1F, -0.02F}, {2 * x + bay - outer, top - 0.1F, -0.02F},
                      0.16F, timber);
        } else {
            add_window(work, {x + bay / 2, floor + 1.35F}, house.shutters, door || floor > plinth);
        }
    }
}

void add_gable(Carpentry& work, const House& house, float half, float eaves, float rise) {
    work.face(std::array<glm::vec3, 3>{{{-half, eaves, 0}, {half, eaves, 0}, {0, eaves + rise, 0}}},
              {Stuff::paint, house.plaster});
    const float collar = eaves + 0.58F * rise;
    work.box({-0.42F * half, collar - 0.08F, 0}, {0.42F * half, collar + 0.08F, 0.07F}, timber);
    work.box({-0.08F, collar, 0}, {0.08F, eaves + rise - 0.1F, 0.06F}, timber);
    for (const float x : {-0.4F * half, 0.4F * half})
        work.box({x - 0.08F, eaves, 0}, {x + 0.08F, collar, 0.06F}, timber);
    add_window(work, {0, eaves + 0.3F * rise}, house.shutters, false);
}

}  // namespace

void add_roof(Carpentry& work, glm::vec2 half, float eaves, float rise, std::uint32_t color) {
    const glm::mat4 outer = work.frame;
    const float x = half.x + 0.5F;
    const float z = half.y + 0.55F;
    const float ridge = eaves + rise + 0.25F;
    const float low = ridge - rise * z / half.y;
    for (const float quarters : {0.0F, 2.0F}) {
        work.frame = outer * wall_frame(quarters, 0);
        work.slab(
            std::array<glm::vec3, 4>{{{-x, low, z}, {x, low, z}, {x, ridge, 0}, {-x, ridge, 0}}},
            0.14F, {Stuff::roof, color});
        for (const float end : {-x, x})
            work.beam({end, low - 0.1F, z}, {end, ridge - 0.1F, 0}, 0.22F, timber);
    }
    work.frame = outer;
    work.beam({-x - 0.1F, ridge - 0.04F, 0}, {x + 0.1F, ridge - 0.04F, 0}, 0.24F,
              {Stuff::roof, color});
}

void add_arch(Carpentry& work, glm::vec2 foot, glm::vec2 size, const Finish& pane,
              const Finish& frame) {
    for (const float rim : {0.16F, 0.0F}) {
        const float radius = size.x / 2 + rim;
        const float out = rim > 0.0F ? 0.13F : 0.15F;
        std::vector<glm::vec3> outline{{foot.x - radius, foot.y - rim, out},
                                       {foot.x + radius, foot.y - rim, out}};
        for (int i = 0; i <= 8; ++i) {
            const glm::vec3 way = nature::heading(nature::full_turn * static_cast<float>(i) / 16);
            outline.emplace_back(foot.x + radius * way.x,
                                 foot.y + size.y - size.x / 2 + radius * way.z, out);
        }
        work.slab(outline, out, rim > 0.0F ? frame : pane);
    }
}

Model house_model(const House& house) {
    Carpentry work;
    glm::vec2 half = house.size / 2.0F;
    work.box({-half.x - 0.1F, -1.5F, -half.y - 0.1F}, {half.x + 0.1F, plinth, half.y + 0.1F},
             masonry);
    float floor = plinth;
    for (int storey = 0; storey < house.storeys; ++storey, floor += storey_height) {
        if (storey > 0) half.y += jetty;
        work.frame = glm::mat4(1.0F);
        work.box({-half.x, floor, -half.y}, {half.x, floor + storey_height, half.y},
                 {Stuff::paint, house.plaster});
        for (int side = 0; side < 4; ++side) {
            work.frame = wall_frame(static_cast<float>(side), half[1 - side % 2]);
            add_wall(work, house, half[side % 2], floor, storey == 0 && side == 0);
        }
    }
    const float rise = 1.1F * half.y;
    for (const float quarters : {1.0F, 3.0F}) {
        work.frame = wall_frame(quarters, half.x);
        add_gable(work, house, half.y, floor, rise);
    }
    work.frame = glm::mat4(1.0F);
    add_roof(work, half, floor, rise, house.roof);
    const glm::vec3 stack(0.55F * half.x, floor + rise + 1.0F, -0.3F * half.y);
    work.box(stack - glm::vec3(0.4F, 3, 0.4F), stack + glm::vec3(0.4F, 0, 0.4F), masonry);
    work.box(stack - glm::vec3(0.5F, 0, 0.5F), stack + glm::vec3(0.5F, 0.18F, 0.5F),
             {Stuff::paint, 0x6E675C});
    if (half.x >= 4.0F) {
        // A cross gable over the door.
        work.frame = wall_frame(0, half.y + 0.02F);
        add_gable(work, house, 2.2F, floor, 2.5F);
        work.frame = glm::translate(glm::mat4(1.0F), {0, 0, half.y / 2}) * wall_frame(1, 0);
        add_roof(work, {half.y / 2, 2.2F}, floor, 2.5F, house.roof);
    }
    return std::move(work).model(house.name);
}

}  // namespace populace::samples::town
