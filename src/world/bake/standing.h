#pragma once

#include <map>

#include "world/bake/site.h"

namespace populace::world {

/// Finds places to stand: on ground that is not steep, and clear of buildings, blockers, roads and
/// those who came before.
class Standing {
public:
    /// Both must outlive it.
    Standing(const Site& site, const Map& map);

    /// For people who are `size` across. There are fewer than the count if its area has no more
    /// room.
    [[nodiscard]] std::vector<Stand> find(const CrowdPlan& plan, double size);

private:
    using Bin = std::pair<std::int64_t, std::int64_t>;

    [[nodiscard]] bool is_free(const glm::dvec3& point, double spacing) const;
    [[nodiscard]] bool suits(const GroundPoint& point, double elbow_room) const;

    const Site& site_;
    const Map& map_;
    std::map<Bin, std::vector<const Building*>> buildings_;
    std::multimap<Bin, glm::dvec2> taken_;
};

}  // namespace populace::world
