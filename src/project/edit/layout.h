#pragma once

#include "project/edit/scene.h"
#include "project/edit/works.h"

namespace populace::edit {

/// Sets a draft on the land that was last made for it, quickly enough for each frame. So a building
/// or a road follows a drag at once, and the ground and the people catch up.
class Layout {
public:
    void update(const Draft& draft, std::uint32_t map, const Land& land, Scene& scene);

    std::vector<EditedBuilding> buildings;
    std::vector<EditedRoad> roads;

private:
    void lay_buildings(const world::MapPlan& plan, const Land& land, Scene& scene);
    void lay_roads(const world::MapPlan& plan, const Land& land, Scene& scene);

    // What was worked out for an earlier draft, on the same land.
    std::shared_ptr<const Plots> lands_plots_;
    Plots plots_;
    std::vector<std::optional<std::pair<world::RoadPlan, RoadSketch>>> sketches_;
};

}  // namespace populace::edit
