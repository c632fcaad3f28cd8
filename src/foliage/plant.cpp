#include "populace/plant.h"

#include "core/octahedral.h"
#include "foliage/record.h"

namespace populace {
namespace foliage {

void set_lean(Plant& plant, const glm::vec3& up) {
    const glm::vec2 point = 127.0F * glm::unpackSnorm2x16(pack_octahedral({up.x, up.z, up.y}));
    plant.lean_x = static_cast<std::int8_t>(rounded(point.x));
    plant.lean_z = static_cast<std::int8_t>(rounded(point.y));
}

glm::vec3 up_of(const Plant& plant) {
    const glm::vec3 n =
        from_octahedral(glm::max(glm::vec2(plant.lean_x, plant.lean_z) / 127.0F, -1.0F));
    return {n.x, n.z, n.y};
}

}  // namespace foliage

float Plant::scale() const {
    const std::uint32_t bits = (size + foliage::size_bias) << 12U;
    float value = 0.0F;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

glm::quat Plant::rotation() const {
    const float half = static_cast<float>(heading) * (glm::pi<float>() / 256);
    const glm::quat turn(std::cos(half), 0.0F, std::sin(half), 0.0F);
    if (lean_x == 0 && lean_z == 0) return turn;
    const glm::vec3 up = foliage::up_of(*this);
    if (up.y < -0.999999F) return glm::quat(0.0F, 1.0F, 0.0F, 0.0F) * turn;
    return glm::normalize(glm::quat(1.0F + up.y, up.z, 0.0F, -up.x)) * turn;
}

glm::vec3 Plant::tint(const Species& species) const {
    const float amount = species.color_variation * (static_cast<float>(shade) / 128.0F - 1.0F);
    return 1.0F + amount * glm::vec3(1.0F, 0.7F, 0.4F);
}

Transform Plant::transform(const Species& species) const {
    const float factor = scale();
    Transform place{offset(), rotation(), glm::vec3(factor)};
    if (species.sink != 0.0F) place.translation -= foliage::up_of(*this) * (species.sink * factor);
    return place;
}

Thinning Thinning::of(const Species& species, float detail, float density) {
    const glm::vec3 sides = species.bounds.size();
    const float size =
        std::max({sides.x, sides.y, sides.z, 1e-3F}) * (species.scale.min + species.scale.max) / 2;
    // Trees stand apart, so the loss of one shows from further off than that of a tuft.
    const float sizes = 64.0F + 4.0F * std::min(size, 8.0F);
    float from = species.thin_from > 0.0F ? species.thin_from : sizes * size;
    const float until = species.thin_until > 0.0F ? species.thin_until : 6.0F * from;
    if (species.thin_from <= 0.0F) from = std::min(from, until / 2);
    return {from * detail, until * detail, density};
}

float Thinning::limit(float distance) const {
    if (!(distance < until)) return 0.0F;
    const float near = distance > from ? from / distance : 1.0F;
    // A plant grows over the first fifth below the limit, so 1.25 leaves all of them whole.
    return 1.25F * density * near * near * std::min(5.0F * (1.0F - distance / until), 1.0F);
}

float Thinning::growth(const Plant& plant, float distance) const {
    const float most = limit(distance);
    const float rank = static_cast<float>(plant.rank() >> 8U) * 0x1p-24F;
    return rank < most ? std::min(5.0F * (1.0F - rank / most), 1.0F) : 0.0F;
}

}  // namespace populace
