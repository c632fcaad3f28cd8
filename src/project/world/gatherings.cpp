#include "project/world/gatherings.h"

#include <algorithm>

#include "project/world/whereabouts.h"
#include "world/bake/road_lanes.h"
#include "world/bake/standing.h"
#include "world/room.h"

namespace populace::project {
namespace {

Result<void> add_lanes(const world::CrowdPlan& crowd, const world::RoadPlan& road,
                       const Roadworks& roads, const glm::dvec3& origin, const glm::vec2& size,
                       Gathering& out, Warnings& warnings) {
    double length = 0.0;
    for (const world::Course& course : roads.courses) {
        if (course.road != &road) continue;
        Result<std::vector<Lane>> lanes = world::lanes_on(course, crowd, size.x, origin);
        POPULACE_TRY(lanes);
        for (Lane& lane : *lanes) {
            for (std::size_t p = 1; p < lane.points.size(); ++p)
                length += glm::distance(lane.points[p - 1], lane.points[p]);
            out.lanes.push_back(std::move(lane));
        }
    }
    const double room = size.y;
    if (crowd.count * room > length) {
        warnings.push_back(
            fmt::format("its lanes have room for about {:.0f}, so its {} will overlap",
                        length / room, crowd.count));
    }
    return {};
}

/// Where no characters were named, it names those who suit, unless that is all or none.
void leave_out_unsuited(Gathering& gathering, const BakedCrowd& cast, Warnings& warnings) {
    if (!gathering.characters.empty() || room_for(gathering, cast)) return;
    Warnings reasons;
    Gathering alone = gathering;
    for (const Character& who : cast.characters) {
        alone.characters = {who.name};
        if (room_for(alone, cast)) {
            gathering.characters.push_back(who.name);
        } else {
            reasons.push_back(who.name + " is left out of it, having no clip that suits");
        }
    }
    if (!gathering.characters.empty())
        warnings.insert(warnings.end(), reasons.begin(), reasons.end());
}

}  // namespace

BakeFilesOptions bake_options_of(const world::CastPlan& cast) {
    return {{.read = {cast.exclude, cast.textures},
             .animations = {cast.animations.begin(), cast.animations.end()}},
            {.tolerance = cast.tolerance, .clips = cast.clips, .lods = true}};
}

Result<void> place_crowds(const std::filesystem::path& file,
                          std::span<const world::CrowdPlan> crowds,
                          std::span<const world::RoadPlan> plans, const Roadworks& roads,
                          const BakedCrowd& cast, Map& map, Warnings& warnings) {
    const world::Site site = roads.site();
    world::Standing standing(site, map);
    for (const world::CrowdPlan& crowd : crowds) {
        const Whereabouts here(file, crowd.line, "crowd", crowd.gathering.name);
        Gathering& gathering = map.gatherings.emplace_back(crowd.gathering);
        gathering.walkers = crowd.road != none ? std::max(crowd.count, 1U) : 0;
        Warnings noted;
        leave_out_unsuited(gathering, cast, noted);
        const Result<glm::vec2> size = here.of(room_for(gathering, cast));
        POPULACE_TRY(size);
        gathering.walkers = std::min(gathering.walkers, crowd.count);
        if (crowd.road != none) {
            POPULACE_TRY(here.of(
                add_lanes(crowd, plans[crowd.road], roads, map.origin, *size, gathering, noted)));
        } else if (gathering.stands = standing.find(crowd, std::max(size->x, size->y));
                   gathering.stands.size() < crowd.count) {
            noted.push_back(fmt::format(
                "its area has room for {} of its {}, on gentle ground and clear of roads and "
                "buildings; widen it, or give less \"spacing\"",
                gathering.stands.size(), crowd.count));
        }
        here.pass_on(noted, warnings);
    }
    return {};
}

}  // namespace populace::project
