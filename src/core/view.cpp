#include "core/view.h"

#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

namespace populace {

glm::mat4 look(const glm::vec3& from, const glm::vec3& direction) {
    const bool vertical = std::abs(glm::normalize(direction).y) > 0.9999F;
    return glm::lookAt(from, from + direction, vertical ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0));
}

glm::mat4 Camera::to_clip(float aspect) const {
    return glm::perspective(field_of_view, aspect, near_plane, far_plane) *
           look(eye, look_at - eye);
}

}  // namespace populace
