#pragma once

#include <span>
#include <vector>

#include "crowd/decode.h"
#include "populace/baked_crowd.h"

namespace populace::baking {

/// Poses chosen vertices of a baked character, in either encoding.
class VertexPoser {
public:
    VertexPoser(const BakedCrowd& crowd, const Character& who);

    void set(const BakedClip& clip, float time);
    [[nodiscard]] std::vector<glm::vec3> positions(std::span<const std::uint32_t> vertices) const;

private:
    const BakedCrowd& crowd_;
    const Character& who_;
    RigPoser poser_;
    std::span<const Affine> palette_;
    const BakedClip* clip_ = nullptr;
    float time_ = 0.0F;
};

/// Those of the character without its props, ascending.
[[nodiscard]] std::vector<std::uint32_t> vertices_of(const BakedCrowd& crowd, const Character& who);

/// About `most` of them, evenly picked.
[[nodiscard]] std::vector<std::uint32_t> thinned(const std::vector<std::uint32_t>& vertices,
                                                 std::size_t most);

}  // namespace populace::baking
