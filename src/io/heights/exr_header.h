#pragma once

#include <tinyexr.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "populace/result.h"

namespace populace::io {

/// Owns what tinyexr allocates for a header.
struct ExrHeader : EXRHeader {
    ExrHeader() : EXRHeader{} {}
    ExrHeader(const ExrHeader&) = delete;
    ExrHeader& operator=(const ExrHeader&) = delete;
    ~ExrHeader() { FreeEXRHeader(this); }

    [[nodiscard]] std::int64_t columns() const {
        return std::int64_t{1} + data_window.max_x - data_window.min_x;
    }
    [[nodiscard]] std::int64_t rows() const {
        return std::int64_t{1} + data_window.max_y - data_window.min_y;
    }

    std::size_t unpacked_bytes = 0;
};

[[nodiscard]] tl::unexpected<Error> damaged_exr(const char* detail);

/// Checks all but the pixels themselves, and sets the header to load the largest level as floats.
[[nodiscard]] Result<void> read_exr_header(std::span<const std::byte> bytes, ExrHeader& header);

}  // namespace populace::io
