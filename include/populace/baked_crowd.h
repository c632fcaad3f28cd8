#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "populace/model.h"
#include "populace/skinner.h"
#include "populace/wardrobe.h"

// What baking makes and a crowd file holds. An *address* is an index into `BakedCrowd::animation`;
// docs/crowd-format.md says what lies there.
namespace populace {

enum class Encoding {
    bone,    ///< Joint keys: small, and crossfades bend at the joints.
    vertex,  ///< Every vertex in every frame: large, but holds morphs.
};

/// A range of the crowd's indices that has one material.
struct Surface {
    std::uint32_t material = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    bool double_sided = false;  ///< As in the source, which a shared material cannot tell.
    bool rigid = false;         ///< Not skinned in the source: normals take the inverse transpose.
    std::optional<glm::vec4> face_area;  ///< The UVs at a face's top left and bottom right.
    std::uint32_t variants = none;       ///< Address of how it looks in each variant of its part.

    /// Lists of garments. Skin is hidden while the outfit has one from each, if there are any.
    std::vector<std::vector<std::uint32_t>> covered_by;

    std::vector<IndexRange> lods;  ///< One for each of `Character::lods`. It may be empty.
};

/// A mesh that each member of a crowd can show or hide.
struct Part {
    std::string name;
    std::string holder;  ///< The joint that carries a rigid part; empty for a skinned one.
    std::vector<Surface> surfaces;
    std::uint32_t body = none;     ///< Of the wardrobe: only outfits with that body show the part.
    std::uint32_t garment = none;  ///< Likewise.
};

/// A joint or other node to which a game can attach things.
struct Socket {
    std::string name;
    std::uint32_t joint = 0;  ///< In the character's rig.
    glm::mat4 offset{1.0F};   ///< From the socket's space to that joint's.
};

struct BakedClip {
    std::string name;
    float duration = 0.0F;        ///< In seconds.
    Box bounds;                   ///< Holds every part at every time.
    std::uint32_t keys = 0;       ///< Address of the joint keys, which sockets always use.
    std::uint32_t frames = none;  ///< Address of the vertex frames, in the vertex encoding.

    /// How far it walks over the ground in one loop, as (x, z). Zero if it stays where it is.
    glm::vec2 travel{0.0F};
    glm::vec2 root_motion{0.0F};  ///< The part of that by which the clip itself moves the model.
};

struct Character {
    std::string name;
    Encoding encoding = Encoding::bone;
    float tolerance = 0.0F;        ///< In metres, as asked for.
    float error = 0.0F;            ///< In metres: the largest gap measured from exact playback.
    std::uint32_t influences = 0;  ///< Joints for each vertex; 0 in the vertex encoding.
    std::uint32_t rig = 0;         ///< Address of the joints. Characters that share it share keys.
    std::uint32_t skin = none;     ///< Address of the inverse binds, in the bone encoding.
    std::vector<Part> parts;
    std::vector<BakedClip> clips;
    std::vector<Socket> sockets;
    std::vector<std::string> unused_joints;  ///< Nodes that move no vertex, so were not stored.
    std::vector<std::uint32_t> bodies;       ///< Those of the wardrobe that it can be, if any.

    /// For each coarser level of detail, up to `max_lods`: how far its surface may lie from the
    /// full one in any pose that was tried, in metres.
    std::vector<float> lods;
    static constexpr std::size_t max_lods = 10;

    /// Each gives an index, or an error that lists the nearest names.
    [[nodiscard]] Result<std::uint32_t> find_clip(std::string_view wanted) const;
    [[nodiscard]] Result<std::uint32_t> find_part(std::string_view wanted) const;
    [[nodiscard]] Result<std::uint32_t> find_socket(std::string_view wanted) const;
};

/// A grid of faces, numbered along the rows from the top left.
struct FaceSheet {
    std::uint32_t image = 0;
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
};

struct BakedCrowd {
    Mesh mesh;  ///< All vertices and indices. Joints index the skin of the vertex's character.
    std::vector<float> columns;  ///< Each vertex's place in a frame; empty if nobody has frames.
    std::vector<Material> materials;
    std::vector<Image> images;
    std::optional<FaceSheet> faces;
    std::vector<Character> characters;
    Wardrobe wardrobe;                     ///< Has no bodies unless the crowd was baked from one.
    std::vector<std::uint32_t> animation;  ///< Read by shaders as a texture, two words a texel.
    std::uint32_t texture_width = 4096;    ///< Texels in a row of that texture: a power of two.

    [[nodiscard]] Result<std::uint32_t> find_character(std::string_view wanted) const;

    /// The character that has the outfit's body. Fails if the outfit breaks the wardrobe's rules.
    [[nodiscard]] Result<std::uint32_t> find_wearer(const Outfit& outfit) const;

    [[nodiscard]] std::uint32_t joint_count(const Character& who) const {
        return animation[who.rig];
    }

    /// The matrices that a pose pass writes for each pose: zero if nobody has the bone encoding.
    [[nodiscard]] std::uint32_t pose_slots() const;
};

/// Checks that playback can follow every index and address. Baked and loaded crowds have passed.
[[nodiscard]] Result<void> validate(const BakedCrowd& crowd);

/// A static model of one character at one moment, decoded on the CPU. It has every part or, if it
/// has outfits, the default one.
[[nodiscard]] Result<Model> freeze(const BakedCrowd& crowd, std::uint32_t character,
                                   const Moment& moment);

/// The same for the wearer of `outfit`.
[[nodiscard]] Result<Model> freeze(const BakedCrowd& crowd, const Outfit& outfit,
                                   const Moment& moment);

}  // namespace populace
