#pragma once

#include <span>
#include <string>
#include <vector>

#include "populace/render_file.h"
#include "world/habits.h"

// Decides how each character of a crowd appears in a picture.
namespace populace::project {

struct Role {
    std::vector<std::uint32_t> clips;
    std::vector<std::vector<std::uint32_t>> hands;  ///< Props of which one shows at a time.
    float scale = 1.0F;      ///< Brings a model that is not in metres to a person's size.
    glm::vec3 origin{0.0F};  ///< The point of the model that stands on its spot.
    Box box;                 ///< Around that spot, in metres, as its first clip starts.
};

[[nodiscard]] Result<std::vector<Role>> cast_roles(const BakedCrowd& baked,
                                                   const StageOptions& options, Warnings& warnings);

}  // namespace populace::project
