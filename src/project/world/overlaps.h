#pragma once

#include <map>
#include <span>
#include <vector>

#include "populace/map.h"

namespace populace::project {

/// Finds buildings that stand in each other, comparing only those that are near.
class Overlaps {
public:
    explicit Overlaps(double cell_size) : side_(16 * cell_size) {}

    /// `earlier` is those added so far. Returns the first that `building` overlaps, or `none`.
    std::uint32_t add(const Building& building, std::span<const Building> earlier);

private:
    double side_;
    std::map<std::pair<double, double>, std::vector<std::uint32_t>> squares_;
    std::vector<std::uint32_t> large_;  ///< Those that reach too many squares to be listed in them.
};

}  // namespace populace::project
