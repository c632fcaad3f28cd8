#pragma once

#include "foliage/record.h"

namespace populace::foliage {

/// Tilts the plant toward that normal, as far as its species does.
void tilt_to(Plant& plant, const Species& species, const glm::vec3& normal);

/// Gives a new plant all but its root. Looks depend only on the settings and on where it stands.
void set_looks(Plant& plant, const FieldSetup& setup, std::uint32_t species, const Steps& root,
               const glm::vec3& normal, const Interval& scale);

}  // namespace populace::foliage
