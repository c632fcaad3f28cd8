#pragma once

#include "project/edit/session.h"

// What the palette and the brush both do with the painted fields of a map.
namespace populace::edit {

/// Gives a bed new settings, if they are valid.
[[nodiscard]] Result<void> change_bed(Draft& draft, std::uint32_t index,
                                      const std::function<void(FieldSetup&)>& change);

/// Adds a species to the map's last field, in the layer of that name, which is made if need be. A
/// map without a field gets one.
[[nodiscard]] Result<Draft> with_species(const Session& session, Draft draft, Species species,
                                         const Layer& layer);

/// Trees keep apart, and grass need not.
[[nodiscard]] float usual_spacing(const Box& bounds);

/// Fails while any is being scattered, or put on the ground.
[[nodiscard]] Result<void> check_settled(const Session& session);

}  // namespace populace::edit
