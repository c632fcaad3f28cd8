#include "samples/nature/crown.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace populace::samples::nature {
namespace {

struct Perch {
    const Lobe* lobe;
    glm::vec3 out;
};

/// About `count` even places on the lobes, leaving out those that other lobes bury.
std::vector<Perch> find_perches(std::span<const Lobe> lobes, int count) {
    float all = 0.0F;
    for (const Lobe& lobe : lobes) all += lobe.radii.x * lobe.radii.y;
    std::vector<Perch> perches;
    for (int tries = count; std::ssize(perches) < count; tries += count / 32 + 1) {
        perches.clear();
        for (const Lobe& lobe : lobes) {
            const auto own =
                static_cast<int>(static_cast<float>(tries) * lobe.radii.x * lobe.radii.y / all);
            for (int i = 0; i < own; ++i) {
                const float y = glm::mix(1.0F, -0.8F, share(i, own));
                const glm::vec3 out = on_spiral(i, y);
                const glm::vec3 at = lobe.center + out * lobe.radii;
                const bool buried = std::any_of(lobes.begin(), lobes.end(), [&](const Lobe& other) {
                    return glm::length((at - other.center) / other.radii) < 0.85F;
                });
                if (!buried && at.y > 0.15F) perches.push_back({&lobe, out});
            }
        }
    }
    return perches;
}

}  // namespace

Material leaf_material() {
    return {.name = "leaves", .alpha_mode = AlphaMode::mask, .double_sided = true};
}

void add_crown(Model& model, std::span<const Lobe> lobes, const Leafage& leafage, Dice& dice) {
    Box crown;
    for (const Lobe& lobe : lobes)
        crown.add(Box{lobe.center - lobe.radii, lobe.center + lobe.radii});
    Growth growth;
    for (const Perch& perch : find_perches(lobes, leafage.cards)) {
        const Lobe& lobe = *perch.lobe;
        const glm::vec3 middle = lobe.center + perch.out * lobe.radii * dice(0.72F, 1.0F);
        // Cards lie every which way, so that the outline is leafy from any side.
        const glm::mat2x3 plane = across(glm::normalize(perch.out + 0.95F * dice.direction()));
        const float roll = dice(-0.7F, 0.7F);
        const float side = leafage.card_side * dice(0.8F, 1.15F);
        const glm::vec3 right = plane * glm::vec2(std::cos(roll), std::sin(roll)) * side;
        const glm::vec3 down = plane * glm::vec2(std::sin(roll), -std::cos(roll)) * side;
        const float own_light = dice(-0.08F, 0.08F);
        growth.grid(2, 2, [&](int column, int row) {
            const glm::vec2 uv(column, row);
            const glm::vec3 at = middle + right * (uv.x - 0.5F) + down * (uv.y - 0.5F);
            const glm::vec3 in_lobe = (at - lobe.center) / lobe.radii;
            const glm::vec3 in_crown = (at - crown.center()) / (0.5F * crown.size());
            const float light = 0.12F + 0.42F * glm::length(in_crown) + 0.22F * in_crown.y +
                                0.28F * in_lobe.y + own_light;
            return Point{at, glm::normalize(in_lobe) + 0.8F * in_crown + 0.55F * up,
                         glm::mix(leafage.shade, glm::vec3(1.0F), std::clamp(light, 0.0F, 1.0F)),
                         uv};
        });
    }
    std::move(growth).add_to(model, leaf_material(), spray_image(leafage.spray));
}

}  // namespace populace::samples::nature
