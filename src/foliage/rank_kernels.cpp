#include "foliage/rank_kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "foliage/rank_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/highway.h>

#include "foliage/rank_vector.h"

HWY_BEFORE_NAMESPACE();
namespace populace::foliage::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void ranks_kernel(std::span<const Plant> plants, std::uint32_t* ranks) {
    const hn::CappedTag<std::uint32_t, 16> words;
    const std::size_t width = hn::Lanes(words);
    std::size_t i = 0;
    for (; i < plants.size() && plants.size() >= width; i += width) {
        i = std::min(i, plants.size() - width);
        hn::Vec<decltype(words)> xy, zs, looks;
        hn::LoadInterleaved3(words, reinterpret_cast<const std::uint32_t*>(&plants[i]), xy, zs,
                             looks);
        hn::StoreU(ranks_of(xy, zs), words, ranks + i);
    }
    for (; i < plants.size(); ++i) ranks[i] = plants[i].rank();
}

}  // namespace
}  // namespace populace::foliage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::foliage {

HWY_EXPORT(ranks_kernel);

void list_ranks(std::span<const Plant> plants, std::uint32_t* ranks) {
    HWY_DYNAMIC_DISPATCH(ranks_kernel)(plants, ranks);
}

}  // namespace populace::foliage
#endif
