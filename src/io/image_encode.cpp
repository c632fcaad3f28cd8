#include <spng.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>

#include "core/fail.h"
#include "io/image_codec.h"

namespace populace::io {
namespace {

using Bytes = std::vector<std::byte>;

tl::unexpected<Error> not_encoded(const char* format, const char* detail) {
    return fail(fmt::format("the {} image could not be encoded ({})", format, detail),
                "try a smaller picture");
}

Bytes copy_of(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return {first, first + size};
}

int append_png_bytes(spng_ctx* /*png*/, void* bytes, void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    Bytes& out = *static_cast<Bytes*>(bytes);
    try {
        out.insert(out.end(), first, first + size);
    } catch (const std::bad_alloc&) {
        return SPNG_IO_ERROR;
    }
    return 0;
}

/// Returns `SPNG_EOI` after the last row.
int encode_png_rows(spng_ctx* png, const Image& image, bool opaque) {
    const std::size_t width = image.width;
    // Each pixel is copied whole, and the next overwrites its alpha.
    std::vector<std::uint8_t> rgb(width * 3 + 1);
    int status = 0;
    for (std::size_t y = 0; y < image.height && status == 0; ++y) {
        const glm::u8vec4* row = &image.pixels[y * width];
        if (opaque) {
            std::uint8_t* out = rgb.data();
            for (std::size_t x = 0; x < width; ++x) std::memcpy(out + x * 3, row + x, 4);
            status = spng_encode_row(png, out, width * 3);
        } else {
            status = spng_encode_row(png, row, width * 4);
        }
    }
    return status;
}

/// A copy of an image in libwebp's layout.
class Picture {
public:
    Picture() = default;
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;
    ~Picture() { WebPPictureFree(&picture_); }

    Result<void> load(const Image& image) {
        POPULACE_TRY(check_pixels(image));
        if (std::max(image.width, image.height) > WEBP_MAX_DIMENSION) {
            return fail(fmt::format("the image is {} by {} pixels; WebP holds {} a side",
                                    image.width, image.height, WEBP_MAX_DIMENSION),
                        "scale it down, or write a PNG");
        }
        if (WebPPictureInit(&picture_) == 0) return not_encoded("WebP", "wrong libwebp version");
        picture_.use_argb = 1;
        picture_.width = static_cast<int>(image.width);
        picture_.height = static_cast<int>(image.height);
        const auto* rgba = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
        if (WebPPictureImportRGBA(&picture_, rgba, picture_.width * 4) != 0) return {};
        return not_encoded("WebP", "out of memory");
    }

    WebPPicture* get() { return &picture_; }

private:
    WebPPicture picture_{};
};

Result<void> check_animation(std::span<const Image> frames, float frames_per_second) {
    if (frames.empty()) return fail("the animation has no frames", "give it at least one");
    // WebP counts whole milliseconds.
    if (!(frames_per_second >= 0.01F && frames_per_second <= 1000.0F)) {
        return fail(fmt::format("{} frames a second is out of range", frames_per_second),
                    "choose a rate from 0.01 to 1000");
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        POPULACE_TRY(check_pixels(frames[i]));
        if (frames[i].width == frames[0].width && frames[i].height == frames[0].height) continue;
        return fail(
            fmt::format("frame {} is {} by {} pixels, but the first is {} by {}", i,
                        frames[i].width, frames[i].height, frames[0].width, frames[0].height),
            "give all frames one size");
    }
    return {};
}

}  // namespace

Result<Bytes> encode_png(const Image& image) {
    POPULACE_TRY(check_pixels(image));
    const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(),
                                    [](const glm::u8vec4& pixel) { return pixel.a == 255; });
    spng_ihdr header{.width = image.width, .height = image.height, .bit_depth = 8};
    header.color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;

    Bytes bytes;
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                  spng_ctx_free);
    int status = spng_set_png_stream(png.get(), append_png_bytes, &bytes);
    if (status == 0) status = spng_set_ihdr(png.get(), &header);
    // Trying every filter on every row would take most of the time.
    if (status == 0) status = spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    if (status == 0) status = spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 1);
    if (status == 0) {
        status = spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    }
    if (status == 0) status = encode_png_rows(png.get(), image, opaque);
    if (status != SPNG_EOI) return not_encoded("PNG", spng_strerror(status));
    return bytes;
}

Result<Bytes> as_png(const Image& image) {
    if (!image.pixels.empty()) return encode_png(image);
    Result<Image> decoded = decode_pixels(image.encoded);
    if (decoded) return encode_png(*decoded);
    return fail(fmt::format("image '{}': {}", image.name, decoded.error().cause),
                decoded.error().remedy);
}

Result<Bytes> encode_webp(const Image& image) {
    Picture picture;
    POPULACE_TRY(picture.load(image));
    WebPConfig config{};
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, 2) == 0) {
        return not_encoded("WebP", "wrong libwebp version");
    }
    config.exact = 1;  // Keeps the colour of transparent pixels, which filtering shows.

    WebPMemoryWriter writer{};
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> clear(
        &writer, WebPMemoryWriterClear);
    picture.get()->writer = WebPMemoryWrite;
    picture.get()->custom_ptr = &writer;
    if (WebPEncode(&config, picture.get()) == 0) return not_encoded("WebP", "out of memory");
    return copy_of(writer.mem, writer.size);
}

Result<Bytes> encode_webp_animation(std::span<const Image> frames, float frames_per_second) {
    POPULACE_TRY(check_animation(frames, frames_per_second));
    WebPAnimEncoderOptions options{};
    WebPConfig config{};
    if (WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config) == 0) {
        return not_encoded("WebP", "wrong libwebp version");
    }
    config.quality = 90.0F;
    config.method = 3;
    const std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(
        WebPAnimEncoderNew(static_cast<int>(frames[0].width), static_cast<int>(frames[0].height),
                           &options),
        WebPAnimEncoderDelete);
    if (!encoder) return not_encoded("WebP", "out of memory");

    const auto add = [&](WebPPicture* picture, std::size_t index) -> Result<void> {
        const auto ms = std::lround(1000.0 * static_cast<double>(index) / frames_per_second);
        if (WebPAnimEncoderAdd(encoder.get(), picture, static_cast<int>(ms), &config) != 0)
            return {};
        return not_encoded("WebP", WebPAnimEncoderGetError(encoder.get()));
    };
    for (std::size_t i = 0; i < frames.size(); ++i) {
        Picture picture;
        POPULACE_TRY(picture.load(frames[i]));
        POPULACE_TRY(add(picture.get(), i));
    }
    POPULACE_TRY(add(nullptr, frames.size()));  // Says when the last frame ends.

    WebPData data{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> clear(&data, WebPDataClear);
    if (WebPAnimEncoderAssemble(encoder.get(), &data) == 0) {
        return not_encoded("WebP", WebPAnimEncoderGetError(encoder.get()));
    }
    return copy_of(data.bytes, data.size);
}

}  // namespace populace::io
