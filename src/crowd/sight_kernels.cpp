#include "crowd/sight_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/sight_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace populace::sighting::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Nothing is fused, so that every instruction set chooses the same levels.
void survey_kernel(std::span<const Frustum> frusta, const glm::vec3& eye, Block& block) {
    const hn::CappedTag<float, 16> d;
    const hn::RebindToSigned<decltype(d)> di;
    for (std::size_t i = 0; i < block_size; i += hn::Lanes(d)) {
        const auto x = hn::Load(d, &block.x[i]), y = hn::Load(d, &block.y[i]),
                   z = hn::Load(d, &block.z[i]);
        const auto radius = hn::Load(d, &block.radius[i]);
        auto views = hn::Zero(di);
        for (std::size_t v = 0; v < frusta.size(); ++v) {
            auto depth = radius;
            for (const glm::vec4& plane : frusta[v].planes()) {
                depth = hn::Min(depth, x * hn::Set(d, plane.x) + y * hn::Set(d, plane.y) +
                                           z * hn::Set(d, plane.z) + hn::Set(d, plane.w));
            }
            const auto touches = hn::RebindMask(di, depth >= hn::Neg(radius));
            const auto inside = hn::RebindMask(di, depth >= radius);
            views = views | hn::IfThenElseZero(touches, hn::Set(di, 1 << v)) |
                    hn::IfThenElseZero(inside, hn::Set(di, 256 << v));
        }
        hn::Store(views, di, &block.views[i]);
        const auto dx = x - hn::Set(d, eye.x), dy = y - hn::Set(d, eye.y),
                   dz = z - hn::Set(d, eye.z);
        hn::Store(hn::Sqrt(dx * dx + dy * dy + dz * dz), d, &block.distance[i]);
    }
}

}  // namespace
}  // namespace populace::sighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::sighting {

HWY_EXPORT(survey_kernel);

void survey(std::span<const Frustum> frusta, const glm::vec3& eye, Block& block) {
    HWY_DYNAMIC_DISPATCH(survey_kernel)(frusta, eye, block);
}

}  // namespace populace::sighting
#endif
