#pragma once

#include "populace/render_file.h"

namespace populace::project {

/// A crowd that is ready to have its picture taken.
struct Stage {
    Crowd crowd;
    Camera camera;
    Lighting lighting;
    std::vector<MemberId> members;
};

/// With `loop_seconds` above zero, speeds are nudged so that clips come round after that long.
[[nodiscard]] Result<Stage> set_stage(const BakedCrowd& baked, const StageOptions& options,
                                      float aspect, float loop_seconds, Warnings& warnings);

}  // namespace populace::project
