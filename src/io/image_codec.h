#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "populace/image.h"
#include "populace/result.h"

// Image files in memory. Errors name no file: the caller knows which it is.
namespace populace::io {

enum class ImageFormat { unknown, png, jpeg, webp, bmp, tga };

/// Judges by the first bytes alone. TGA has no signature, so a plausible header counts as one.
[[nodiscard]] ImageFormat sniff_image(std::span<const std::byte> bytes);

/// The pixels, width and height of an image file. Nothing else of the result is filled.
[[nodiscard]] Result<Image> decode_pixels(std::span<const std::byte> bytes);

/// Fails unless the image has all its pixels, and sides within the limit.
[[nodiscard]] Result<void> check_pixels(const Image& image);

/// The pixels as an 8-bit PNG, without alpha if all are opaque. Favours speed over size.
[[nodiscard]] Result<std::vector<std::byte>> encode_png(const Image& image);

/// From the image's pixels, or failing that from its encoded bytes.
[[nodiscard]] Result<std::vector<std::byte>> as_png(const Image& image);

/// The pixels as a lossless WebP.
[[nodiscard]] Result<std::vector<std::byte>> encode_webp(const Image& image);

/// Frames of equal size as a lossy, looping WebP.
[[nodiscard]] Result<std::vector<std::byte>> encode_webp_animation(std::span<const Image> frames,
                                                                   float frames_per_second);

}  // namespace populace::io
