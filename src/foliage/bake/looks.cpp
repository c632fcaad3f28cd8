#include "foliage/bake/looks.h"

#include "foliage/bake/hashing.h"

namespace populace::foliage {

void tilt_to(Plant& plant, const Species& species, const glm::vec3& normal) {
    const float tilt = species.clump > 1 ? 1.0F : species.tilt;
    if (tilt > 0.0F) set_lean(plant, glm::mix(glm::vec3(0, 1, 0), normal, tilt));
}

[[gnu::flatten]] void set_looks(Plant& plant, const FieldSetup& setup, std::uint32_t species,
                                const Steps& root, const glm::vec3& normal, const Interval& scale) {
    const Species& kind = setup.species[species];
    const std::uint64_t seed = Random::mix(~setup.layers[kind.layer].seed);
    // Only on a wall does height tell plants apart, so raised ground gives the same looks.
    const std::int64_t storey = normal.y < 0.3F ? root.y : 0;
    const std::uint64_t hash = hash_at(seed + static_cast<std::uint64_t>(storey), root.x, root.z);
    plant.size = size_of(glm::mix(scale.min, scale.max, part_of(hash, 0)));
    const float heading = glm::mix(kind.heading.min, kind.heading.max, part_of(hash, 1));
    plant.heading =
        static_cast<std::uint8_t>(static_cast<int>(rounded(heading * (128 / glm::pi<double>()))));
    // Colour drifts across a field, as with damp and dry ground, and also differs between
    // neighbours.
    constexpr double drift_size = 7.0;
    const float drift = value_noise(seed, glm::dvec2(root.x, root.z) * (Plant::step / drift_size));
    plant.shade = static_cast<std::uint8_t>(255.9F * glm::mix(part_of(hash, 2), drift, 0.6F));
    tilt_to(plant, kind, normal);
}

}  // namespace populace::foliage
