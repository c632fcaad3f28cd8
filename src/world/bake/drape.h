#pragma once

#include "world/bake/course.h"

namespace populace::world {

/// Lays the posts on the ground, as smoothly as lets none of it through, and makes the curve follow
/// them. Spans run straight from end to end.
void drape(Course& course, const foliage::Surface& ground);

}  // namespace populace::world
