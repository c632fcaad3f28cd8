#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "populace/wardrobe.h"

namespace populace {

inline constexpr std::size_t most_slots = 4096;
inline constexpr std::size_t most_variants = 256;

struct WardrobeItem {
    enum Kind { whole, body, slot, garment } kind = whole;
    std::uint32_t index = 0;
};

/// `validate`, which on failure leaves `at` on the item at fault.
[[nodiscard]] Result<void> find_fault(const Wardrobe& wardrobe, WardrobeItem& at);

/// Checks an index that the item named `user` holds.
[[nodiscard]] Result<void> check_reference(std::uint32_t index, std::size_t count,
                                           std::string_view kind, std::string_view user);
[[nodiscard]] Result<void> check_garment(const Wardrobe& wardrobe, const Garment& garment);

[[nodiscard]] inline bool fits(const Garment& garment, std::uint32_t body) {
    return garment.fits.empty() ||
           std::find(garment.fits.begin(), garment.fits.end(), body) != garment.fits.end();
}

/// Whether every further slot that `garment` fills is empty in `outfit`.
[[nodiscard]] inline bool has_room(const Garment& garment, const Outfit& outfit) {
    return std::all_of(garment.fills.begin(), garment.fills.end(),
                       [&](std::uint32_t slot) { return outfit.slots[slot].index == none; });
}

}  // namespace populace
