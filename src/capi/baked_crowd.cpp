#include "capi/baked_crowd.h"

#include "core/limits.h"
#include "populace/load.h"

namespace populace::capi {
namespace {

PopulaceClip clip_view(const BakedClip& clip) {
    return {clip.name.c_str(),
            clip.duration,
            as<PopulaceBox>(clip.bounds),
            {clip.travel.x, clip.travel.y},
            {clip.root_motion.x, clip.root_motion.y}};
}

PopulaceCharacter character_view(const Character& who, Arrays& arrays) {
    return {.name = who.name.c_str(),
            .encoding = static_cast<std::uint32_t>(who.encoding),
            .tolerance = who.tolerance,
            .error = who.error,
            .lod_count = count_of(who.lods),
            .clip_count = count_of(who.clips),
            .part_count = count_of(who.parts),
            .socket_count = count_of(who.sockets),
            .clips = arrays.add(who.clips, clip_view),
            .parts = arrays.add_names(who.parts),
            .sockets = arrays.add_names(who.sockets)};
}

PopulaceWardrobe wardrobe_view(const Wardrobe& wardrobe, Arrays& arrays) {
    const auto wearable = [&](const auto& item, std::uint32_t slot) {
        return PopulaceWearable{item.name.c_str(), slot, count_of(item.variants),
                                arrays.add_names(item.variants)};
    };
    return {count_of(wardrobe.bodies),
            count_of(wardrobe.slots),
            count_of(wardrobe.garments),
            arrays.add(wardrobe.bodies, [&](const Body& b) { return wearable(b, none); }),
            arrays.add_names(wardrobe.slots),
            arrays.add(wardrobe.garments, [&](const Garment& g) { return wearable(g, g.slot); })};
}

PopulaceStatus find_in_character(PopulaceBakedCrowd baked, std::uint32_t character, auto find,
                                 const char* name, std::uint32_t* out) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        given(out, "out") = value_of((o.character(character).*find)(&given(name, "name")));
    });
}

}  // namespace

BakedObject::BakedObject(BakedCrowd loaded)
    : baked(std::move(loaded)), traits_(baked), closets_(baked.characters.size()) {
    info_.character_count = count_of(baked.characters);
    info_.characters = arrays_.add(
        baked.characters, [&](const Character& who) { return character_view(who, arrays_); });
    info_.wardrobe = wardrobe_view(baked.wardrobe, arrays_);
    info_.looks = arrays_.add_looks(baked.materials, baked.images);
    info_.mesh = mesh_view(baked.mesh, baked.mesh.indices);
    info_.flags = view_of<std::uint8_t>(traits_.flags);
    info_.columns = view_of<float>(baked.columns);
    info_.face_uvs = view_of<float>(traits_.face_uvs);
    info_.variants = view_of<std::uint32_t>(traits_.variants);
    info_.animation = view_of<std::uint32_t>(baked.animation);
    info_.animation_words = count_of(baked.animation);
    info_.texture_width = baked.texture_width;
    info_.pose_slots = baked.pose_slots();
    const FaceSheet faces = baked.faces.value_or(FaceSheet{none, 0, 0});
    info_.face_image = faces.image;
    info_.face_columns = faces.columns;
    info_.face_rows = faces.rows;
}

const Character& BakedObject::character(std::uint32_t index) const {
    check_index(index, baked.characters.size(), "character");
    return baked.characters[index];
}

const Closet& BakedObject::closet(std::uint32_t character) {
    const std::lock_guard lock(closets_mutex_);
    std::optional<Closet>& closet = closets_[character];
    if (!closet) closet = value_of(Closet::create(baked, character));
    return *closet;
}

std::size_t BakedObject::outfit_length() const {
    if (baked.wardrobe.bodies.empty())
        refuse(POPULACE_BAD_ARGUMENT, "the crowd has no outfits", "bake it from a wardrobe.json");
    return 1 + baked.wardrobe.slots.size();
}

void BakedObject::read_outfit(const PopulaceChoice* choices, std::size_t count, Outfit& out) const {
    check_room(count, outfit_length(), "choices");
    const auto all = array_of<const Choice>(choices, outfit_length(), "outfit");
    out.body = all[0];
    out.slots.assign(all.begin() + 1, all.end());
}

void BakedObject::write_outfit(const Outfit& outfit, PopulaceChoice* choices,
                               std::size_t count) const {
    check_room(count, outfit_length(), "choices");
    put(given(choices, "outfit"), outfit.body);
    for (const Choice& choice : outfit.slots) put(*++choices, choice);
}

}  // namespace populace::capi

using namespace populace;
using namespace populace::capi;

PopulaceStatus populace_baked_crowd_load(const void* bytes, size_t byte_count,
                                         PopulaceBakedCrowd* out) {
    return create(out, [&] {
        return std::make_shared<BakedObject>(
            value_of(load_crowd(file_of(bytes, byte_count)), POPULACE_BAD_FILE));
    });
}

PopulaceStatus populace_baked_crowd_destroy(PopulaceBakedCrowd baked) {
    return destroy<BakedObject>(baked);
}

PopulaceStatus populace_baked_crowd_info(PopulaceBakedCrowd baked, PopulaceBakedCrowdInfo* out) {
    return with<BakedObject>(baked, [&](const BakedObject& o) { sized(out, "out") = o.info(); });
}

PopulaceStatus populace_baked_crowd_find_character(PopulaceBakedCrowd baked, const char* name,
                                                   uint32_t* out) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        given(out, "out") = value_of(o.baked.find_character(&given(name, "name")));
    });
}

PopulaceStatus populace_baked_crowd_find_clip(PopulaceBakedCrowd baked, uint32_t character,
                                              const char* name, uint32_t* out) {
    return find_in_character(baked, character, &Character::find_clip, name, out);
}

PopulaceStatus populace_baked_crowd_find_part(PopulaceBakedCrowd baked, uint32_t character,
                                              const char* name, uint32_t* out) {
    return find_in_character(baked, character, &Character::find_part, name, out);
}

PopulaceStatus populace_baked_crowd_find_socket(PopulaceBakedCrowd baked, uint32_t character,
                                                const char* name, uint32_t* out) {
    return find_in_character(baked, character, &Character::find_socket, name, out);
}

PopulaceStatus populace_baked_crowd_default_outfit(PopulaceBakedCrowd baked, const char* body,
                                                   PopulaceChoice* outfit, size_t choice_count) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        check_room(choice_count, o.outfit_length(), "choices");
        const Wardrobe& wardrobe = o.baked.wardrobe;
        o.write_outfit(
            value_of(body == nullptr ? default_outfit(wardrobe) : default_outfit(wardrobe, body)),
            outfit, choice_count);
    });
}

PopulaceStatus populace_baked_crowd_wear(PopulaceBakedCrowd baked, const char* slot,
                                         const char* garment, PopulaceChoice* outfit,
                                         size_t choice_count) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        Outfit worn;
        o.read_outfit(outfit, choice_count, worn);
        value_of(wear(o.baked.wardrobe, &given(slot, "slot"), &given(garment, "garment"), worn));
        o.write_outfit(worn, outfit, choice_count);
    });
}

PopulaceStatus populace_baked_crowd_random_outfits(PopulaceBakedCrowd baked, const float* places,
                                                   size_t place_count, uint32_t seed,
                                                   PopulaceChoice* outfits, size_t choice_count) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        const std::size_t length = o.outfit_length();
        check_most(place_count, limits::characters, "places");
        check_room(choice_count / length, place_count, "outfits");
        const auto points = array_of<const glm::vec3>(places, place_count, "places");
        for (const Outfit& outfit : value_of(random_outfits(o.baked.wardrobe, points, seed))) {
            o.write_outfit(outfit, outfits, length);
            outfits += length;
        }
    });
}

PopulaceStatus populace_baked_crowd_find_wearer(PopulaceBakedCrowd baked,
                                                const PopulaceChoice* outfit, size_t choice_count,
                                                uint32_t* out) {
    return with<BakedObject>(baked, [&](const BakedObject& o) {
        Outfit worn;
        o.read_outfit(outfit, choice_count, worn);
        given(out, "out") = value_of(o.baked.find_wearer(worn));
    });
}
