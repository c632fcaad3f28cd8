#include "samples/town/town.h"

#include <glm/gtc/matrix_transform.hpp>

#include "samples/town/houses.h"

namespace populace::samples {
namespace town {
namespace {

constexpr Finish dressed{Stuff::paint, 0xE2D8C2};
constexpr Finish iron{Stuff::paint, 0x2A2C30};
constexpr Finish plank{Stuff::paint, 0x9A7248};
constexpr std::uint32_t slate = 0x5B7290;

using Rings = std::vector<glm::vec2>;

void add_steeple(Carpentry& work, const glm::mat4& place) {
    constexpr float half = 2.5F, top = 17.0F;
    work.frame = place;
    work.box({-half, -2, -half}, {half, top, half}, masonry);
    for (const float y : {6.0F, 11.6F, top})
        work.box({-half - 0.2F, y, -half - 0.2F}, {half + 0.2F, y + 0.35F, half + 0.2F}, dressed);
    work.turned(Rings{{0, top + 0.3F}, {3.5F, top + 0.3F}, {2.1F, top + 2}, {0.1F, top + 11}}, 8,
                {Stuff::roof, 0x5FA08E});
    work.turned(
        Rings{{0.06F, top + 10.8F}, {0.35F, top + 11.3F}, {0.06F, top + 11.7F}, {0, top + 13}}, 8,
        {Stuff::paint, 0xF0C040});
    for (const float quarters : {0.0F, 1.0F, 2.0F, 3.0F}) {
        work.frame = place * wall_frame(quarters, half);
        for (const float x : {-0.85F, 0.85F}) add_arch(work, {x, 13}, {1, 2.8F}, iron, dressed);
        if (quarters == 0.0F)
            add_arch(work, {0, 0.1F}, {2, 3.6F}, {Stuff::paint, 0x8A3A2A}, dressed);
        work.beam({0, 9, 0.14F}, {0.5F, 9.4F, 0.14F}, 0.12F, iron);
        work.beam({0, 9, 0.15F}, {-0.25F, 9.9F, 0.15F}, 0.1F, iron);
        work.frame =
            glm::rotate(glm::translate(work.frame, {0, 9, 0}), glm::half_pi<float>(), {1, 0, 0});
        work.turned(Rings{{1.35F, 0}, {1.35F, 0.1F}, {1.15F, 0.1F}}, 16, {Stuff::paint, 0xD0A040});
        work.turned(Rings{{1.15F, 0.1F}, {0, 0.1F}}, 16, {Stuff::paint, 0xFAF4E4});
    }
}

Model town_hall() {
    constexpr glm::vec2 half(7.5F, 4.0F);
    constexpr float eaves = 6.0F, rise = 4.8F;
    Carpentry work;
    const glm::mat4 hall = glm::translate(glm::mat4(1.0F), {0, 0, -2.5F}) * wall_frame(1, 0);
    work.frame = hall;
    work.box({-half.x, -2, -half.y}, {half.x, eaves, half.y}, masonry);
    add_roof(work, half, eaves, rise, slate);
    for (const float quarters : {0.0F, 2.0F}) {
        work.frame = hall * wall_frame(quarters, half.y);
        for (const float x : {-5.4F, -1.8F, 1.8F, 5.4F})
            add_arch(work, {x, 1.8F}, {1.3F, 3}, glass, dressed);
        for (const float x : {-7.1F, -3.6F, 0.0F, 3.6F, 7.1F})
            work.box({x - 0.35F, -2, 0}, {x + 0.35F, 4.4F, 0.6F}, masonry);
        work.frame = hall * wall_frame(quarters + 1, half.x);
        work.face(
            std::array<glm::vec3, 3>{
                {{-half.y, eaves, 0}, {half.y, eaves, 0}, {0, eaves + rise, 0}}},
            masonry);
        add_arch(work, {0, 3}, {2, 4.5F}, glass, dressed);
    }
    add_steeple(work, glm::translate(glm::mat4(1.0F), {0, 0, 7}));
    return std::move(work).model("town_hall");
}

Model windmill() {
    Carpentry work;
    work.turned(Rings{{4.0F, -3}, {3.6F, 2.8F}}, 12, masonry);
    work.turned(Rings{{3.5F, 2.8F}, {2.4F, 11}}, 12, {Stuff::paint, 0xF6F0E2});
    work.turned(Rings{{3.5F, 2.7F}, {3.9F, 2.7F}, {3.9F, 3}, {3.4F, 3}}, 12, timber);
    work.turned(Rings{{2.3F, 10.8F}, {3.0F, 10.8F}, {2.2F, 12.8F}, {0, 14.6F}}, 12,
                {Stuff::roof, 0xB8503A});
    work.frame = wall_frame(0, 3.62F);
    add_arch(work, {0, 0.1F}, {1.2F, 2.3F}, plank, timber);
    work.frame = wall_frame(0, 2.9F);
    add_arch(work, {0, 6}, {0.7F, 1.2F}, glass, timber);
    work.beam({0, 11.6F, -1}, {0, 11.6F, 1.3F}, 0.6F, timber);
    for (const float quarters : {0.35F, 1.35F, 2.35F, 3.35F}) {
        work.frame = glm::rotate(glm::translate(glm::mat4(1.0F), {0, 11.6F, 3.9F}),
                                 quarters * glm::half_pi<float>(), {0, 0, 1});
        work.box({-0.13F, 0, -0.1F}, {0.13F, 9, 0.12F}, timber);
        work.box({0.13F, 1.8F, -0.04F}, {1.9F, 8.8F, 0}, {Stuff::paint, 0xF8F0DC});
        for (int rung = 0; rung < 8; ++rung) {
            const float y = 1.75F + static_cast<float>(rung);
            work.box({-0.4F, y, -0.07F}, {2, y + 0.1F, 0.05F}, plank);
        }
    }
    return std::move(work).model("windmill");
}

Model stall(const char* name, std::uint32_t stripe) {
    Carpentry work;
    for (const glm::vec2 post : {glm::vec2(-1.6F, -1), {1.6F, -1}, {-1.6F, 1}, {1.6F, 1}})
        work.beam({post.x, -0.5F, post.y}, {post.x, 2.3F, post.y}, 0.1F, timber);
    work.box({-1.55F, -0.3F, 0.2F}, {1.55F, 0.75F, 1}, plank);
    constexpr std::array<std::uint32_t, 4> goods{0xD8382C, 0xF0A828, 0x78B040, 0x8A4A9C};
    for (std::size_t i = 0; i < 8; ++i) {
        const float x = 0.45F * static_cast<float>(i) - 1.8F;
        const Finish cloth{Stuff::paint, i % 2 == 0 ? stripe : 0xFAF4E4};
        for (const float quarters : {0.0F, 2.0F}) {
            work.frame = wall_frame(quarters, 0);
            const float left = quarters == 0.0F ? x : -x - 0.45F;
            work.slab(std::array<glm::vec3, 4>{{{left, 2.2F, 1.35F},
                                                {left + 0.45F, 2.2F, 1.35F},
                                                {left + 0.45F, 2.95F, 0},
                                                {left, 2.95F, 0}}},
                      0.03F, cloth);
            work.box({left, 1.98F, 1.33F}, {left + 0.45F, 2.2F, 1.35F}, cloth);
        }
        work.frame =
            glm::translate(glm::mat4(1.0F), {0.8F * x + 0.18F, 0.75F, i % 2 == 0 ? 0.75F : 0.45F});
        work.turned(Rings{{0.24F, 0}, {0.18F, 0.16F}, {0, 0.26F}}, 7, {Stuff::paint, goods[i % 4]});
    }
    return std::move(work).model(name);
}

Model maypole() {
    constexpr std::array<std::uint32_t, 4> colors{0xE0384A, 0xF5C838, 0x3C88D8, 0xFAF4E4};
    Carpentry work;
    work.turned(Rings{{1.3F, -1}, {1.3F, 0.35F}, {0, 0.35F}}, 10, masonry);
    for (std::size_t band = 0; band < 14; ++band) {
        const float y = 0.8F * static_cast<float>(band);
        work.turned(Rings{{0.16F, y}, {0.16F, y + 0.8F}}, 8, {Stuff::paint, colors[2 + band % 2]});
    }
    work.turned(Rings{{0.1F, 11.2F}, {0.4F, 11.6F}, {0, 12.2F}}, 8, {Stuff::paint, 0xF0C040});
    work.turned(Rings{{1.2F, 9}, {1.5F, 9.2F}, {1.2F, 9.45F}, {0.95F, 9.2F}, {1.2F, 9}}, 12,
                {Stuff::paint, 0x4E8434});
    for (int i = 0; i < 12; ++i) {
        const glm::vec3 rim =
            1.25F * nature::heading(nature::full_turn * nature::share(i, 12)) + 9.2F * nature::up;
        const Finish ribbon{Stuff::paint, colors[i % 4]};
        work.beam({0, 11, 0}, rim, 0.07F, ribbon);
        work.beam(rim, rim + glm::vec3(0.3F, -2.2F - 0.5F * static_cast<float>(i % 3), 0.1F), 0.1F,
                  ribbon);
    }
    return std::move(work).model("maypole");
}

Model lamp() {
    Carpentry work;
    work.turned(
        Rings{{0.2F, -0.6F}, {0.2F, 0.45F}, {0.08F, 0.75F}, {0.055F, 3}, {0.2F, 3.15F}, {0, 3.15F}},
        6, iron);
    work.turned(Rings{{0.17F, 3.15F}, {0.29F, 3.65F}}, 4, {Stuff::glow, 0xFFE8B0});
    work.turned(Rings{{0, 3.65F}, {0.4F, 3.65F}, {0.08F, 3.92F}, {0, 4.1F}}, 4, iron);
    work.beam({0, 2.8F, 0}, {0.75F, 2.8F, 0}, 0.04F, iron);
    work.slab(std::array<glm::vec3, 5>{{{0.2F, 2.78F, 0},
                                        {0.2F, 2.05F, 0},
                                        {0.45F, 1.85F, 0},
                                        {0.7F, 2.05F, 0},
                                        {0.7F, 2.78F, 0}}},
              0.015F, {Stuff::paint, 0xC8303C});
    return std::move(work).model("lamp");
}

constexpr std::array<House, 6> houses{{
    {"cottage", {6.0F, 4.6F}, 1, 0xF8F0DC, 0xC8583A, 0x3E7C5A},
    {"farmhouse", {9.0F, 5.4F}, 1, 0xF6DCA0, 0xA86A3C, 0x9A3A2C},
    {"inn", {10.0F, 6.0F}, 2, 0xFAF2E0, 0xB84A36, 0x2F6690},
    {"rose_house", {6.0F, 5.0F}, 2, 0xF2C2B0, slate, 0xF4EEE0},
    {"blue_house", {7.4F, 5.0F}, 2, 0xC8DCE4, 0xD0703C, 0x9A3A2C},
    {"tall_house", {5.6F, 4.6F}, 3, 0xF8E4B4, 0x9C4434, 0x3E7C5A},
}};

}  // namespace
}  // namespace town

std::vector<Model> town_models() {
    std::vector<Model> models{town::town_hall(),
                              town::windmill(),
                              town::stall("red_stall", 0xD8382C),
                              town::stall("blue_stall", 0x3474C0),
                              town::maypole(),
                              town::lamp()};
    for (const town::House& house : town::houses) models.push_back(town::house_model(house));
    return models;
}

}  // namespace populace::samples
