#pragma once

#include "populace/curve.h"
#include "populace/field.h"
#include "populace/model.h"
#include "populace/section.h"
#include "populace/wardrobe.h"

// The first things that are done with what a reader accepts. Each bounds its work.
namespace populace::fuzz {

void use_model(const Model& model);
void use_section(const Section& section);
void use_curve(const Curve& curve);
void use_field(Field& field);

/// Also returns some outfits that keep its rules.
std::vector<Outfit> use_wardrobe(const Wardrobe& wardrobe);

/// From the world to clip space, for a camera at `eye`.
[[nodiscard]] glm::mat4 look_at_origin(const glm::vec3& eye);

}  // namespace populace::fuzz
