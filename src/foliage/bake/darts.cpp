#include "foliage/bake/darts.h"

#include <cmath>

#include "foliage/bake/hashing.h"
#include "foliage/even_sort.h"

namespace populace::foliage {
namespace {

constexpr double darts_a_square = 2.0;

}  // namespace

DartPattern::DartPattern(std::uint64_t seed, double rate)
    : seed_(seed),
      side_(std::sqrt(darts_a_square / std::max(rate, 1e-18))),
      per_metre_(1.0 / side_) {}

/// Projects along axis `W`, onto the grid of axes `U` and `V`.
template <int U, int V, int W>
void DartPattern::throw_along(const Triangle& triangle, const glm::dvec3& normal, const Extent& box,
                              std::vector<Dart>& out) const {
    const Extent bounds = triangle.bounds();
    const auto square = [this](double metres) { return floored(metres * per_metre_); };
    const std::int64_t first_u = square(std::max(bounds.min[U], box.min[U] - Plant::step));
    const std::int64_t last_u = square(std::min(bounds.max[U], box.max[U] + Plant::step));
    const std::int64_t first_v = square(std::max(bounds.min[V], box.min[V] - Plant::step));
    const std::int64_t last_v = square(std::min(bounds.max[V], box.max[V] + Plant::step));

    const glm::dvec3& a = triangle.a;
    const glm::dvec3 ab = triangle.b - a;
    const glm::dvec3 ac = triangle.c - a;
    const double inverse = 1.0 / (ab[U] * ac[V] - ab[V] * ac[U]);
    const glm::dvec2 to_b = glm::dvec2(ac[V], -ac[U]) * inverse;
    const glm::dvec2 to_c = glm::dvec2(-ab[V], ab[U]) * inverse;
    const glm::dvec2 rise = to_b * ab[W] + to_c * ac[W];
    // In 65,536ths of a dart: the last of a square is there by chance.
    const auto count =
        static_cast<std::int32_t>(65536 * darts_a_square / std::abs(normal[W]) + 0.5);
    const double grain = side_ * 0x1p-24;

    for (std::int64_t v = first_v; v <= last_v; ++v) {
        for (std::int64_t u = first_u; u <= last_u; ++u) {
            const glm::dvec2 corner = glm::dvec2(u, v) * side_ - glm::dvec2(a[U], a[V]);
            std::uint64_t seed = seed_ + W;
            for (std::int32_t left = count; left > 0; left -= 65536, seed += 0x9E3779B97F4A7C15U) {
                const std::uint64_t hash = hash_at(seed, u, v);
                const glm::dvec2 at =
                    corner + grain * glm::dvec2(static_cast<std::int32_t>(hash >> 40U),
                                                static_cast<std::int32_t>(hash >> 16U & 0xFFFFFFU));
                const double b = glm::dot(at, to_b);
                const double c = glm::dot(at, to_c);
                const double chance = left - 1 - static_cast<std::int32_t>(hash & 0xFFFFU);
                if (std::min(std::min(b, c), std::min(1.0 - b - c, chance)) < 0.0) continue;
                Steps root;
                root[U] = floored((a[U] + at.x) * steps_per_metre + 0.5);
                root[V] = floored((a[V] + at.y) * steps_per_metre + 0.5);
                const glm::dvec2 kept =
                    glm::dvec2(root[U], root[V]) * Plant::step - glm::dvec2(a[U], a[V]);
                root[W] = floored((a[W] + glm::dot(kept, rise)) * steps_per_metre + 0.5);
                if (box.holds(to_metres(root))) out.push_back({root, Random::mix(hash), normal});
            }
        }
    }
}

void DartPattern::throw_at(const Triangle& triangle, const glm::dvec3& normal, const Extent& box,
                           std::vector<Dart>& out) const {
    if (std::abs(normal.y) >= 0.3) return throw_along<0, 2, 1>(triangle, normal, box, out);
    if (std::abs(normal.x) > std::abs(normal.z))
        return throw_along<2, 1, 0>(triangle, normal, box, out);
    throw_along<0, 1, 2>(triangle, normal, box, out);
}

void sort_by_turn(std::vector<Dart>& darts) {
    even_sort<Dart>(darts, 64, [](const Dart& dart) { return dart.hash; });
}

}  // namespace populace::foliage
