#include "project/stage.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/fail.h"
#include "core/random.h"
#include "project/casting.h"
#include "project/formation.h"
#include "project/wardrobe_models.h"

namespace populace::project {
namespace {

Figure figure_of(std::span<const Role> roles) {
    Figure figure{0.0F, 1e-3F};
    for (const Role& role : roles) {
        const glm::vec3 size = role.box.size();
        figure.height = std::max(figure.height, size.y);
        figure.spacing =
            std::max({figure.spacing, 0.72F * size.y, 0.95F * std::max(size.x, size.z)});
    }
    figure.height = std::max(figure.height, figure.spacing / 2);
    return figure;
}

/// Deals the characters like cards, so that each appears before any appears twice.
std::vector<std::uint32_t> deal(std::uint32_t count, std::size_t kinds, std::uint64_t seed) {
    std::vector<std::uint32_t> dealt;
    std::vector<std::uint32_t> deck(kinds);
    std::iota(deck.begin(), deck.end(), 0);
    while (dealt.size() < count) {
        Random random(seed + 2, dealt.size());
        for (std::size_t i = kinds; i > 1 && count != kinds; --i)
            std::swap(deck[i - 1], deck[random.below(i)]);
        dealt.insert(dealt.end(), deck.begin(), deck.end());
    }
    dealt.resize(count);
    return dealt;
}

/// An outfit for each member whose character has them, which may change that character.
Result<std::vector<Outfit>> hand_out_outfits(const BakedCrowd& baked,
                                             std::span<const glm::vec3> spots,
                                             const StageOptions& options,
                                             std::span<std::uint32_t> characters) {
    std::vector<Outfit> outfits;
    if (baked.wardrobe.bodies.empty()) {
        if (!options.outfit.given()) return outfits;
        return fail("it has no outfits for --wear and --body to choose from",
                    "bake a wardrobe.json, or make one with `populace split`");
    }
    std::vector<std::size_t> members;
    std::vector<glm::vec3> places;
    for (std::size_t m = 0; m < characters.size(); ++m) {
        if (baked.characters[characters[m]].bodies.empty()) continue;
        members.push_back(m);
        places.push_back(spots[m]);
    }
    Result<std::vector<Outfit>> drawn =
        options.outfit.given()
            ? outfit_from(baked.wardrobe, options.outfit).map([&](const Outfit& chosen) {
                  return std::vector(places.size(), chosen);
              })
            : random_outfits(baked.wardrobe, places, options.seed);
    POPULACE_TRY(drawn);
    outfits.resize(characters.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Result<std::uint32_t> wearer = baked.find_wearer((*drawn)[i]);
        POPULACE_TRY(wearer);
        characters[members[i]] = *wearer;
        outfits[members[i]] = std::move((*drawn)[i]);
    }
    return outfits;
}

/// How many make a line-up: one of each character, and several of those who have outfits.
std::uint32_t lineup_size(const BakedCrowd& baked, const StageOptions& options) {
    const std::size_t least = baked.wardrobe.bodies.empty() || options.outfit.given() ? 0 : 8;
    return static_cast<std::uint32_t>(std::max(baked.characters.size(), least));
}

struct Director {
    const BakedCrowd& baked;
    std::span<const Role> roles;
    bool lineup;  ///< Everybody is different already, and is there to be looked at.
    float loop_seconds;

    [[nodiscard]] Playback playback(const Character& who, const Role& role, Random& random) const {
        const std::uint32_t clip = role.clips[random.below(role.clips.size())];
        const float duration = who.clips[clip].duration;
        Playback playback{clip, random.between(0.0F, duration),
                          lineup ? 1.0F : random.between(0.88F, 1.12F)};
        if (loop_seconds > 0.0F && duration > 0.0F) {
            const float turns =
                std::max(std::round(loop_seconds * playback.speed / duration), 1.0F);
            if (turns * duration <= 2.0F * loop_seconds)
                playback.speed = turns * duration / loop_seconds;
        }
        return playback;
    }

    [[nodiscard]] Member member(std::uint32_t character, const glm::vec3& spot,
                                Random& random) const {
        const Role& role = roles[character];
        Member member{character, {}, playback(baked.characters[character], role, random)};
        // Most people face roughly toward the camera, because faces make the better picture.
        const float spread = random.below(5) == 0 ? glm::pi<float>() : 1.2F;
        const float heading =
            lineup ? random.between(-0.45F, -0.15F) : random.between(-spread, spread);
        Placement& place = member.placement;
        place.rotation = glm::angleAxis(heading, glm::vec3(0, 1, 0));
        place.scale = role.scale * (lineup ? 1.0F : random.between(0.93F, 1.05F));
        place.position = spot - place.rotation * role.origin * place.scale;
        const float shade = lineup ? 1.0F : random.between(0.86F, 1.06F);
        const float warmth = lineup ? 0.0F : random.between(-0.04F, 0.04F);
        member.tint = shade * glm::vec3(1.0F + warmth, 1.0F, 1.0F - warmth);
        if (baked.faces) {
            // A sheet usually starts with its everyday faces.
            const std::uint32_t cells = baked.faces->columns * baked.faces->rows;
            const std::uint32_t first = random.below(cells);
            member.face = std::min(first, random.below(cells));
        }
        return member;
    }
};

Result<void> choose_props(Crowd& crowd, MemberId id, const Role& role, Random& random) {
    for (const std::vector<std::uint32_t>& props : role.hands) {
        const std::uint32_t held = props[random.below(props.size())];
        for (const std::uint32_t prop : props)
            POPULACE_TRY(crowd.show_part(id, prop, prop == held));
    }
    return {};
}

/// Adds points that outline the member throughout its clip.
void add_outline(const BakedCrowd& baked, const Member& member, std::vector<glm::vec3>& points) {
    const Box& box = baked.characters[member.character].clips[member.playback.clip].bounds;
    const Placement& place = member.placement;
    for (int corner = 0; corner < 8; ++corner) {
        points.push_back(place.position + place.rotation * box.corner(corner) * place.scale);
    }
}

}  // namespace

Result<Stage> set_stage(const BakedCrowd& baked, const StageOptions& options, float aspect,
                        float loop_seconds, Warnings& warnings) {
    const std::size_t kinds = baked.characters.size();
    const auto count = options.count > 0 ? options.count : lineup_size(baked, options);
    Result<Crowd> crowd = Crowd::create(baked, count);
    POPULACE_TRY(crowd);
    const Result<std::vector<Role>> roles = cast_roles(baked, options, warnings);
    POPULACE_TRY(roles);

    const Figure figure = figure_of(*roles);
    const bool group = count < throng_size;
    Throng layout = group ? Throng{{}, lay_out_group(count, figure, aspect, options.seed)}
                          : lay_out_throng(count, figure, aspect, options.seed);
    const Director director{baked, *roles, count <= lineup_size(baked, options), loop_seconds};
    std::vector<std::uint32_t> characters = deal(count, kinds, options.seed);
    const auto outfits = hand_out_outfits(baked, layout.spots, options, characters);
    POPULACE_TRY(outfits);
    std::vector<glm::vec3> outline;
    std::vector<MemberId> members;
    for (std::uint32_t i = 0; i < count; ++i) {
        Random random(options.seed, i);
        const Member member = director.member(characters[i], layout.spots[i], random);
        const Result<MemberId> id = crowd->add(member);
        POPULACE_TRY(id);
        members.push_back(*id);
        if (!baked.characters[member.character].bodies.empty())
            POPULACE_TRY(crowd->dress(*id, (*outfits)[i]));
        POPULACE_TRY(choose_props(*crowd, *id, (*roles)[member.character], random));
        if (group) add_outline(baked, member, outline);
    }
    if (group) {
        const auto in_line = [](const glm::vec3& spot) { return spot.z == 0.0F; };
        const bool row = std::all_of(layout.spots.begin(), layout.spots.end(), in_line);
        const bool flat = std::all_of(roles->begin(), roles->end(), [&](const Role& role) {
            return role.box.size().y < 0.4F * figure.height;
        });
        layout.camera = frame_points(outline, flat ? 0.7F : row ? 0.15F : 0.42F, aspect);
    }
    Lighting lighting;
    lighting.fog_distance =
        std::max(2.8F * glm::distance(layout.camera.eye, layout.spots.back()), 110.0F);
    return Stage{std::move(*crowd), layout.camera, lighting, std::move(members)};
}

}  // namespace populace::project
