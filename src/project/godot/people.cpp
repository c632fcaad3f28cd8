#include "project/godot/people.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/names.h"
#include "project/godot/crowd_meshes.h"

namespace populace::project {
namespace {

constexpr float people_cell_side = 64.0F;

/// Half floats count exactly up to this.
constexpr std::uint32_t looks_a_page = 2048;

struct Person {
    Member member;
    Walk walk;
    std::string cell;
    Box bounds;
};

/// A character, and a range of the crowd's indices.
using Piece = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

struct Squad {
    std::vector<float> instances;
    Box bounds;
};

/// For each cell, by name.
using Squads = std::map<std::string, std::map<Piece, Squad>>;

Person person_of(const Member& member, const Walk& walk, const Box& own,
                 std::span<const Box> lanes) {
    const Placement& place = member.placement;
    if (walk.lane != none) {
        const float reach = 2 * glm::length(glm::max(-own.min, own.max)) * place.scale;
        return {member,
                walk,
                fmt::format("walkers_{}", walk.gathering + 1),
                {lanes[walk.lane].min - reach, lanes[walk.lane].max + reach}};
    }
    // Cells are centred on their places, so that a crowd around the origin is one.
    const glm::ivec3 at(glm::round(place.position / people_cell_side) * people_cell_side);
    Person person{member, walk, fmt::format("x{}_z{}", at.x, at.z)};
    for (int corner = 0; corner < 8; ++corner)
        person.bounds.add(place.position + place.rotation * own.corner(corner) * place.scale);
    return person;
}

/// By slot.
Result<std::map<std::uint32_t, Person>> people_of(const Crowd& crowd,
                                                  std::span<const MemberId> members,
                                                  const Walks& walks) {
    std::vector<Box> lanes(walks.lanes.size());
    for (std::size_t l = 0; l < lanes.size(); ++l) {
        for (const glm::vec3& point : walks.lanes[l].points) lanes[l].add(point);
    }
    std::vector<Box> bounds;
    std::ranges::transform(crowd.baked().characters, std::back_inserter(bounds),
                           bounds_in_any_clip);
    std::map<std::uint32_t, Person> people;
    for (std::size_t m = 0; m < members.size(); ++m) {
        const Result<Member> member = crowd.get(members[m]);
        POPULACE_TRY(member);
        people[members[m].slot] =
            person_of(*member, walks.members[m], bounds[member->character], lanes);
    }
    return people;
}

void enlist(const Person& person, std::uint32_t style, CrowdTables& tables, Squad& squad) {
    const Member& member = person.member;
    const glm::vec3 root =
        glm::vec3(style & 255U, style >> 8U & 255U, style >> 16U & 255U) / 255.0F;
    const std::uint32_t look = tables.look(member, style >> 24U, person.walk);
    const Playback& playback = member.playback;
    const std::array extras{
        glm::vec4(member.tint * root * root, 1 + look / looks_a_page),
        glm::vec4(playback.clip, playback.time, playback.speed, look % looks_a_page)};
    godot::append_instance(member.placement.matrix(), extras, squad.instances);
    squad.bounds.add(person.bounds);
}

godot::Properties frames_uniforms(const CrowdFrames& frames, Kit& kit) {
    const std::size_t words = frames.words.size();
    const std::size_t side = std::bit_floor(kit.job().options.max_texture_side);
    const std::size_t width =
        std::max(std::min<std::size_t>(side, 2048), std::bit_ceil((words + side - 1) / side));
    const glm::uvec2 size(width, (words + width - 1) / width);
    std::vector<std::byte> bytes(4 * width * size.y);
    std::memcpy(bytes.data(), frames.words.data(), 4 * words);
    kit.job().report.animation_bytes = bytes.size();
    return {{"frames", godot::data_texture(std::move(bytes), "RGBA8", size,
                                           kit.file("textures", "frames", ".res"))},
            {"frames_row_shift", std::countr_zero(width)}};
}

void warn_of_unworn(const BakedCrowd& baked, const DrawList& list, Warnings& warnings) {
    std::vector<std::string> unworn;
    for (const Character& who : baked.characters) {
        for (const Part& part : who.parts) {
            const auto shows = [&](const Draw& draw) {
                return std::ranges::any_of(part.surfaces, [&](const Surface& surface) {
                    return lies_in(surface, {draw.first_index, draw.index_count});
                });
            };
            if (std::ranges::none_of(list.draws, shows)) unworn.push_back(part.name);
        }
    }
    if (unworn.empty()) return;
    warnings.push_back(
        fmt::format("nobody shows {}, so the scene has no mesh for them; add more people",
                    quoted_list(unworn)));
}

Result<godot::Node> muster(Squads& squads, CrowdMeshes& meshes, const BakedCrowd& baked,
                           std::span<const float> largest) {
    godot::Properties clips;
    for (const Character& who : baked.characters) clips.emplace_back(who.name, names_of(who.clips));
    godot::Node people{"People", "Node3D", {{"metadata/clips", clips}}};
    std::map<Piece, godot::Ref> made;
    for (auto& [name, cell] : squads) {
        godot::Node& parent = people.children.emplace_back(godot::Node{name, "Node3D"});
        for (auto& [piece, squad] : cell) {
            const auto& [character, first, count] = piece;
            godot::Ref& mesh = made[piece];
            if (!mesh) {
                const auto fresh = meshes.mesh(character, {first, count}, largest[character]);
                POPULACE_TRY(fresh);
                mesh = *fresh;
            }
            parent.children.push_back(
                {std::filesystem::path(mesh->file).stem().string(),
                 "MultiMeshInstance3D",
                 {{"gi_mode", 0},  // By default, baked lighting would take them for statues.
                  {"custom_aabb", godot::aabb(squad.bounds)},
                  {"multimesh", godot::multi_mesh(mesh, std::move(squad.instances), true)},
                  {"metadata/character", baked.characters[character].name}}});
        }
    }
    return people;
}

}  // namespace

Result<godot::Node> people_node(Crowd& crowd, std::span<const MemberId> members, const Walks& walks,
                                Kit& kit) {
    ExportJob& job = kit.job();
    const BakedCrowd& baked = crowd.baked();
    const auto people = people_of(crowd, members, walks);
    POPULACE_TRY(people);
    // It holds all that lies within 10,000 km.
    glm::mat4 everywhere(1e-7F);
    everywhere[3][3] = 1.0F;
    DrawList list;
    POPULACE_TRY(crowd.collect({&everywhere, 1}, list, job.executor));
    const Result<CrowdFrames> frames = crowd_frames(baked, job);
    POPULACE_TRY(frames);

    CrowdTables tables(baked, *frames, walks.lanes);
    Squads squads;
    std::vector<float> largest(baked.characters.size());
    for (const Draw& draw : list.draws) {
        for (const DrawEntry& entry :
             std::span(list.order).subspan(draw.first_instance, draw.instance_count)) {
            const Person& person = people->at(list.slots[entry.instance]);
            const std::uint32_t character = person.member.character;
            largest[character] = std::max(largest[character], person.member.placement.scale);
            enlist(person, entry.style, tables,
                   squads[person.cell][{character, draw.first_index, draw.index_count}]);
        }
    }
    Result<godot::Properties> uniforms = tables.uniforms(kit);
    POPULACE_TRY(uniforms);
    std::ranges::move(frames_uniforms(*frames, kit), std::back_inserter(*uniforms));
    CrowdMeshes meshes(baked, frames->columns, tables, std::move(*uniforms), kit);
    if (!job.options.outfit.given()) warn_of_unworn(baked, list, job.warnings);
    job.report.members = members.size();
    return muster(squads, meshes, baked, largest);
}

}  // namespace populace::project
