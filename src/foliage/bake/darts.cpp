#include "foliage/bake/darts.h"

#include <array>
#include <cmath>
#include <utility>

#include "foliage/bake/hashing.h"
#include "foliage/even_sort.h"

namespace populace::foliage {
namespace {

/// A triangle as seen along axis `W`, over a grid in axes `U` and `V`. It tests points without a
/// branch, since no guess at the answer would be a good one, and lands its hits in batches.
template <int U, int V, int W>
class DartTarget {
public:
    DartTarget(const Triangle& triangle, const glm::dvec3& normal, double side, const Extent& box,
               std::vector<Dart>& out)
        : a_(triangle.a[U], triangle.a[V]),
          depth_(triangle.a[W]),
          normal_(normal),
          side_(side),
          box_(box),
          out_(out) {
        const glm::dvec3 ab = triangle.b - triangle.a;
        const glm::dvec3 ac = triangle.c - triangle.a;
        const double inverse = 1.0 / (ab[U] * ac[V] - ab[V] * ac[U]);
        to_b_ = glm::dvec2(ac[V], -ac[U]) * inverse;
        to_c_ = glm::dvec2(-ab[V], ab[U]) * inverse;
        rise_ = to_b_ * ab[W] + to_c_ * ac[W];
    }

    /// Tries every square from `first` to `last`. Each has two darts, and `extra` 65,536ths more.
    void cover(std::uint64_t seed, const glm::i64vec2& first, const glm::i64vec2& last,
               std::int32_t extra) {
        const double side = side_;
        const glm::dvec2 a = a_;
        const glm::dvec2 to_b = to_b_;
        const glm::dvec2 to_c = to_c_;
        std::size_t count = 0;
        for (std::int64_t u = first.x, v = first.y; v <= last.y;) {
            const glm::dvec2 corner = glm::dvec2(u, v) * side - a;
            const auto attempt = [&](std::uint32_t bits, std::uint64_t name) {
                const glm::dvec2 at =
                    corner + side * 0x1p-16 * glm::dvec2(glm::ivec2(bits & 0xFFFFU, bits >> 16U));
                const double b = glm::dot(at, to_b);
                const double c = glm::dot(at, to_c);
                hits_[count] = {at.x, at.y, name};
                count += std::min(std::min(b, c), 1.0 - b - c) >= 0.0 ? 1 : 0;
            };
            std::uint64_t hash = hash_at(seed, u, v);
            attempt(static_cast<std::uint32_t>(hash), hash);
            attempt(static_cast<std::uint32_t>(hash >> 32U), ~hash);
            for (auto left = extra - static_cast<std::int32_t>(hash * 0x9E3779B97F4A7C15U >> 48U);
                 left > 0; left -= 65536) {
                hash = Random::mix(hash + 1);
                attempt(static_cast<std::uint32_t>(hash), hash);
            }
            if (count > batch) land(std::exchange(count, 0));
            v += u == last.x ? 1 : 0;
            u = u == last.x ? first.x : u + 1;
        }
        land(count);
    }

private:
    struct Hit {
        double u;  ///< From the triangle's first corner.
        double v;
        std::uint64_t name;
    };

    static constexpr std::size_t batch = 56;

    void land(std::size_t count) {
        for (const Hit& hit : std::span(hits_).first(count)) {
            const double u = rounded((a_.x + hit.u) * steps_per_metre);
            const double v = rounded((a_.y + hit.v) * steps_per_metre);
            const glm::dvec2 kept = glm::dvec2(u, v) * Plant::step;
            const double w = rounded((depth_ + glm::dot(kept - a_, rise_)) * steps_per_metre);
            const double depth = w * Plant::step;
            if (kept.x < box_.min[U] || kept.x > box_.max[U] || kept.y < box_.min[V] ||
                kept.y > box_.max[V] || depth < box_.min[W] || depth > box_.max[W])
                continue;
            const Steps root = W == 1 ? Steps(u, w, v) : W == 0 ? Steps(w, v, u) : Steps(u, v, w);
            out_.emplace_back(root, Random::mix(hit.name), normal_);
        }
    }

    glm::dvec2 a_;
    double depth_;
    glm::vec3 normal_;
    double side_;
    const Extent& box_;
    std::vector<Dart>& out_;
    glm::dvec2 to_b_;  ///< From a point to the weight of that corner.
    glm::dvec2 to_c_;
    glm::dvec2 rise_;
    std::array<Hit, batch + 9> hits_;  ///< A square has at most nine darts.
};

}  // namespace

DartPattern::DartPattern(std::uint64_t seed, double rate, double cover)
    : seed_(seed),
      side_(std::sqrt(2.0 / std::max(rate, 1e-18))),
      per_metre_(1.0 / side_),
      crowding_(1.75 * cover / (1.0 + 2.3 * cover)) {}

template <int U, int V, int W>
void DartPattern::throw_along(const Triangle& triangle, const glm::dvec3& normal, const Extent& box,
                              std::vector<Dart>& out) const {
    const auto span = [&](int axis) {
        const double a = triangle.a[axis];
        const double b = triangle.b[axis];
        const double c = triangle.c[axis];
        return glm::i64vec2(
            floored(std::max(std::min(a, std::min(b, c)), box.min[axis] - Plant::step) *
                    per_metre_),
            floored(std::min(std::max(a, std::max(b, c)), box.max[axis] + Plant::step) *
                    per_metre_));
    };
    const glm::i64vec2 u = span(U);
    const glm::i64vec2 v = span(V);
    if (u.x > u.y) return;
    // The fuller squares of a slope spread their darts less evenly, so more are lost. `crowding_`
    // is fitted to make up for that.
    const double count = 2.0 / std::abs(normal[W]);
    const double part = count - static_cast<int>(count);
    const double evenness = (count - part + part * part) * (0.25 * normal[W] * normal[W]);
    const auto extra =
        static_cast<std::int32_t>(65536 * (count * (1.0 + crowding_ * (0.5 - evenness)) - 2.0));
    DartTarget<U, V, W>(triangle, normal, side_, box, out)
        .cover(seed_ + W, {u.x, v.x}, {u.y, v.y}, extra);
}

[[gnu::flatten]] void DartPattern::throw_at(const Triangle& triangle, const glm::dvec3& normal,
                                            const Extent& box, std::vector<Dart>& out) const {
    if (std::abs(normal.y) >= 0.3) return throw_along<0, 2, 1>(triangle, normal, box, out);
    if (std::abs(normal.x) > std::abs(normal.z))
        return throw_along<2, 1, 0>(triangle, normal, box, out);
    throw_along<0, 1, 2>(triangle, normal, box, out);
}

void sort_by_turn(std::vector<Dart>& darts) {
    even_sort<Dart>(darts, 64, [](const Dart& dart) { return dart.hash; });
}

}  // namespace populace::foliage
