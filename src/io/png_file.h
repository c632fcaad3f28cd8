#pragma once

#include <spng.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/fail.h"

namespace populace::io {

/// A PNG whose header is read, so that its size can be judged before its pixels are unpacked.
class PngFile {
public:
    [[nodiscard]] static Result<PngFile> open(std::span<const std::byte> bytes);

    [[nodiscard]] const spng_ihdr& header() const { return header_; }

    /// `Pixel` is RGBA, with 8 or 16 bits for each.
    template <class Pixel>
    [[nodiscard]] Result<std::vector<Pixel>> pixels() {
        POPULACE_TRY(check_length());
        std::vector<Pixel> all(std::size_t{header_.width} * header_.height);
        POPULACE_TRY(unpack(std::as_writable_bytes(std::span(all)),
                            sizeof(Pixel) == 4 ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16));
        return all;
    }

private:
    [[nodiscard]] Result<void> check_length() const;
    [[nodiscard]] Result<void> unpack(std::span<std::byte> out, spng_format format);

    std::vector<std::byte> bytes_;
    std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png_{spng_ctx_new(0), spng_ctx_free};
    spng_ihdr header_{};
};

}  // namespace populace::io
