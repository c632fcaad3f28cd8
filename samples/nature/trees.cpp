#include <utility>
#include <vector>

#include "samples/nature/crown.h"
#include "samples/nature/species.h"

namespace populace::samples::nature {
namespace {

constexpr glm::vec3 bare(1.0F);
constexpr glm::vec3 mossy(0.72F, 0.85F, 0.55F);
constexpr glm::vec3 shaded(0.62F, 0.62F, 0.56F);

/// The shape of a broadleaf tree.
struct Habit {
    Arc trunk;
    float girth;  ///< The trunk's radius, above its roots.
    float fork;   ///< How far along the trunk the lowest limb starts.
    int limbs;
    Lobe crown;      ///< The limbs end on it.
    glm::vec3 lobe;  ///< The radii of the leaves about a limb's end.
};

/// A trunk that swells at its foot, where roots spread from it.
void add_trunk(Growth& wood, const Arc& trunk, float girth, Dice& dice) {
    std::array radii{1.35F, 1.0F, 0.9F, 0.82F, 0.68F, 0.52F, 0.36F, 0.2F, 0.06F};
    for (float& radius : radii) radius *= girth;
    wood.tube(trunk, 8, radii, bare, shaded);
    constexpr int roots = 5;
    const std::array taper{0.6F * girth, 0.6F * girth, 0.42F * girth, 0.14F * girth};
    for (int i = 0; i < roots; ++i) {
        const glm::vec3 out = heading(full_turn * share(i, roots) + dice(-0.3F, 0.3F)) * girth;
        const glm::vec3 from =
            trunk.at((2.6F * girth - trunk.from.y) / (trunk.to.y - trunk.from.y));
        wood.tube({from + 0.2F * out, 0.8F * out + 0.1F * girth * up,
                   out * dice(2.3F, 3.0F) - 0.3F * girth * up},
                  5, taper, bare, mossy);
    }
}

/// A limb to `end` that forks on the way, with a lobe at each tip.
void add_limb(Growth& wood, const Habit& habit, float rank, const glm::vec3& end,
              std::vector<Lobe>& lobes, Dice& dice) {
    const glm::vec3 from = habit.trunk.at(glm::mix(habit.fork, 0.8F, rank));
    const float length = glm::distance(from, end);
    const glm::vec3 bend = glm::mix(from, end, glm::vec3(0.62F, 0.3F, 0.62F));
    const Arc limb{from, bend + 0.14F * length * dice.direction(), end};
    const float r = habit.girth * glm::mix(0.55F, 0.22F, rank);
    wood.tube(limb, 5, std::array{r, 0.75F * r, 0.58F * r, 0.4F * r, 0.15F * r}, 0.88F * bare,
              shaded);
    lobes.push_back({end, habit.lobe * dice(0.85F, 1.15F)});

    const glm::vec3 aside = across(limb.direction(0.5F))[0];
    for (const float sign : {-1.0F, 1.0F}) {
        const glm::vec3 fork = limb.at(dice(0.35F, 0.6F));
        const glm::vec3 tip = end + habit.lobe * (sign * aside + 0.55F * dice.direction());
        wood.tube({fork, glm::mix(fork, tip, glm::vec3(0.7F, 0.3F, 0.7F)), tip}, 3,
                  std::array{0.48F * r, 0.34F * r, 0.1F * r}, 0.8F * bare, shaded);
        lobes.push_back({tip, habit.lobe * dice(0.55F, 0.75F)});
    }
}

Model broadleaf(const Habit& habit, Image bark, const Leafage& leafage, Dice dice) {
    Growth wood;
    add_trunk(wood, habit.trunk, habit.girth, dice);
    std::vector<Lobe> lobes{{habit.trunk.to, habit.lobe}};
    for (int i = 0; i < habit.limbs; ++i) {
        const float rank = share(i, habit.limbs);
        const float y = glm::mix(-0.6F, 0.85F, rank);
        const glm::vec3 out = on_spiral(i, y);
        const glm::vec3 end = habit.crown.center + out * habit.crown.radii * dice(0.85F, 1.12F);
        add_limb(wood, habit, rank, end, lobes, dice);
    }
    Model model;
    std::move(wood).add_to(model, {.name = "bark"}, std::move(bark));
    add_crown(model, lobes, leafage, dice);
    return model;
}

/// Lobes about a few stems that rise from one root.
Model shrub(float radius, float height, const Leafage& leafage, Dice dice) {
    constexpr int stems = 6;
    Growth wood;
    std::vector<Lobe> lobes;
    for (int i = 0; i < stems; ++i) {
        const float out = static_cast<float>(i) / (stems - 1);
        const glm::vec3 way = heading(golden_angle * static_cast<float>(i));
        const glm::vec3 end =
            way * (0.62F * radius * std::sqrt(out)) + up * (height * glm::mix(0.6F, 0.17F, out));
        wood.tube({0.06F * way - 0.12F * up, glm::vec3(0.2F, 0.6F, 0.2F) * end, end}, 3,
                  std::array{0.035F, 0.025F, 0.01F}, linear(0x5E4630), linear(0x55582E));
        lobes.push_back(
            {end, glm::vec3(0.46F * radius, 0.33F * height, 0.46F * radius) * dice(0.8F, 1.1F)});
    }
    Model model;
    std::move(wood).add_to(model, {.name = "stems"});
    add_crown(model, lobes, leafage, dice);
    return model;
}

/// A card folded like a roof along a spine that sags and then lifts at its end.
void add_bough(Growth& needles, const glm::vec3& from, const glm::vec3& out, float length,
               float rank, Dice& dice) {
    const float sag = glm::mix(0.5F, 0.75F, rank) * dice(0.8F, 1.25F);
    const Arc spine{from, from + length * (0.45F * out - 0.85F * sag * up),
                    from + length * (out - sag * up)};
    const glm::vec3 side = glm::cross(out, up) + up * dice(-0.2F, 0.2F);
    const float width = 0.33F * length + 0.14F;
    const float own_light = dice(-0.1F, 0.1F);
    needles.grid(3, 3, [&](int column, int row) {
        const glm::vec2 uv = 0.5F * glm::vec2(column, row);
        const auto wing = static_cast<float>(column - 1);
        const float light = glm::clamp(0.85F * uv.y + 0.3F * rank + own_light, 0.0F, 1.0F);
        return Point{spine.at(uv.y) + width * (wing * side - 0.55F * std::abs(wing) * up),
                     out + 0.35F * wing * side + 0.9F * up,
                     glm::mix(glm::vec3(0.28F, 0.4F, 0.5F), bare, light), uv};
    });
}

}  // namespace

Model oak() {
    const Habit habit{{{0, -0.3F, 0}, {0.55F, 3.4F, 0.2F}, {-0.2F, 8.4F, 0}},
                      0.45F,
                      0.23F,
                      9,
                      {{0, 5.8F, 0}, {3.0F, 2.6F, 3.0F}},
                      {1.55F, 1.15F, 1.55F}};
    const Spray spray{.leaves = 34,
                      .length = 0.19F,
                      .width = 0.11F,
                      .lobing = 0.25F,
                      .droop = 0.4F,
                      .deep = 0x6CA23A,
                      .bright = 0xA6CC52};
    return broadleaf(habit, furrowed_bark(0x5A402E, 0x94724F), {spray, 640, 1.6F}, Dice(41));
}

Model birch() {
    const Habit habit{{{0, -0.3F, 0}, {-0.55F, 4.5F, 0.25F}, {0.25F, 9.4F, 0}},
                      0.18F,
                      0.27F,
                      9,
                      {{0, 6.1F, 0}, {1.45F, 2.9F, 1.45F}},
                      {0.8F, 0.95F, 0.8F}};
    const Spray spray{.leaves = 38,
                      .length = 0.135F,
                      .width = 0.08F,
                      .droop = 1.4F,
                      .deep = 0x98BE45,
                      .bright = 0xCCDF66};
    return broadleaf(habit, birch_bark(), {spray, 480, 1.1F, {0.4F, 0.58F, 0.55F}}, Dice(42));
}

Model cherry() {
    const Habit habit{{{0, -0.3F, 0}, {-0.6F, 2.0F, 0.3F}, {0.2F, 5.3F, 0}},
                      0.26F,
                      0.25F,
                      8,
                      {{0, 3.8F, 0}, {2.1F, 1.7F, 2.1F}},
                      {1.0F, 0.72F, 1.0F}};
    const Spray spray{.leaves = 12,
                      .length = 0.13F,
                      .width = 0.08F,
                      .deep = 0xE993B0,
                      .bright = 0xF8BCCF,
                      .blossoms = 24,
                      .blossom_radius = 0.068F,
                      .petal = 0xFFE6EC,
                      .throat = 0xF5A3BE};
    return broadleaf(habit, furrowed_bark(0x46302C, 0x7A5648),
                     {spray, 480, 1.1F, {0.72F, 0.46F, 0.6F}}, Dice(43));
}

Model spruce() {
    constexpr int tiers = 15;
    constexpr float height = 11.5F;
    Dice dice(44);
    Growth wood;
    const Arc trunk{-0.3F * up, {0.1F, 0.5F * height, 0.05F}, height * up};
    add_trunk(wood, trunk, 0.25F, dice);
    Growth needles;
    for (int tier = 0; tier < tiers; ++tier) {
        const float rank = static_cast<float>(tier) / (tiers - 1);
        const int boughs = 13 - tier / 2;
        for (int i = 0; i < boughs; ++i) {
            const float angle =
                golden_angle * static_cast<float>(tier) + full_turn * share(i, boughs);
            const float along =
                glm::mix(0.28F, 1.0F, rank * (1.35F - 0.35F * rank)) + dice(-0.012F, 0.012F);
            const float length = glm::mix(3.0F, 0.5F, rank) * dice(0.8F, 1.12F);
            add_bough(needles, trunk.at(along), heading(angle + dice(-0.15F, 0.15F)), length, rank,
                      dice);
        }
    }
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 side = 0.6F * heading(0.5F * full_turn * share(i, 3));
        needles.grid(2, 2, [&](int column, int row) {
            const glm::vec2 uv(column, row);
            return Point{trunk.to + side * ((uv.x - 0.5F) * (1.0F - 0.7F * uv.y)) +
                             up * (1.0F * uv.y - 0.4F),
                         up + glm::cross(side, up), bare, uv};
        });
    }
    Model model;
    std::move(wood).add_to(model, {.name = "bark"}, furrowed_bark(0x4E372B, 0x86603F));
    std::move(needles).add_to(model, leaf_material(), bough_image());
    return model;
}

Model bush() {
    const Spray spray{
        .leaves = 28, .length = 0.21F, .width = 0.11F, .deep = 0x62A03E, .bright = 0x98C852};
    return shrub(1.05F, 1.35F, {spray, 130, 0.62F}, Dice(45));
}

Model rose_bush() {
    const Spray spray{.leaves = 30,
                      .length = 0.19F,
                      .width = 0.11F,
                      .deep = 0x54953F,
                      .bright = 0x8ABE52,
                      .blossoms = 3,
                      .blossom_radius = 0.1F,
                      .petal = 0xFFB9CE,
                      .throat = 0xEE5C8E};
    return shrub(0.85F, 1.1F, {spray, 110, 0.55F, {0.48F, 0.55F, 0.6F}}, Dice(46));
}

}  // namespace populace::samples::nature
