#pragma once

#include "populace/field_files.h"
#include "populace/render_file.h"

namespace populace::project {

struct Outlook {
    Camera camera;
    Lighting lighting;
};

/// Where to see a field from, as far as `options` do not say, and light that suits that view.
[[nodiscard]] Result<Outlook> choose_outlook(const FieldScene& scene, const StageOptions& options,
                                             float aspect, Warnings& warnings);

}  // namespace populace::project
