// What Populace itself writes: crowds, plants, fields, maps and the records of a build.
#include <fstream>
#include <iterator>

#include "io/world/step_record.h"
#include "load/foliage/plant_model.h"
#include "load/map_format.h"
#include "populace/closet.h"
#include "populace/load.h"
#include "targets/checks.h"
#include "targets/targets.h"
#include "targets/uses.h"

namespace populace::fuzz {
namespace {

void draw_crowd(Crowd& crowd) {
    SerialExecutor executor;
    crowd.advance(0.3F, executor);
    const glm::vec3 eye(0, 2, 9);
    const std::array views{look_at_origin(eye), look_at_origin({50, 80, 50})};
    DrawList list;
    require(crowd.collect(views, list, executor, {eye, 0.02F, 0.5F, {0.3F}}), "a crowd is listed");
    for (const Draw& draw : list.draws) {
        require(
            std::size_t{draw.first_index} + draw.index_count <= crowd.baked().mesh.indices.size() &&
                std::size_t{draw.first_instance} + draw.instance_count <= list.order.size(),
            "a draw lies in its buffers");
    }
}

void play_crowd(const BakedCrowd& baked) {
    Result<Crowd> crowd = Crowd::create(baked, 4);
    if (!accepted(crowd)) return;
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {5, 0, 0}, {0, 1, 5}}};
    const std::uint32_t lane = crowd->add_lane(corners, true).value();
    for (std::uint32_t c = 0; c < baked.characters.size() && c < 4; ++c) {
        const Character& character = baked.characters[c];
        const auto last = static_cast<std::uint32_t>(character.clips.size() - 1);
        accepted(freeze(baked, c, {last, 0.27F}));
        const Result<MemberId> id = crowd->add({.character = c, .playback = {0, 0.1F}});
        if (!accepted(id)) continue;
        accepted(crowd->play(*id, {last}, 0.5F));
        accepted(crowd->follow(*id, lane, c));
        accepted(crowd->socket(*id, static_cast<std::uint32_t>(character.sockets.size() - 1)));
    }
    draw_crowd(*crowd);
}

void wear_outfit(const BakedCrowd& baked, const Outfit& outfit) {
    const Result<std::uint32_t> wearer = baked.find_wearer(outfit);
    if (!accepted(wearer)) return;
    accepted(freeze(baked, outfit, {0, 0.1F}));
    const Result<Closet> closet = Closet::create(baked, *wearer);
    if (!accepted(closet)) return;
    Result<Avatar> avatar = Avatar::create(closet->skeleton());
    if (!accepted(avatar) || !accepted(closet->dress(*avatar, outfit))) return;
    accepted(avatar->play({0, 0.2F}));
    for (const DressMode mode : {DressMode::shared, DressMode::merged}) {
        avatar->set_mode(mode);
        for (const Piece& piece : avatar->pose()) {
            require(piece.indices.empty() ||
                        std::ranges::max(piece.indices) < piece.mesh->positions.size(),
                    "a piece's indices are in range");
        }
    }
}

const BakedCrowd& walking_cast() {
    static const BakedCrowd cast = [] {
        std::ifstream file(POPULACE_SOURCE_DIR "/fuzz/seeds/crowd/walker.glb", std::ios::binary);
        return load_crowd(as_bytes(std::string(std::istreambuf_iterator<char>(file), {}))).value();
    }();
    return cast;
}

void use_map(const Map& map) {
    const Result<Map> again = load_map(as_bytes(encode_map(map)));
    require(again, "a saved map loads");
    Field field = Field::create({}).value();
    for (const Building& building : map.buildings)
        accepted(field.add_footprint(building.footprint()));
    std::uint64_t walkers = 0;
    for (const Gathering& gathering : map.gatherings) walkers += gathering.walkers;
    // Between these, a crowd is allowed and merely slow.
    if (walkers > 50 && walkers <= 10'000'000) return;
    if (Result<MapCrowd> people = populate(map, walking_cast()); accepted(people))
        draw_crowd(people->crowd);
}

bool read_as_step(std::string_view input) {
    const auto step = io::read_step(as_file(input, "step.json"), {"/build", "/sources"});
    if (!step) return false;
    for (const auto& [output, hash] : step->outputs) {
        require(std::filesystem::path(output).lexically_normal().string().starts_with("/build/"),
                "a step's outputs lie in the build");
    }
    return true;
}

}  // namespace

bool run_crowd(std::string_view input) {
    if (has(input, "populaceVersion")) return accepted(foliage::load_plant_model(as_bytes(input)));
    const Result<BakedCrowd> baked = load_crowd(as_bytes(input));
    if (!accepted(baked)) return false;
    play_crowd(*baked);
    if (baked->wardrobe.bodies.empty()) return true;
    const std::vector<Outfit> outfits = use_wardrobe(baked->wardrobe);
    if (!outfits.empty()) wear_outfit(*baked, outfits[input.size() % outfits.size()]);
    return true;
}

bool run_field(std::string_view input) {
    SerialExecutor executor;
    Result<Field> field = load_field(as_bytes(input), executor);
    if (accepted(field)) use_field(*field);
    return field.has_value();
}

bool run_map(std::string_view input) {
    if (has(input, "recipe")) return read_as_step(input);
    const Result<Map> map = load_map(as_bytes(input));
    if (accepted(map)) use_map(*map);
    return map.has_value();
}

}  // namespace populace::fuzz
