#include "crowd/attire.h"

#include <algorithm>
#include <map>
#include <utility>

#include "crowd/wearing.h"

namespace populace {
namespace {

std::vector<Patch> patches_of(const Character& who, const Wardrobe& wardrobe) {
    std::vector<Patch> patches;
    for (std::uint32_t p = 0; p < who.parts.size(); ++p) {
        const Part& part = who.parts[p];
        std::uint32_t place = part.body != none ? 0 : none;
        if (part.garment != none) place = 1 + wardrobe.garments[part.garment].slot;
        for (auto first = part.surfaces.begin(); first != part.surfaces.end();) {
            const auto end = std::find_if(first, part.surfaces.end(), [&](const Surface& other) {
                return other.covered_by != first->covered_by;
            });
            patches.push_back(
                {p, place, place == none, {&*first, static_cast<std::size_t>(end - first)}});
            first = end;
        }
    }
    return patches;
}

/// In each place, the body or garment with the most patches.
std::size_t most_at_once(const Character& who, std::span<const Patch> patches) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> of_item;
    std::map<std::uint32_t, std::size_t> in_place;
    for (const Patch& patch : patches) {
        const Part& part = who.parts[patch.part];
        const std::size_t count = ++of_item[{part.body, part.garment}];
        in_place[patch.place] = std::max(in_place[patch.place], count);
    }
    std::size_t total = 0;
    for (const auto& [place, count] : in_place) total += count;
    return total;
}

}  // namespace

Attire::Attire(const BakedCrowd& baked, std::size_t capacity, std::vector<Outfit> first_outfits)
    : baked_(&baked),
      first_outfits_(std::move(first_outfits)),
      places_(1 + baked.wardrobe.slots.size()),
      choices_(capacity * places_),
      styles_(choices_.size()),
      covering_(places_) {
    for (const Character& who : baked.characters) {
        const std::vector<Patch>& own = patches_.emplace_back(patches_of(who, baked.wardrobe));
        most_shown_ = std::max(most_shown_, most_at_once(who, own));
        words_ = std::max(words_, (who.parts.size() + 63) / 64);
        uncommon_.push_back(std::count_if(own.begin(), own.end(),
                                          [](const Patch& patch) { return !patch.common; }));
    }
    shown_.resize(capacity * (1 + most_shown_));
    hidden_parts_.resize(capacity * words_);
}

void Attire::reset(std::uint32_t slot, std::uint32_t character) {
    std::fill_n(&hidden_parts_[slot * words_], words_, 0);
    dress(slot, character, first_outfits_[character]);
}

void Attire::dress(std::uint32_t slot, std::uint32_t character, const Outfit& outfit) {
    for (std::size_t place = 0; place <= outfit.slots.size(); ++place) {
        const Choice& choice = place == 0 ? outfit.body : outfit.slots[place - 1];
        choices_[slot * places_ + place] = choice;
        styles_[slot * places_ + place] = choice.index == none ? 0 : style_of(choice);
    }
    refresh(slot, character);
}

void Attire::hide(std::uint32_t slot, std::uint32_t character, std::uint32_t part, bool hidden) {
    std::uint64_t& word = hidden_parts_[slot * words_ + part / 64];
    const std::uint64_t bit = std::uint64_t{1} << (part % 64);
    word = hidden ? word | bit : word & ~bit;
    refresh(slot, character);
}

void Attire::get(std::uint32_t slot, Outfit& out) const {
    const Choice* own = &choices_[slot * places_];
    out.body = own[0];
    out.slots.assign(own + 1, own + places_);
}

void Attire::refresh(std::uint32_t slot, std::uint32_t character) {
    const std::span<const Choice> own(&choices_[slot * places_], places_);
    const Wearing wearing{baked_->wardrobe, own[0], own.subspan(1)};
    const std::vector<Part>& parts = baked_->characters[character].parts;
    const std::uint64_t* hidden = &hidden_parts_[slot * words_];
    const auto is_hidden = [hidden](std::uint32_t p) {
        return (hidden[p / 64] >> (p % 64) & 1U) != 0;
    };
    std::copy(own.begin(), own.end(), covering_.begin());
    for (const Patch& patch : patches_[character]) {
        const Part& part = parts[patch.part];
        if (is_hidden(patch.part) && part.garment != none && wearing.choice_for(part) != nullptr)
            covering_[patch.place] = {};
    }
    const Wearing covering{baked_->wardrobe, own[0], std::span(covering_).subspan(1)};
    std::uint32_t* shown = &shown_[slot * (1 + most_shown_)];
    shown[0] = 0;
    for (std::uint32_t p = 0; p < patches_[character].size(); ++p) {
        Patch& patch = patches_[character][p];
        if (!is_hidden(patch.part) && wearing.choice_for(parts[patch.part]) != nullptr &&
            !covering.covers(patch.surfaces[0])) {
            shown[++shown[0]] = p;
        } else if (std::exchange(patch.common, false)) {
            ++uncommon_[character];
        }
    }
}

}  // namespace populace
