// Checks outfits, and makes them from names.
#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/names.h"
#include "core/sort_unique.h"
#include "core/wardrobe_rules.h"

namespace populace {
namespace {

template <class Items>
Result<void> check_choice(const Items& items, const Choice& choice, std::string_view kind) {
    if (choice.index >= items.size()) {
        return fail(
            fmt::format("the outfit has {} {}, and there are {}", kind, choice.index, items.size()),
            "make the outfit from the same wardrobe");
    }
    const auto& item = items[choice.index];
    const std::size_t variants = std::max<std::size_t>(item.variants.size(), 1);
    if (choice.variant >= variants) {
        return fail(fmt::format("{} '{}' has no variant {}", kind, item.name, choice.variant),
                    fmt::format("its variants go from 0 to {}", variants - 1));
    }
    const auto in_range = [](float value) { return value >= 0 && value <= 1; };
    if (!in_range(choice.tint.x) || !in_range(choice.tint.y) || !in_range(choice.tint.z)) {
        return fail(fmt::format("{} '{}' has the tint ({}, {}, {})", kind, item.name, choice.tint.x,
                                choice.tint.y, choice.tint.z),
                    "keep each number from 0 to 1");
    }
    return {};
}

/// The error for a garment that, like all its namesakes, does not fit `body`.
tl::unexpected<Error> misfit(const Wardrobe& wardrobe, const Garment& garment, std::uint32_t body) {
    std::vector<std::string> bodies;
    for (const Garment& other : wardrobe.garments) {
        if (other.slot != garment.slot || other.name != garment.name) continue;
        for (const std::uint32_t b : other.fits) {
            if (b < wardrobe.bodies.size() && b != body) bodies.push_back(wardrobe.bodies[b].name);
        }
    }
    return fail(
        fmt::format("part '{}' does not fit body '{}'", garment.name, wardrobe.bodies[body].name),
        "it fits " + quoted_list(bodies, 12));
}

Result<void> check_worn(const Wardrobe& wardrobe, const Outfit& outfit, std::uint32_t slot) {
    POPULACE_TRY(check_choice(wardrobe.garments, outfit.slots[slot], "part"));
    const Garment& garment = wardrobe.garments[outfit.slots[slot].index];
    POPULACE_TRY(check_reference(garment.slot, wardrobe.slots.size(), "slot", garment.name));
    if (garment.slot != slot) {
        return fail(
            fmt::format("part '{}' is in slot '{}'", garment.name, wardrobe.slots[slot].name),
            fmt::format("it belongs in '{}'", wardrobe.slots[garment.slot].name));
    }
    if (!fits(garment, outfit.body.index)) return misfit(wardrobe, garment, outfit.body.index);
    for (const std::uint32_t filled : garment.fills) {
        POPULACE_TRY(check_reference(filled, wardrobe.slots.size(), "slot", garment.name));
        if (outfit.slots[filled].index != none) {
            return fail(fmt::format("part '{}' also fills slot '{}', which is not empty",
                                    garment.name, wardrobe.slots[filled].name),
                        "take one of the two off");
        }
    }
    return {};
}

Result<void> check_shape(const Wardrobe& wardrobe, const Outfit& outfit) {
    if (outfit.slots.size() != wardrobe.slots.size()) {
        return fail(fmt::format("the outfit has {} slots, and the wardrobe has {}",
                                outfit.slots.size(), wardrobe.slots.size()),
                    "start from default_outfit of the same wardrobe");
    }
    return check_choice(wardrobe.bodies, outfit.body, "body");
}

tl::unexpected<Error> unknown(const std::string& cause, std::string_view wanted,
                              std::vector<std::string> names) {
    sort_unique(names);
    if (names.empty()) return fail(cause, "there are none to choose from");
    constexpr std::size_t shown = 6;
    const std::string nearest = quoted_list(nearest_names(wanted, names, shown), shown);
    return fail(cause, names.size() > shown
                           ? fmt::format("nearest of the {} are {}", names.size(), nearest)
                           : "choose from " + nearest);
}

/// The length of the name in `NAME` or `NAME:VARIANT`: the longest that is among `names`.
std::size_t name_length(std::string_view text, std::span<const std::string> names) {
    std::size_t length = text.size();
    while (length != std::string_view::npos &&
           std::find(names.begin(), names.end(), text.substr(0, length)) == names.end()) {
        length = text.substr(0, length).rfind(':');
    }
    return length;
}

/// `text` is the item's name, alone or with `:VARIANT`.
template <class Item>
Result<std::uint32_t> find_variant(const Item& item, std::string_view kind, std::string_view text) {
    if (text.size() == item.name.size()) return 0;
    const std::string_view wanted = text.substr(item.name.size() + 1);
    if (const std::uint32_t found = index_of(item.variants, wanted); found != none) return found;
    return unknown(fmt::format("{} '{}' has no variant '{}'", kind, item.name, wanted), wanted,
                   names_of(item.variants));
}

tl::unexpected<Error> no_such_garment(const Wardrobe& wardrobe, std::uint32_t slot,
                                      std::string_view text, std::vector<std::string> names) {
    const std::string_view wanted = text.substr(0, text.rfind(':'));
    auto error =
        unknown(fmt::format("slot '{}' has no part '{}'", wardrobe.slots[slot].name, wanted),
                wanted, std::move(names));
    const std::uint32_t other = index_of(wardrobe.garments, wanted);
    if (other != none && wardrobe.garments[other].slot < wardrobe.slots.size()) {
        error.value().remedy += fmt::format("; '{}' goes in slot '{}'", wanted,
                                            wardrobe.slots[wardrobe.garments[other].slot].name);
    }
    return error;
}

/// An empty choice for an empty name, or for `none` unless a garment has that name.
Result<Choice> find_garment(const Wardrobe& wardrobe, std::uint32_t slot, std::uint32_t body,
                            std::string_view text) {
    std::vector<std::string> names;
    for (const Garment& garment : wardrobe.garments) {
        if (garment.slot == slot) names.push_back(garment.name);
    }
    const std::size_t length = name_length(text, names);
    const Garment* namesake = nullptr;
    for (std::uint32_t g = 0; g < wardrobe.garments.size() && length <= text.size(); ++g) {
        const Garment& garment = wardrobe.garments[g];
        if (garment.slot != slot || garment.name != text.substr(0, length)) continue;
        namesake = &garment;
        if (!fits(garment, body)) continue;
        return find_variant(garment, "part", text).map([&](std::uint32_t variant) {
            return Choice{g, variant};
        });
    }
    if (namesake != nullptr) return misfit(wardrobe, *namesake, body);
    if (text.empty() || text == "none") return Choice{};
    return no_such_garment(wardrobe, slot, text, std::move(names));
}

}  // namespace

Result<void> validate(const Wardrobe& wardrobe, const Outfit& outfit) {
    POPULACE_TRY(check_shape(wardrobe, outfit));
    for (std::uint32_t slot = 0; slot < outfit.slots.size(); ++slot) {
        if (outfit.slots[slot].index != none) POPULACE_TRY(check_worn(wardrobe, outfit, slot));
    }
    return {};
}

Result<Outfit> default_outfit(const Wardrobe& wardrobe, std::uint32_t body) {
    POPULACE_TRY(validate(wardrobe));
    Outfit outfit{Choice{body}, std::vector<Choice>(wardrobe.slots.size())};
    POPULACE_TRY(check_shape(wardrobe, outfit));
    std::vector<bool> filled(wardrobe.slots.size());
    for (std::uint32_t slot = 0; slot < filled.size(); ++slot) {
        for (std::uint32_t g = 0; g < wardrobe.garments.size() && !filled[slot]; ++g) {
            const Garment& garment = wardrobe.garments[g];
            if (garment.slot != slot || !fits(garment, body) || !has_room(garment, outfit))
                continue;
            outfit.slots[slot].index = g;
            filled[slot] = true;
            for (const std::uint32_t other : garment.fills) filled[other] = true;
        }
    }
    return outfit;
}

Result<Outfit> default_outfit(const Wardrobe& wardrobe, std::string_view body) {
    const std::vector<std::string> names = names_of(wardrobe.bodies);
    const std::size_t length = name_length(body, names);
    if (length == std::string_view::npos) {
        const std::string_view wanted = body.substr(0, body.rfind(':'));
        return unknown(fmt::format("there is no body '{}'", wanted), wanted, names);
    }
    const std::uint32_t index = index_of(wardrobe.bodies, body.substr(0, length));
    const Result<std::uint32_t> variant = find_variant(wardrobe.bodies[index], "body", body);
    POPULACE_TRY(variant);
    Result<Outfit> outfit = default_outfit(wardrobe, index);
    if (outfit) outfit->body.variant = *variant;
    return outfit;
}

Result<void> wear(const Wardrobe& wardrobe, std::string_view slot, std::string_view garment,
                  Outfit& outfit) {
    POPULACE_TRY(check_shape(wardrobe, outfit));
    const std::uint32_t place = index_of(wardrobe.slots, slot);
    if (place == none) {
        return unknown(fmt::format("there is no slot '{}'", slot), slot, names_of(wardrobe.slots));
    }
    const Result<Choice> choice = find_garment(wardrobe, place, outfit.body.index, garment);
    POPULACE_TRY(choice);
    if (choice->index != none) {
        POPULACE_TRY(check_garment(wardrobe, wardrobe.garments[choice->index]));
        for (Choice& worn : outfit.slots) {
            if (worn.index >= wardrobe.garments.size()) continue;
            const std::vector<std::uint32_t>& fills = wardrobe.garments[worn.index].fills;
            if (std::find(fills.begin(), fills.end(), place) != fills.end()) worn = {};
        }
        for (const std::uint32_t filled : wardrobe.garments[choice->index].fills) {
            outfit.slots[filled] = {};
        }
    }
    outfit.slots[place] = *choice;
    return {};
}

}  // namespace populace
