#include "core/outfit_draw.h"

#include <algorithm>
#include <utility>

#include "core/names.h"
#include "core/sort_unique.h"
#include "core/wardrobe_rules.h"

namespace populace {
namespace {

Chances chances_of(const std::vector<Variant>& variants) {
    Chances chances;
    for (std::uint32_t v = 0; v < variants.size(); ++v) chances.add(v, variants[v].weight);
    if (variants.empty()) chances.add(0, 1);
    return chances;
}

std::vector<std::uint32_t> match_order(const std::vector<Slot>& slots) {
    std::vector<std::uint32_t> order;
    for (std::uint32_t s = 0; s < slots.size(); ++s) {
        if (slots[s].match >= slots.size()) order.push_back(s);
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
        for (std::uint32_t s = 0; s < slots.size(); ++s) {
            if (slots[s].match == order[done]) order.push_back(s);
        }
    }
    return order;
}

}  // namespace

void Chances::add(std::uint32_t item, float weight) {
    if (weight <= 0) return;
    sums_.push_back((sums_.empty() ? 0 : sums_.back()) + static_cast<double>(weight));
    items_.push_back(item);
}

std::uint32_t Chances::pick(Random& random) const {
    if (items_.empty()) return none;
    const double at = static_cast<double>(random.between(0, 1)) * sums_.back();
    const auto found = std::upper_bound(sums_.begin(), sums_.end() - 1, at);
    return items_[static_cast<std::size_t>(found - sums_.begin())];
}

OutfitDraw::OutfitDraw(const Wardrobe& wardrobe)
    : wardrobe_(wardrobe),
      garments_(wardrobe.slots.size()),
      fillers_(wardrobe.slots.size()),
      racks_(wardrobe.bodies.size()),
      match_order_(match_order(wardrobe.slots)) {
    for (std::uint32_t b = 0; b < wardrobe.bodies.size(); ++b) {
        body_variants_.push_back(chances_of(wardrobe.bodies[b].variants));
        if (!body_variants_[b].empty()) bodies_.add(b, wardrobe.bodies[b].weight);
    }
    for (std::uint32_t g = 0; g < wardrobe.garments.size(); ++g) {
        const Garment& garment = wardrobe.garments[g];
        garment_variants_.push_back(chances_of(garment.variants));
        if (garment.weight == 0 || garment_variants_[g].empty()) continue;
        garments_[garment.slot].push_back(g);
        for (const std::uint32_t slot : garment.fills) fillers_[slot].push_back(garment.slot);
    }
    for (std::vector<std::uint32_t>& slots : fillers_) {
        sort_unique(slots);
    }
}

Outfit OutfitDraw::draw(Random random) {
    const auto slots = static_cast<std::uint32_t>(wardrobe_.slots.size());
    Outfit outfit{Choice{bodies_.pick(random)}, std::vector<Choice>(slots)};
    outfit.body.variant = body_variants_[outfit.body.index].pick(random);
    std::vector<Chances>& rack = racks_[outfit.body.index];
    for (auto s = static_cast<std::uint32_t>(rack.size()); s < slots; ++s) {
        rack.push_back(wearable(s, outfit));
    }

    // Shuffled, so that slots which can fill each other take turns at choosing first.
    order_.resize(slots);
    for (std::uint32_t s = 0; s < slots; ++s) {
        order_[s] = s;
        std::swap(order_[s], order_[random.below(s + 1)]);
    }
    states_.assign(slots, State::open);
    for (const std::uint32_t slot : order_) draw_garment(slot, random, outfit);
    themes_.assign(slots, {});
    for (const std::uint32_t slot : match_order_) draw_variant(slot, random, outfit);
    return outfit;
}

Chances OutfitDraw::wearable(std::uint32_t slot, const Outfit& outfit) const {
    Chances chances;
    for (const std::uint32_t g : garments_[slot]) {
        const Garment& garment = wardrobe_.garments[g];
        if (fits(garment, outfit.body.index) && has_room(garment, outfit)) {
            chances.add(g, garment.weight);
        }
    }
    if (wardrobe_.slots[slot].optional) chances.add(none, wardrobe_.slots[slot].empty_weight);
    return chances;
}

/// The slots that can fill this one choose first, so that their weights hold.
void OutfitDraw::draw_garment(std::uint32_t slot, Random& random, Outfit& outfit) {
    if (states_[slot] != State::open) return;
    states_[slot] = State::visited;
    for (const std::uint32_t filler : fillers_[slot]) draw_garment(filler, random, outfit);
    if (states_[slot] == State::filled) return;
    std::uint32_t garment = racks_[outfit.body.index][slot].pick(random);
    if (garment != none && !has_room(wardrobe_.garments[garment], outfit)) {
        garment = wearable(slot, outfit).pick(random);
    }
    if (garment == none) return;
    outfit.slots[slot].index = garment;
    for (const std::uint32_t other : wardrobe_.garments[garment].fills) {
        states_[other] = State::filled;
    }
}

void OutfitDraw::draw_variant(std::uint32_t slot, Random& random, Outfit& outfit) {
    const std::vector<Slot>& slots = wardrobe_.slots;
    Choice& choice = outfit.slots[slot];
    if (choice.index == none || wardrobe_.garments[choice.index].variants.empty()) return;
    const std::vector<Variant>& variants = wardrobe_.garments[choice.index].variants;

    std::uint32_t leader = slots[slot].match;
    while (leader < slots.size() && themes_[leader].empty()) leader = slots[leader].match;
    std::string_view theme = leader < slots.size() ? themes_[leader] : std::string_view();
    const std::vector<Variant>& skins = wardrobe_.bodies[outfit.body.index].variants;
    if (leader == Slot::body && !skins.empty()) theme = skins[outfit.body.variant].name;
    choice.variant = index_of(variants, theme);
    if (choice.variant == none || variants[choice.variant].weight == 0) {
        choice.variant = garment_variants_[choice.index].pick(random);
    }
    // Passed up through empty slots, so that a bald man's beard and brows still agree.
    for (std::uint32_t at = slot; at != leader; at = slots[at].match) {
        themes_[at] = variants[choice.variant].name;
    }
}

}  // namespace populace
