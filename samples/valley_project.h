#pragma once

#include <map>
#include <string>
#include <vector>

#include "populace/model.h"

namespace populace::samples {

/// The demo's files besides its villagers, by their paths within it.
struct ValleyProject {
    std::map<std::string, Model> models;
    std::map<std::string, Image> images;
    std::map<std::string, std::string> others;  ///< `world.json` is among them.
};

[[nodiscard]] ValleyProject valley_project();

}  // namespace populace::samples
