#pragma once

#include "project/edit/object_patch.h"

namespace populace::edit {

/// Changes a map's layers and species in a world's text, whether in the map or in a palette.
class RulesText {
public:
    /// `rules` are what the text now says of that map.
    RulesText(io::JsonDocument& json, const io::JsonPath& map, const FieldSetup& rules);

    void set_layer(std::uint32_t index, const Layer& layer);
    void set_species(std::uint32_t index, const Species& species);

    /// With its layer, if no other is in it.
    void remove_species(std::uint32_t index);

private:
    [[nodiscard]] io::JsonPath path_of(std::uint32_t species) const;
    ObjectPatch as_object(std::uint32_t species);

    io::JsonDocument& json_;
    io::JsonPath foliage_;
    const FieldSetup& rules_;
    std::vector<io::JsonPath> layers_;
};

}  // namespace populace::edit
