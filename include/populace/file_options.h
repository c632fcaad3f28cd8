#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "populace/model_io.h"

// Options that the functions from file to file share. Those do what the commands do, and are in
// `populace::project`. Each leaves an existing output as it was when it fails, and refuses to
// overwrite its own input.
namespace populace {

/// How source models are read. None of it applies to a baked crowd.
struct SourceOptions {
    ReadOptions read;
    std::vector<std::filesystem::path> animations;  ///< Files whose clips every model is given.
    std::vector<std::string> map;  ///< `[NAME:]JOINT=JOINT`: a clip's or part's, then the model's.
};

/// One outfit of a wardrobe.
struct OutfitOptions {
    std::string body;  ///< `NAME` or `NAME:VARIANT`; by default the first.
    std::vector<std::string>
        wear;  ///< `SLOT=PART` or `SLOT=PART:VARIANT`, over the default outfit.

    [[nodiscard]] bool given() const { return !body.empty() || !wear.empty(); }
};

/// How a world becomes one map.
struct WorldOptions {
    std::string map;              ///< By default the first.
    std::filesystem::path build;  ///< Where to build it. By default nothing is kept.
};

}  // namespace populace
