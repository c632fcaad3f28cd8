#pragma once

#include "core/fail.h"
#include "core/limits.h"

namespace populace {

/// The counts are doubles, which no file can overflow.
[[nodiscard]] inline Result<void> check_model_size(double vertices, double triangles = 0.0) {
    const auto refuse = [](double count, const char* things, std::size_t most) {
        return fail(fmt::format("it has {:.0f} {}; the limit is {}", count, things, most),
                    "split the model, or simplify it");
    };
    if (vertices > limits::vertices) return refuse(vertices, "vertices", limits::vertices);
    if (triangles > limits::triangles) return refuse(triangles, "triangles", limits::triangles);
    return {};
}

}  // namespace populace
