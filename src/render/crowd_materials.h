#pragma once

#include <array>
#include <string>
#include <vector>

#include "populace/baked_crowd.h"
#include "render/materials.h"

namespace populace::render {

/// The defines that make shaders/crowd.vert and crowd.frag fit one material of this crowd.
[[nodiscard]] std::string crowd_defines(const BakedCrowd& baked, std::uint32_t material, Pass pass);

/// The programs and textures of a crowd's materials.
class CrowdMaterials {
public:
    /// `defines` go into every program. Depth programs are linked only if there are `shadows`.
    [[nodiscard]] static Result<CrowdMaterials> create(const BakedCrowd& baked,
                                                       const std::string& defines, bool shadows);

    /// Makes the material current, with its textures and face culling.
    [[nodiscard]] const Program& use(std::uint32_t material, Pass pass) const;

private:
    struct Entry {
        std::array<Program, 2> programs;
        Maps maps{};
    };

    const BakedCrowd* baked_ = nullptr;
    std::vector<Entry> entries_;
};

}  // namespace populace::render
