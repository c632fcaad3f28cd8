#include "samples/nature/chance.h"

namespace populace::samples::nature {
namespace {

std::uint32_t scramble(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
}

}  // namespace

float Dice::operator()(float low, float high) {
    state_ += 0x9E3779B9U;
    return glm::mix(low, high, static_cast<float>(scramble(state_) >> 8U) * 0x1p-24F);
}

glm::vec3 Dice::direction() {
    const float y = (*this)(-1.0F, 1.0F);
    return heading((*this)(0.0F, full_turn)) * std::sqrt(1.0F - y * y) + up * y;
}

float noise(glm::vec2 point, std::uint32_t seed, glm::ivec2 period) {
    const glm::vec2 corner = glm::floor(point);
    const glm::vec2 f = point - corner;
    const auto ramp = [&](float x, float y) {
        const glm::uvec2 cell(glm::mod(corner + glm::vec2(x, y), glm::vec2(period)));
        const std::uint32_t bits = scramble(cell.x + scramble(cell.y + seed * 0x9E3779B9U));
        const glm::vec2 gradient = glm::vec2(bits & 0xFFFFU, bits >> 16U) / 32767.5F - 1.0F;
        return glm::dot(gradient, f - glm::vec2(x, y));
    };
    const glm::vec2 ease = f * f * f * (f * (f * 6.0F - 15.0F) + 10.0F);
    return 1.8F * glm::mix(glm::mix(ramp(0, 0), ramp(1, 0), ease.x),
                           glm::mix(ramp(0, 1), ramp(1, 1), ease.x), ease.y);
}

float layered_noise(glm::vec2 point, std::uint32_t seed, int layers) {
    const glm::mat2 turn_and_double(1.6F, 1.2F, -1.2F, 1.6F);
    float sum = 0.0F;
    float strength = 1.0F;
    for (int layer = 0; layer < layers; ++layer) {
        point = turn_and_double * point + 0.37F;
        sum += strength * noise(0.5F * point, seed + layer);
        strength *= 0.5F;
    }
    return sum;
}

}  // namespace populace::samples::nature
