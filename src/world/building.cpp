#include "populace/map.h"

namespace populace {

Footprint Building::footprint() const {
    // Reaching a little below its floor lets it take in all of the ground under it.
    return {FootprintCells{cells, glm::vec2(cell_size)}, position, heading, {-2.0F, height}};
}

}  // namespace populace
