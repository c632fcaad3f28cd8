#include "project/casting.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/fail.h"
#include "core/names.h"

namespace populace::project {
namespace {

constexpr float person_height = 1.8F;

Result<Role> cast_role(const BakedCrowd& baked, std::uint32_t index, const StageOptions& options,
                       Warnings& warnings) {
    const Character& character = baked.characters[index];
    Role role{choose_clips(names_of(character.clips), options.clips)};
    if (role.clips.empty()) {
        role.clips = choose_clips(names_of(character.clips), {});
        warnings.push_back(
            fmt::format("{}: it has none of those clips, so it plays others", character.name));
    }
    if (!options.all_props) role.hands = props_by_hand(character.parts);

    const Result<Model> posed = freeze(baked, index, {role.clips[0], 0.0F});
    POPULACE_TRY(posed);
    std::set<std::string> props;
    for (const auto& hand : props_by_hand(character.parts)) {
        for (const std::uint32_t prop : hand) props.insert(character.parts[prop].name);
    }
    Box body;
    for (const Mesh& mesh : posed->meshes) {
        for (const glm::vec3& position : mesh.positions)
            (props.contains(mesh.name) ? role.box : body).add(position);
    }
    const Box& whole_clip = character.clips[role.clips[0]].bounds;
    if (glm::length(body.size()) < 0.01F * glm::length(whole_clip.size())) body = whole_clip;
    role.box.add(body);

    // A model keeps its own origin unless that is clearly not between its feet.
    const glm::vec3 size = body.size();
    const glm::vec3 feet(body.center().x, body.min.y, body.center().z);
    if (std::hypot(feet.x, feet.z) > 0.3F * std::max(size.x, size.z))
        role.origin = {feet.x, 0, feet.z};
    if (std::abs(feet.y) > 0.2F * size.y) role.origin.y = feet.y;
    return role;
}

float size_of(const Role& role) {
    const glm::vec3 size = role.box.size();
    return std::max({size.y, size.x / 2, size.z / 2, 1e-9F});
}

/// Keeps the characters in proportion, except those that would dwarf the rest or vanish.
void scale_roles(const BakedCrowd& baked, std::span<Role> roles, Warnings& warnings) {
    const auto oddness = [](float size) { return std::abs(std::log2(size / person_height)); };
    float typical = size_of(roles[0]);
    for (const Role& role : roles) {
        if (oddness(size_of(role)) < oddness(typical)) typical = size_of(role);
    }
    const float shared = oddness(typical) < 1.0F ? 1.0F : person_height / typical;
    for (std::size_t r = 0; r < roles.size(); ++r) {
        Role& role = roles[r];
        role.scale = shared;
        if (oddness(size_of(role) * shared) > 3.0F) {
            role.scale = person_height / size_of(role);
            warnings.push_back(fmt::format(
                "{}: it is {:.3g} m in size beside others of {:.3g} m, so it is drawn at theirs",
                baked.characters[r].name, size_of(role), typical));
        }
        role.box = {(role.box.min - role.origin) * role.scale,
                    (role.box.max - role.origin) * role.scale};
    }
}

}  // namespace

Result<std::vector<Role>> cast_roles(const BakedCrowd& baked, const StageOptions& options,
                                     Warnings& warnings) {
    std::vector<std::string> clips;
    std::vector<Role> roles;
    for (std::uint32_t c = 0; c < baked.characters.size(); ++c) {
        Result<Role> role = cast_role(baked, c, options, warnings);
        POPULACE_TRY(role);
        roles.push_back(std::move(*role));
        for (const BakedClip& clip : baked.characters[c].clips) {
            if (std::count(clips.begin(), clips.end(), clip.name) == 0) clips.push_back(clip.name);
        }
    }
    for (const std::string& pattern : options.clips) {
        if (!choose_clips(clips, {&pattern, 1}).empty()) continue;
        return tl::unexpected<Error>(no_such_name({}, "clip", pattern, clips));
    }
    scale_roles(baked, roles, warnings);
    return roles;
}

}  // namespace populace::project
