#include "foliage/level_kernels.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "foliage/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "foliage/level_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/highway.h>

#include "foliage/rank_vector.h"

HWY_BEFORE_NAMESPACE();
namespace populace::foliage::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

const hn::CappedTag<float, 16> floats;
const hn::Rebind<std::int32_t, decltype(floats)> whole;
const hn::Rebind<std::uint32_t, decltype(floats)> words;
using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;

HWY_INLINE Floats to_floats(Words small) {
    return hn::ConvertTo(floats, hn::BitCast(whole, small));
}

/// `Plant::rank`, from 0 to 1.
HWY_INLINE Floats rank_of(Words x_and_y, Words z_and_size) {
    return to_floats(hn::ShiftRight<8>(ranks_of(x_and_y, z_and_size))) * hn::Set(floats, 0x1p-24F);
}

/// `Thinning::limit`, except that it is negative where that is zero.
HWY_INLINE Floats limit_at(const Thinning& thinning, Floats distance) {
    const Floats one = hn::Set(floats, 1.0F);
    const Floats from = hn::Set(floats, thinning.from);
    const Floats share = hn::IfThenElse(distance > from, from / distance, one);
    const Floats left = hn::Set(floats, 5.0F) * (one - distance / hn::Set(floats, thinning.until));
    return hn::Set(floats, 1.25F * thinning.density) * share * share * hn::Min(left, one);
}

// Nothing is fused, so that it agrees with the scalar code to the last bit.
void choose_levels_kernel(const LevelRules& given, const glm::vec3& corner,
                          std::span<const Plant> plants, std::size_t count,
                          std::uint8_t* verdicts) {
    const LevelRules rules = given;
    const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
    const Words half = hn::Set(words, 0xFFFF);
    const Floats step = hn::Set(floats, static_cast<float>(Plant::step));
    const std::size_t width = hn::Lanes(floats);
    std::array<std::uint32_t, 3 * 16> tail;
    for (std::size_t i = 0; i < count; i += width) {
        const auto* records = reinterpret_cast<const std::uint32_t*>(&plants[i]);
        if (i + width > plants.size()) {
            tail = {};
            std::memcpy(tail.data(), records, (plants.size() - i) * sizeof(Plant));
            records = tail.data();
        }
        Words xy, zs, looks;
        hn::LoadInterleaved3(words, records, xy, zs, looks);
        const Floats x =
            hn::Set(floats, corner.x) + to_floats(xy & half) * step - hn::Set(floats, rules.eye.x);
        const Floats y = hn::Set(floats, corner.y) + to_floats(hn::ShiftRight<16>(xy)) * step -
                         hn::Set(floats, rules.eye.y);
        const Floats z =
            hn::Set(floats, corner.z) + to_floats(zs & half) * step - hn::Set(floats, rules.eye.z);
        const Floats distance = hn::Sqrt(x * x + y * y + z * z);
        const Floats scale = hn::BitCast(
            floats, hn::ShiftLeft<12>(hn::ShiftRight<16>(zs) + hn::Set(words, size_bias)));
        const Floats pixel = hn::Max(distance * hn::Set(floats, rules.pixel_angle),
                                     hn::Set(floats, rules.shadow_texel));
        Floats level = hn::Zero(floats);
        for (const float from : rules.coarser)
            level +=
                hn::IfThenElseZero(pixel >= hn::Set(floats, from) * scale, hn::Set(floats, 1.0F));
        const auto shown = rank_of(xy, zs) < limit_at(rules.thinning, distance);
        level = hn::IfThenElse(shown, level, hn::Set(floats, max_levels));
        hn::StoreU(hn::DemoteTo(bytes, hn::ConvertTo(whole, level)), bytes, verdicts + i);
    }
}

std::uint32_t count_level_kernel(std::span<const std::uint8_t> verdicts, std::uint8_t level) {
    const hn::CappedTag<std::uint8_t, verdict_slack> d;
    std::size_t count = 0;
    for (std::size_t i = 0; i < verdicts.size(); i += hn::Lanes(d)) {
        const auto real = hn::FirstN(d, std::min(verdicts.size() - i, hn::Lanes(d)));
        count += hn::CountTrue(d, hn::And(real, hn::LoadU(d, &verdicts[i]) == hn::Set(d, level)));
    }
    return static_cast<std::uint32_t>(count);
}

}  // namespace
}  // namespace populace::foliage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::foliage {

HWY_EXPORT(choose_levels_kernel);
HWY_EXPORT(count_level_kernel);

void choose_levels(const LevelRules& rules, const glm::vec3& corner, std::span<const Plant> plants,
                   std::size_t count, std::uint8_t* verdicts) {
    HWY_DYNAMIC_DISPATCH(choose_levels_kernel)(rules, corner, plants, count, verdicts);
}

std::uint32_t count_level(std::span<const std::uint8_t> verdicts, std::uint8_t level) {
    return HWY_DYNAMIC_DISPATCH(count_level_kernel)(verdicts, level);
}

}  // namespace populace::foliage
#endif
