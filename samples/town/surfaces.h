#pragma once

#include "populace/image.h"

// All of them tile.
namespace populace::samples::town {

Image cobbles_image();
Image masonry_image();
Image water_image();
Image shingle_image();

/// These two are pale, for vertex colours to dye.
Image roof_image();
Image plaster_image();

}  // namespace populace::samples::town
