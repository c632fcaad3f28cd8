#include "populace/wardrobe.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/fail.h"
#include "core/wardrobe_rules.h"

namespace populace {
namespace {

using Seen = std::set<std::string_view>;

Result<void> check_name(const std::string& name, Seen& seen, std::string_view kind,
                        std::string_view of = {}) {
    if (name.empty()) {
        return fail(fmt::format("{} {}{} has no name", kind, seen.size(), of), "give it one");
    }
    if (seen.insert(name).second) return {};
    return fail(fmt::format("there is more than one {} '{}'{}", kind, name, of),
                "give each a name of its own");
}

Result<void> check_weight(float weight, std::string_view kind, std::string_view name,
                          std::string_view of = {}) {
    if (std::isfinite(weight) && weight >= 0) return {};
    return fail(fmt::format("{} '{}'{} has the weight {}", kind, name, of, weight),
                "a weight is a relative chance: zero or more");
}

template <class Item>
Result<void> check_chances(const Item& item, std::string_view kind) {
    POPULACE_TRY(check_weight(item.weight, kind, item.name));
    if (item.variants.size() > most_variants) {
        return fail(fmt::format("{} '{}' has {} variants, and the limit is {}", kind, item.name,
                                item.variants.size(), most_variants),
                    "use tints for differences of colour alone");
    }
    const std::string of = fmt::format(" of {} '{}'", kind, item.name);
    Seen seen;
    for (const Variant& variant : item.variants) {
        POPULACE_TRY(check_name(variant.name, seen, "variant", of));
        POPULACE_TRY(check_weight(variant.weight, "variant", variant.name, of));
    }
    return {};
}

Result<void> check_slot(const std::vector<Slot>& slots, std::uint32_t s) {
    const Slot& slot = slots[s];
    POPULACE_TRY(check_weight(slot.empty_weight, "empty slot", slot.name));
    if (slot.match == none || slot.match == Slot::body) return {};
    POPULACE_TRY(check_reference(slot.match, slots.size(), "slot", slot.name));
    std::uint32_t at = slot.match;
    for (std::size_t step = 0; at < slots.size() && at != s && step < slots.size(); ++step) {
        at = slots[at].match;
    }
    if (at != s) return {};
    return fail(fmt::format("slot '{}' matches '{}', which leads back to itself", slot.name,
                            slots[slot.match].name),
                "leave one of these slots without a match, for the others to follow");
}

/// A slot, a name and a body must lead to one garment. `bodies` are those that earlier namesakes
/// fit, with `none` for all.
Result<void> check_namesake(const Garment& garment, const Slot& slot,
                            std::set<std::uint32_t>& bodies) {
    const auto taken = [&](std::uint32_t body) { return bodies.contains(body); };
    if (taken(none) || (garment.fits.empty() && !bodies.empty()) ||
        std::any_of(garment.fits.begin(), garment.fits.end(), taken)) {
        return fail(fmt::format("slot '{}' has more than one part '{}' for the same body",
                                slot.name, garment.name),
                    "give each a name of its own, or let them fit different bodies");
    }
    bodies.insert(garment.fits.begin(), garment.fits.end());
    if (garment.fits.empty()) bodies.insert(none);
    return {};
}

}  // namespace

Result<void> check_reference(std::uint32_t index, std::size_t count, std::string_view kind,
                             std::string_view user) {
    if (index < count) return {};
    return fail(fmt::format("'{}' refers to {} {}, and there are {}", user, kind, index, count),
                "use an index into the same wardrobe");
}

Result<void> check_garment(const Wardrobe& wardrobe, const Garment& garment) {
    POPULACE_TRY(check_reference(garment.slot, wardrobe.slots.size(), "slot", garment.name));
    if (garment.name.empty()) {
        return fail(
            fmt::format("a part in slot '{}' has no name", wardrobe.slots[garment.slot].name),
            "give it one");
    }
    for (const std::uint32_t body : garment.fits) {
        POPULACE_TRY(check_reference(body, wardrobe.bodies.size(), "body", garment.name));
    }
    for (const std::uint32_t slot : garment.fills) {
        POPULACE_TRY(check_reference(slot, wardrobe.slots.size(), "slot", garment.name));
        if (slot == garment.slot) {
            return fail(fmt::format("part '{}' fills '{}', which is its own slot", garment.name,
                                    wardrobe.slots[slot].name),
                        "list only the further slots that it fills");
        }
    }
    return check_chances(garment, "part");
}

Result<void> find_fault(const Wardrobe& wardrobe, WardrobeItem& at) {
    const auto& [bodies, slots, garments] = wardrobe;
    at = {};
    if (bodies.empty()) return fail("the wardrobe has no body", "add at least one");
    if (slots.size() > most_slots) {
        return fail(
            fmt::format("there are {} slots, and the limit is {}", slots.size(), most_slots),
            "join parts that are always worn together");
    }
    Seen seen;
    for (at = {WardrobeItem::body}; at.index < bodies.size(); ++at.index) {
        POPULACE_TRY(check_name(bodies[at.index].name, seen, "body"));
        POPULACE_TRY(check_chances(bodies[at.index], "body"));
    }
    seen.clear();
    for (at = {WardrobeItem::slot}; at.index < slots.size(); ++at.index) {
        POPULACE_TRY(check_name(slots[at.index].name, seen, "slot"));
        POPULACE_TRY(check_slot(slots, at.index));
    }
    std::map<std::pair<std::uint32_t, std::string_view>, std::set<std::uint32_t>> served;
    for (at = {WardrobeItem::garment}; at.index < garments.size(); ++at.index) {
        const Garment& garment = garments[at.index];
        POPULACE_TRY(check_garment(wardrobe, garment));
        POPULACE_TRY(
            check_namesake(garment, slots[garment.slot], served[{garment.slot, garment.name}]));
    }
    return {};
}

Result<void> validate(const Wardrobe& wardrobe) {
    WardrobeItem unused;
    return find_fault(wardrobe, unused);
}

}  // namespace populace
