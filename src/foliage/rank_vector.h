// Highway compiles this once for each instruction set, so its guard is a toggle.
#if defined(POPULACE_RANK_VECTOR_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPULACE_RANK_VECTOR_H
#undef POPULACE_RANK_VECTOR_H
#else
#define POPULACE_RANK_VECTOR_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace populace::foliage::HWY_NAMESPACE {

/// `Plant::rank`, from the first two words of each plant.
template <class Words>
HWY_INLINE Words ranks_of(Words x_and_y, Words z_and_size) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::DFromV<Words> d;
    Words h = (x_and_y & hn::Set(d, 0xFFFFU)) | hn::ShiftLeft<16>(z_and_size);
    h = h + hn::Set(d, 0x9E3779B9U);
    h = (h ^ hn::ShiftRight<16>(h)) * hn::Set(d, 0x7FEB352DU);
    h = (h ^ hn::ShiftRight<15>(h)) * hn::Set(d, 0x846CA68BU);
    return h ^ hn::ShiftRight<16>(h);
}

}  // namespace populace::foliage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
