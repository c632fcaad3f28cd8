#include "populace/closet.h"

#include <algorithm>

#include "core/fail.h"
#include "crowd/indices.h"
#include "load/closet_parts.h"
#include "load/closet_skeleton.h"

namespace populace {

struct Closet::State {
    using Parts = std::vector<std::shared_ptr<const dress::PartData>>;

    Model skeleton;
    Wardrobe wardrobe;
    std::vector<std::uint32_t> own_bodies;
    Parts bodies;  ///< By their index in the wardrobe. Those of other characters are null.
    Parts garments;

    static FittedPart chosen(const Parts& parts, const Choice& choice) {
        if (choice.index == none) return {};
        return dress::PartAccess::make(parts[choice.index], choice.variant, choice.tint);
    }
};

namespace {

Result<void> check_wearer(const Character& who) {
    if (who.bodies.empty()) {
        return fail("it has no outfits",
                    "bake a wardrobe.json, and get the character from find_wearer");
    }
    if (who.encoding != Encoding::bone) {
        return fail(
            "it is in the vertex encoding, and an avatar needs joints and weights",
            "bake again with --encoding bone; to keep morphs, use fit_part or prepare_parts");
    }
    for (const Part& part : who.parts) {
        const auto hidden = [](const Surface& surface) { return !surface.covered_by.empty(); };
        if (part.garment != none &&
            std::any_of(part.surfaces.begin(), part.surfaces.end(), hidden)) {
            return fail(fmt::format("part '{}' is a garment that others hide, and an avatar hides "
                                    "only its body",
                                    part.name),
                        "bake it again with populace bake");
        }
    }
    return {};
}

}  // namespace

Result<Closet> Closet::create(const BakedCrowd& crowd, std::uint32_t character) {
    POPULACE_TRY(validate(crowd));
    POPULACE_TRY(check_clip(crowd, character, 0));
    const Character& who = crowd.characters[character];
    POPULACE_TRY(in_file(who.name, check_wearer(who)));
    auto state = std::make_unique<State>();
    state->skeleton = closets::decode_skeleton(crowd, who);
    if (const Result<void> sound = validate(state->skeleton); !sound) {
        return in_file<Closet>(who.name,
                               fail(sound.error().cause, "the crowd is damaged; bake it again"));
    }
    state->wardrobe = crowd.wardrobe;
    state->own_bodies = who.bodies;
    const closets::PartCutter cutter(crowd, who, state->skeleton);
    state->bodies.resize(crowd.wardrobe.bodies.size());
    for (const std::uint32_t body : who.bodies) state->bodies[body] = cutter.body(body);
    for (std::uint32_t garment = 0; garment < crowd.wardrobe.garments.size(); ++garment)
        state->garments.push_back(cutter.garment(garment));
    return Closet(std::move(state));
}

Closet::Closet(std::unique_ptr<const State> state) : state_(std::move(state)) {}
Closet::Closet(Closet&&) noexcept = default;
Closet& Closet::operator=(Closet&&) noexcept = default;
Closet::~Closet() = default;

const Model& Closet::skeleton() const& {
    return state_->skeleton;
}

const Wardrobe& Closet::wardrobe() const {
    return state_->wardrobe;
}

Result<void> Closet::dress(Avatar& avatar, const Outfit& outfit) const {
    const State& s = *state_;
    POPULACE_TRY(validate(s.wardrobe, outfit));
    if (std::count(s.own_bodies.begin(), s.own_bodies.end(), outfit.body.index) == 0) {
        return in_file<void>(s.skeleton.name,
                             fail(fmt::format("the body '{}' is another character's",
                                              s.wardrobe.bodies[outfit.body.index].name),
                                  "make a closet for the character that find_wearer gives, or give "
                                  "the wardrobe one skeleton"));
    }
    POPULACE_TRY(avatar.set_body(State::chosen(s.bodies, outfit.body)));
    for (std::uint32_t slot = 0; slot < outfit.slots.size(); ++slot)
        POPULACE_TRY(avatar.wear(slot, State::chosen(s.garments, outfit.slots[slot])));
    return {};
}

}  // namespace populace
