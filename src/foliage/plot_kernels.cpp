#include "foliage/plot_kernels.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "foliage/plot_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace populace::foliage::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Nothing is fused, so that it agrees with `PlotFrame::holds` to the last bit.
void flag_held_kernel(const PlotFrame& given, std::span<const Plant> plants, std::uint8_t* flags) {
    const PlotFrame frame = given;
    std::size_t i = 0;
#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<std::int32_t, decltype(d)> words;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    const auto half = hn::Set(words, 0xFFFF);
    const std::size_t width = hn::Lanes(d);
    // Flags are only ever set, so the last vector may go over some again.
    for (; i < plants.size() && plants.size() >= width; i += width) {
        i = std::min(i, plants.size() - width);
        hn::Vec<decltype(words)> xy, zs, looks;
        hn::LoadInterleaved3(words, reinterpret_cast<const std::int32_t*>(&plants[i]), xy, zs,
                             looks);
        const auto x = hn::PromoteTo(d, xy & half), z = hn::PromoteTo(d, zs & half);
        const auto u = hn::Set(d, frame.base.x) + hn::Set(d, frame.along_x.x) * x +
                       hn::Set(d, frame.along_z.x) * z;
        const auto v = hn::Set(d, frame.base.y) + hn::Set(d, frame.along_x.y) * x +
                       hn::Set(d, frame.along_z.y) * z;
        const auto inside =
            hn::And(hn::Min(u, v) >= hn::Zero(d),
                    hn::And(u < hn::Set(d, frame.size.x), v < hn::Set(d, frame.size.y)));
        const auto y = hn::ShiftRight<16>(xy) & half;
        const auto beyond = hn::Or(y<hn::Set(words, frame.low), y> hn::Set(words, frame.high));
        // As bits, masks of unlike lanes combine sooner than by narrowing.
        std::array<std::uint8_t, 8> held{}, barred{};
        hn::StoreMaskBits(d, inside, held.data());
        hn::StoreMaskBits(words, beyond, barred.data());
        held[0] &= ~barred[0];
        hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(bytes, held.data()), hn::Set(bytes, 1),
                                  hn::LoadU(bytes, flags + i)),
                   bytes, flags + i);
    }
#endif
    for (; i < plants.size(); ++i) flags[i] |= frame.holds(plants[i]) ? 1 : 0;
}

}  // namespace
}  // namespace populace::foliage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::foliage {

HWY_EXPORT(flag_held_kernel);

void flag_held(const PlotFrame& frame, std::span<const Plant> plants, std::uint8_t* flags) {
    HWY_DYNAMIC_DISPATCH(flag_held_kernel)(frame, plants, flags);
}

}  // namespace populace::foliage
#endif
