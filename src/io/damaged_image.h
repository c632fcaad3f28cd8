#pragma once

#include "core/fail.h"

namespace populace::io {

/// `detail` is a decoder's own words, and may be null.
[[nodiscard]] inline tl::unexpected<Error> damaged_image(const char* format, const char* detail) {
    return fail(fmt::format("the {} image is damaged or cut short ({})", format,
                            detail != nullptr ? detail : "no detail"),
                "save or download it again");
}

}  // namespace populace::io
