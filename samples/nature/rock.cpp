#include <algorithm>
#include <utility>
#include <vector>

#include "samples/nature/growth.h"
#include "samples/nature/species.h"

namespace populace::samples::nature {
namespace {

/// A ball with flats cut from it, whose edges are worn round.
class Boulder {
public:
    Boulder(const glm::vec3& center, const glm::vec3& radii, Dice& dice)
        : center_(center), radii_(radii) {
        constexpr int count = 15;
        for (int i = 0; i < count; ++i) {
            const float y = glm::mix(1.0F, -1.0F, share(i, count));
            const glm::vec3 even = on_spiral(i, y);
            const glm::vec3 normal = glm::normalize(even + 0.3F * dice.direction());
            flats_.push_back(normal / dice(0.72F, 0.95F));
        }
    }

    [[nodiscard]] Point toward(const glm::vec3& direction) const {
        constexpr float sharpness = 60.0F;
        float sum = 0.0F;
        glm::vec3 normal(0.0F);
        for (const glm::vec3& flat : flats_) {
            const float weight = std::pow(std::max(glm::dot(flat, direction), 0.0F), sharpness);
            sum += weight;
            normal += weight * flat;
        }
        const glm::vec3 at = center_ + radii_ * direction * std::pow(sum, -1.0F / sharpness);
        normal = glm::normalize(normal / radii_);
        const float patchy = noise(2.5F * glm::vec2(at.x + at.y, at.z - at.y), 51);
        const glm::vec3 stone = glm::mix(linear(0x6C7078), linear(0x9C9C98),
                                         glm::smoothstep(-0.5F, 0.9F, direction.y + 0.3F * patchy));
        const float moss = glm::smoothstep(0.6F, 0.85F, normal.y + 0.45F * patchy);
        return {at, normal, glm::mix(stone, linear(0x6C9440), 0.85F * moss)};
    }

private:
    glm::vec3 center_;
    glm::vec3 radii_;
    std::vector<glm::vec3> flats_;  ///< Each is a normal over its distance from the centre.
};

/// Five faces of a cube, blown up onto the boulder. The sixth would lie in the ground.
void add_boulder(Growth& growth, const Boulder& boulder, int cells) {
    for (const glm::vec3 face : {up, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::mat2x3 plane = across(face);
        growth.grid(cells + 1, cells + 1, [&](int column, int row) {
            const glm::vec2 at =
                glm::vec2(2 * column - cells, 2 * row - cells) / static_cast<float>(cells);
            return boulder.toward(glm::normalize(face + plane * at));
        });
    }
}

}  // namespace

Model rock() {
    Dice dice(52);
    Growth growth;
    add_boulder(growth, Boulder({0.0F, 0.1F, 0.0F}, {0.95F, 0.8F, 0.75F}, dice), 7);
    add_boulder(growth, Boulder({0.75F, 0.04F, 0.5F}, {0.42F, 0.38F, 0.4F}, dice), 3);
    Model model;
    std::move(growth).add_to(model, {.name = "stone"});
    return model;
}

}  // namespace populace::samples::nature
