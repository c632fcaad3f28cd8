#include "core/pose.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/pose.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

// Nothing is fused or estimated, so that every instruction set gives the same bits.
HWY_BEFORE_NAMESPACE();
namespace populace::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using V = hn::Vec<Floats>;
constexpr Floats d;

struct Quad {
    V x, y, z, w;
};

HWY_INLINE Quad load(const glm::vec4* from) {
    Quad q;
    hn::LoadInterleaved4(d, &from->x, q.x, q.y, q.z, q.w);
    return q;
}

HWY_INLINE V dot(const Quad& a, const Quad& b) {
    return a.w * b.w + a.z * b.z + a.y * b.y + a.x * b.x;
}

HWY_INLINE Quad unit(const Quad& q) {
    const V scale = hn::Set(d, 1.0F) / hn::Sqrt(hn::Max(dot(q, q), hn::Set(d, 1e-30F)));
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

template <class Mask>
HWY_INLINE Quad choose(Mask mask, const Quad& a, const Quad& b) {
    return {hn::IfThenElse(mask, a.x, b.x), hn::IfThenElse(mask, a.y, b.y),
            hn::IfThenElse(mask, a.z, b.z), hn::IfThenElse(mask, a.w, b.w)};
}

/// sin(t a) / sin(a), as a series in cos(a) - 1 (Eberly 2011).
HWY_INLINE V arc_weight(V t, V cosine_less_one) {
    V term = t;
    V sum = t;
    for (int n = 1; n <= 7; ++n) {
        const auto i = static_cast<float>(n);
        const V ratio = (t * t - hn::Set(d, i * i)) * hn::Set(d, 1.0F / (i * (2 * i + 1)));
        term = term * ratio * cosine_less_one;
        sum = sum + term;
    }
    return sum;
}

/// Works on the half of the arc that holds `t`, where seven terms reach float precision. It needs
/// no trigonometry, which GPUs do coarsely, so shaders/playback.glsl can do the very same.
HWY_INLINE Quad slerp(const Quad& from, const Quad& to, V t) {
    const V one = hn::Set(d, 1.0F);
    const Quad middle = unit({from.x + to.x, from.y + to.y, from.z + to.z, from.w + to.w});
    const auto early = t < hn::Set(d, 0.5F);
    const Quad end = choose(early, from, to);
    const V toward_middle = hn::IfThenElse(early, t + t, (one - t) + (one - t));
    const V cosine_less_one = dot(end, middle) - one;
    const V a = arc_weight(one - toward_middle, cosine_less_one);
    const V b = arc_weight(toward_middle, cosine_less_one);
    return {b * middle.x + a * end.x, b * middle.y + a * end.y, b * middle.z + a * end.z,
            b * middle.w + a * end.w};
}

void slerp_all(glm::vec4* rotations, const glm::vec4* targets, const float* fractions,
               std::size_t count) {
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Quad q =
            slerp(unit(load(rotations + i)), unit(load(targets + i)), hn::LoadU(d, fractions + i));
        hn::StoreInterleaved4(q.x, q.y, q.z, q.w, d, &rotations[i].x);
    }
}

void local_matrices(const glm::vec4* translations, const glm::vec4* rotations,
                    const glm::vec4* scales, std::size_t count, Affine* out) {
    const V one = hn::Set(d, 1.0F);
    std::array<std::array<glm::vec4, 16>, 3> rows;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Quad t = load(translations + i);
        const Quad q = load(rotations + i);
        const Quad s = load(scales + i);
        const V x2 = q.x + q.x;
        const V y2 = q.y + q.y;
        const V z2 = q.z + q.z;
        hn::StoreInterleaved4((one - q.y * y2 - q.z * z2) * s.x, (q.x * y2 - q.w * z2) * s.y,
                              (q.x * z2 + q.w * y2) * s.z, t.x, d, &rows[0][0].x);
        hn::StoreInterleaved4((q.x * y2 + q.w * z2) * s.x, (one - q.x * x2 - q.z * z2) * s.y,
                              (q.y * z2 - q.w * x2) * s.z, t.y, d, &rows[1][0].x);
        hn::StoreInterleaved4((q.x * z2 - q.w * y2) * s.x, (q.y * z2 + q.w * x2) * s.y,
                              (one - q.x * x2 - q.y * y2) * s.z, t.z, d, &rows[2][0].x);
        for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
            out[i + lane].rows = {rows[0][lane], rows[1][lane], rows[2][lane]};
        }
    }
}

}  // namespace
}  // namespace populace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace {

HWY_EXPORT(slerp_all);
HWY_EXPORT(local_matrices);

Pose::Pose(std::size_t capacity)
    : translations_(padded(capacity), glm::vec4(0.0F)),
      rotations_(padded(capacity), {0.0F, 0.0F, 0.0F, 1.0F}),
      scales_(padded(capacity), glm::vec4(1.0F)),
      targets_(rotations_),
      fractions_(padded(capacity)) {}

void Pose::finish_rotations(std::size_t joints) {
    HWY_DYNAMIC_DISPATCH(slerp_all)(rotations_.data(), targets_.data(), fractions_.data(), joints);
}

void Pose::blend(const Pose& other, std::size_t joints, float fraction) {
    for (std::size_t j = 0; j < joints; ++j) {
        translations_[j] += (other.translations_[j] - translations_[j]) * fraction;
        scales_[j] += (other.scales_[j] - scales_[j]) * fraction;
        const glm::vec4& target = other.rotations_[j];
        targets_[j] = glm::dot(rotations_[j], target) < 0.0F ? -target : target;
        fractions_[j] = fraction;
    }
    finish_rotations(joints);
}

void Pose::to_world(std::span<const std::uint32_t> parents, std::span<Affine> world) const {
    const auto kernel = HWY_DYNAMIC_DISPATCH(local_matrices);
    kernel(translations_.data(), rotations_.data(), scales_.data(), parents.size(), world.data());
    for (std::size_t j = 0; j < parents.size(); ++j) {
        if (parents[j] != none) world[j] = world[parents[j]] * world[j];
    }
}

}  // namespace populace
#endif
