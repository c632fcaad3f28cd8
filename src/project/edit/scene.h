#pragma once

#include "project/edit/cast_maker.h"
#include "project/edit/land.h"

namespace populace::edit {

/// What an editor shows, at one moment. It never changes, and shares all that is large.
struct Scene {
    Map map;  ///< With the buildings that stand.
    std::shared_ptr<const Works> works;
    std::vector<render::Still> stills;

    std::vector<BedPtr> beds;      ///< That of the rules first, if there are any.
    std::vector<AssetPtr> plants;  ///< For the species of each in turn.
    std::vector<world::Erasure> erased;

    std::shared_ptr<const People> people;
    std::map<std::string, AssetPtr> portraits;  ///< What needs a thumbnail.

    std::shared_ptr<const FittingRoom> room;
    Outfit outfit;
    DressMode mode = DressMode::merged;
};

}  // namespace populace::edit
