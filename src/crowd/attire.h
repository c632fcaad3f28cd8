#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "populace/baked_crowd.h"

namespace populace {

/// Surfaces of one part that every member shows or hides together.
struct Patch {
    std::uint32_t part = 0;
    std::uint32_t place = none;  ///< Whose style it takes: 0 is the body's, then each slot's.
    bool common = false;         ///< It has no style, and no member has ever hidden it.
    std::span<const Surface> surfaces;
};

/// What each member of a crowd wears and shows, by its slot in the roster.
class Attire {
public:
    /// `first_outfits` has one for each character.
    Attire(const BakedCrowd& baked, std::size_t capacity, std::vector<Outfit> first_outfits);

    /// For a new member: its character's first outfit, and no part hidden.
    void reset(std::uint32_t slot, std::uint32_t character);
    void dress(std::uint32_t slot, std::uint32_t character, const Outfit& outfit);
    void hide(std::uint32_t slot, std::uint32_t character, std::uint32_t part, bool hidden);
    void get(std::uint32_t slot, Outfit& out) const;

    [[nodiscard]] std::span<const Patch> patches(std::size_t character) const {
        return patches_[character];
    }

    /// The patches of the member's character that it shows.
    [[nodiscard]] std::span<const std::uint32_t> shown(std::uint32_t slot) const {
        const std::uint32_t* list = &shown_[slot * (1 + most_shown_)];
        return {list + 1, list[0]};
    }

    [[nodiscard]] bool all_common(std::size_t character) const { return uncommon_[character] == 0; }

    /// As in `DrawEntry::style`, for each place.
    [[nodiscard]] std::span<const std::uint32_t> styles(std::uint32_t slot) const {
        return {&styles_[slot * places_], places_};
    }

    /// No member ever shows more patches than this.
    [[nodiscard]] std::size_t most_shown() const { return most_shown_; }

private:
    void refresh(std::uint32_t slot, std::uint32_t character);

    const BakedCrowd* baked_;
    std::vector<Outfit> first_outfits_;
    std::vector<std::vector<Patch>> patches_;
    std::size_t most_shown_ = 0;
    std::size_t words_ = 0;
    std::size_t places_;
    std::vector<std::size_t> uncommon_;  ///< How many patches, for each character.
    std::vector<std::uint32_t> shown_;   ///< For each slot a count, and room for `most_shown_`.
    std::vector<std::uint64_t> hidden_parts_;
    std::vector<Choice> choices_;
    std::vector<std::uint32_t> styles_;
    std::vector<Choice> covering_;  ///< One member's choices, less the garments that it hides.
};

}  // namespace populace
