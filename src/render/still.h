#pragma once

#include <memory>
#include <span>
#include <vector>

#include "render/still_mesh.h"

namespace populace::render {

/// A model in a scene that changes. It is uploaded once, and known by its address after that.
struct Still {
    enum class Role {
        prop,
        ground,
        bare_ground,  ///< Takes no notice of the field.
    };

    std::shared_ptr<const Model> model;
    Role role = Role::prop;

    /// In place of the model's, so that many can share them. `owner` keeps them alive.
    std::span<const Image> images;
    std::shared_ptr<const void> owner;

    /// Where it stands, turned and evenly scaled. Ground stands once, as it is.
    std::vector<glm::dmat4> places{glm::dmat4(1.0)};

    /// The model's, if another thread has made them to spare the one that draws.
    std::shared_ptr<const std::vector<StillMesh>> meshes;
};

}  // namespace populace::render
