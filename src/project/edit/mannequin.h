#pragma once

#include "project/edit/scene.h"

namespace populace::edit {

/// A scene's outfit, walking on the spot. An `Avatar` dresses and poses it, and it is skinned here.
class Mannequin {
public:
    /// A still for each draw that the avatar asks for.
    [[nodiscard]] Result<std::vector<render::Still>> pose(const Scene& scene, double time);

private:
    std::shared_ptr<const FittingRoom> room_;
    std::uint32_t character_ = none;
    std::optional<Avatar> avatar_;
};

/// Level ground around the origin, for something that is shown alone.
[[nodiscard]] render::Still lawn(float radius);

}  // namespace populace::edit
