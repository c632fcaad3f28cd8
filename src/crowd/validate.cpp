#include <algorithm>
#include <cmath>
#include <set>

#include "core/fail.h"
#include "core/limits.h"
#include "core/validate.h"
#include "crowd/layout.h"
#include "populace/baked_crowd.h"

namespace populace {
namespace {

using layout::Word;
using Words = std::span<const Word>;

Result<void> damaged(const std::string& cause) {
    return fail(cause, "the crowd is damaged; bake it again");
}

/// The words from `address` on, which are none if it lies outside.
Words from(Words words, std::size_t address) {
    return words.subspan(std::min(address, words.size()));
}

bool finite(Words words) {
    constexpr Word exponent = 0x7F800000U;
    return std::none_of(words.begin(), words.end(),
                        [](Word word) { return (word & exponent) == exponent; });
}

bool rising_times(Words times) {
    return !times.empty() && times.back() < 0x7F800000U &&
           std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end();
}

/// A count, then that many records of an index and some floats.
template <class IndexIsSound>
bool sound_table(Words table, std::size_t width, const IndexIsSound& index_is_sound) {
    if (table.empty() || table[0] == 0 || table[0] > limits::joints) return false;
    if (table.size() < 1 + table[0] * width) return false;
    for (std::size_t i = 0; i < table[0]; ++i) {
        const Words record = table.subspan(1 + i * width, width);
        if (!index_is_sound(record[0], i) || !finite(record.subspan(1))) return false;
    }
    return true;
}

bool sound_track(Words track, bool rotation) {
    if (track.empty()) return false;
    const std::size_t count = track[0] >> layout::track_count_shift;
    const std::size_t width = layout::value_words(rotation, track[0]);
    return count <= (track.size() - 1) / (1 + width) && rising_times(track.subspan(1, count)) &&
           (width == 2 || finite(track.subspan(1 + count, count * width)));
}

bool sound_keys(Words keys, std::size_t joints) {
    if (keys.size() < 3 * joints) return false;
    for (std::size_t i = 0; i < 3 * joints; ++i) {
        if (keys[i] != 0 && !sound_track(from(keys, keys[i]), i % 3 == 1)) return false;
    }
    return true;
}

bool sound_frames(Words frames, std::size_t columns_used) {
    if (frames.size() < layout::frames_times) return false;
    const std::size_t count = frames[layout::frames_count];
    const std::size_t columns = frames[layout::frames_columns];
    const std::size_t width = frames[layout::frames_vertex_words];
    if ((width != 2 && width != 4) || columns == 0 || columns < columns_used) return false;
    return count <= frames.size() &&
           count <= from(frames, layout::frames_vertices(count)).size() / width / columns &&
           finite(frames.subspan(layout::frames_origin, 6)) &&
           rising_times(frames.subspan(layout::frames_times, count));
}

class Checker {
public:
    explicit Checker(const BakedCrowd& crowd) : crowd_(crowd), words_(crowd.animation) {}

    Result<void> check(const Character& character) {
        const auto fault = [&](const std::string& what) {
            return damaged(fmt::format("character '{}': {}", character.name, what));
        };
        const Words rig = from(words_, character.rig);
        const auto parent_first = [](Word parent, std::size_t j) {
            return parent == none || parent < j;
        };
        if (!sound_table(rig, layout::joint_words, parent_first)) {
            return fault("its rig is out of range or not finite");
        }
        const bool bone = character.encoding == Encoding::bone;
        const Words skin = from(words_, character.skin);
        const auto in_rig = [&](Word joint, std::size_t) { return joint < rig[0]; };
        if (bone && !sound_table(skin, layout::entry_words, in_rig)) {
            return fault("its skin is out of range or not finite");
        }
        if (character.parts.empty() || character.clips.empty()) return fault("it is empty");
        const std::vector<float>& lods = character.lods;
        if (lods.size() > Character::max_lods || !std::is_sorted(lods.begin(), lods.end()) ||
            !std::all_of(lods.begin(), lods.end(),
                         [](float e) { return std::isnormal(e) && e > 0; }))
            return fault("its levels of detail are too many, or out of order");
        std::size_t used = 0;
        for (const Part& part : character.parts) {
            if (!scan_part(part, bone, lods.size(), used) || (bone && used > skin[0])) {
                return fault(fmt::format("part '{}' has an index out of range", part.name));
            }
        }
        for (const Part& part : character.parts) {
            if (!sound_wear(character, part))
                return fault(fmt::format("part '{}' does not match the wardrobe", part.name));
        }
        for (const Socket& socket : character.sockets) {
            if (socket.joint >= rig[0])
                return fault(fmt::format("socket '{}' has no joint", socket.name));
        }
        for (const BakedClip& clip : character.clips) {
            if (!sound_clip(clip, rig[0]) ||
                (!bone &&
                 (clip.frames % 2 != 0 || !sound_frames(from(words_, clip.frames), used)))) {
                return fault(fmt::format("clip '{}' is out of range or not finite", clip.name));
            }
        }
        return {};
    }

private:
    /// Raises `used` to the number of skin entries or columns that the part's vertices need.
    bool scan_part(const Part& part, bool bone, std::size_t lods, std::size_t& used) const {
        const Mesh& mesh = crowd_.mesh;
        if (part.surfaces.empty() || (bone ? mesh.influences == 0 : crowd_.columns.empty())) {
            return false;
        }
        const auto scan = [&](const IndexRange& range) {
            const Words indices = from(mesh.indices, range.first);
            if (range.count % 3 != 0 || range.count > indices.size()) return false;
            for (const std::size_t v : indices.first(range.count)) {
                const std::uint16_t* joints = mesh.joints.data() + v * mesh.influences;
                const std::size_t last = bone ? *std::max_element(joints, joints + mesh.influences)
                                              : static_cast<std::size_t>(crowd_.columns[v]);
                used = std::max(used, last + 1);
            }
            return true;
        };
        return std::all_of(part.surfaces.begin(), part.surfaces.end(), [&](const Surface& s) {
            return s.material < crowd_.materials.size() && s.index_count > 0 &&
                   s.lods.size() == lods && scan({s.first_index, s.index_count}) &&
                   std::all_of(s.lods.begin(), s.lods.end(), scan);
        });
    }

    [[nodiscard]] bool sound_wear(const Character& character, const Part& part) const {
        const std::vector<Garment>& garments = crowd_.wardrobe.garments;
        const auto is_garment = [&](std::uint32_t garment) {
            return garment < garments.size() && !character.bodies.empty();
        };
        std::size_t variants = 0;
        if (part.body != none) {
            const auto& own = character.bodies;
            if (part.garment != none || std::count(own.begin(), own.end(), part.body) == 0)
                return false;
            variants = crowd_.wardrobe.bodies[part.body].variants.size();
        } else if (part.garment != none) {
            if (!is_garment(part.garment)) return false;
            variants = garments[part.garment].variants.size();
        }
        const std::size_t size = std::max<std::size_t>(variants, 1) * layout::variant_words;
        return std::all_of(part.surfaces.begin(), part.surfaces.end(), [&](const Surface& s) {
            const Words table = from(words_, s.variants);
            return (s.variants == none ||
                    (s.variants % 2 == 0 && table.size() >= size && finite(table.first(size)))) &&
                   std::all_of(s.covered_by.begin(), s.covered_by.end(), [&](const auto& any) {
                       return std::all_of(any.begin(), any.end(), is_garment);
                   });
        });
    }

    bool sound_clip(const BakedClip& clip, Word joints) {
        const glm::vec3 size = clip.bounds.max - clip.bounds.min;
        if (!(clip.duration >= 0.0F) ||
            !std::isfinite(clip.duration + size.x + size.y + size.z + glm::length(clip.travel) +
                           glm::length(clip.root_motion))) {
            return false;
        }
        const bool seen = !checked_keys_.insert({clip.keys, joints}).second;
        return seen || sound_keys(from(words_, clip.keys), joints);
    }

    const BakedCrowd& crowd_;
    Words words_;
    std::set<std::pair<Word, Word>> checked_keys_;
};

/// Each body belongs to exactly one character.
Result<void> check_wardrobe(const BakedCrowd& crowd) {
    const Wardrobe& wardrobe = crowd.wardrobe;
    std::vector<std::uint32_t> bodies;
    for (const Character& who : crowd.characters)
        bodies.insert(bodies.end(), who.bodies.begin(), who.bodies.end());
    std::sort(bodies.begin(), bodies.end());
    bool each_once = bodies.size() == wardrobe.bodies.size();
    for (std::size_t b = 0; b < bodies.size(); ++b) each_once = each_once && bodies[b] == b;
    if (!each_once) return damaged("its characters do not have the wardrobe's bodies");
    if (bodies.empty() && wardrobe.slots.empty() && wardrobe.garments.empty()) return {};
    const Result<void> rules = validate(wardrobe);
    return rules ? rules : damaged("its wardrobe: " + rules.error().cause);
}

}  // namespace

Result<void> validate(const BakedCrowd& crowd) {
    if (crowd.characters.empty()) return damaged("it has no characters");
    POPULACE_TRY(validate_vertices(crowd.mesh));
    POPULACE_TRY(validate_looks(crowd.materials, crowd.images));
    const auto whole = [](float column) { return column >= 0.0F && column <= 0x1p24F; };
    if (crowd.mesh.uvs.size() != 1 || crowd.mesh.influences > 8 ||
        (!crowd.columns.empty() && crowd.columns.size() != crowd.mesh.positions.size()) ||
        !std::all_of(crowd.columns.begin(), crowd.columns.end(), whole)) {
        return damaged("its vertices lack UVs, or have unsound influences or columns");
    }
    if (const std::uint32_t width = crowd.texture_width;
        width == 0 || (width & (width - 1)) != 0 || width > limits::image_side) {
        return damaged(fmt::format("its texture width of {} is not a power of two up to {}",
                                   crowd.texture_width, limits::image_side));
    }
    if (const auto& faces = crowd.faces;
        faces &&
        (faces->image >= crowd.images.size() || std::min(faces->columns, faces->rows) == 0 ||
         std::max(faces->columns, faces->rows) > limits::image_side)) {
        return damaged("its face sheet has no image or no cells");
    }
    POPULACE_TRY(check_wardrobe(crowd));
    Checker checker(crowd);
    for (const Character& character : crowd.characters) POPULACE_TRY(checker.check(character));
    return {};
}

}  // namespace populace
