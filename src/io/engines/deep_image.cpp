#include "io/engines/deep_image.h"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "io/engines/byte_writer.h"

// tinyexr and spng would compress on one thread, which is most of the time of a large export.
namespace populace::io {
namespace {

using Octets = std::vector<std::uint8_t>;

/// What EXR's ZIP compression packs together. PNG's pieces may be of any size.
constexpr std::uint32_t band_rows = 16;

struct Band {
    Octets packed;  ///< Empty if zlib failed.
    uLong checksum = 0;
    std::size_t size = 0;
};

/// A stretch of a deflate stream, with no header. Only the `last` one ends the stream.
Band deflated(Octets& raw, bool last) {
    Band band{{}, adler32(1, raw.data(), static_cast<uInt>(raw.size())), raw.size()};
    z_stream stream{};
    // Differences of smooth data repeat in runs or not at all, so a search would find no more.
    if (deflateInit2(&stream, 1, Z_DEFLATED, -15, 8, Z_RLE) != Z_OK) return band;
    Octets out(deflateBound(&stream, raw.size()) + 16);
    stream.next_in = raw.data();
    stream.avail_in = static_cast<uInt>(raw.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    if (deflate(&stream, last ? Z_FINISH : Z_FULL_FLUSH) == (last ? Z_STREAM_END : Z_OK))
        band.packed.assign(out.data(), stream.next_out);
    deflateEnd(&stream);
    return band;
}

constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x01};

std::array<std::uint8_t, 4> big_endian(std::size_t value) {
    return {static_cast<std::uint8_t>(value >> 24U), static_cast<std::uint8_t>(value >> 16U),
            static_cast<std::uint8_t>(value >> 8U), static_cast<std::uint8_t>(value)};
}

Result<std::vector<Band>> pack_bands(const DeepImage& image, Executor& executor,
                                     Band (*pack)(const DeepImage&, std::uint32_t, std::uint32_t)) {
    std::vector<Band> bands((image.height + band_rows - 1) / band_rows);
    executor.for_each(bands.size(), [&](std::size_t b, unsigned) {
        const auto top = static_cast<std::uint32_t>(b * band_rows);
        bands[b] = pack(image, top, std::min(top + band_rows, image.height));
    });
    if (std::ranges::any_of(bands, [](const Band& band) { return band.packed.empty(); }))
        return fail("there is not enough memory to compress the texture", "export fewer clips");
    return bands;
}

Band exr_band(const DeepImage& image, std::uint32_t top, std::uint32_t bottom) {
    std::vector<std::uint16_t> halves;
    for (std::size_t y = top; y < bottom; ++y) {
        for (const int channel : {2, 1, 0}) {
            for (std::size_t x = 0; x < image.width; ++x)
                halves.push_back(image.texels[y * image.width + x][channel]);
        }
    }
    // The low bytes, then the high ones, each less the one before.
    Octets raw(2 * halves.size());
    for (std::size_t i = 0; i < halves.size(); ++i) {
        raw[i] = static_cast<std::uint8_t>(halves[i]);
        raw[halves.size() + i] = static_cast<std::uint8_t>(halves[i] >> 8U);
    }
    for (std::size_t i = raw.size() - 1; i > 0; --i)
        raw[i] = static_cast<std::uint8_t>(raw[i] - raw[i - 1] + 128);
    Band band = deflated(raw, true);
    if (band.packed.empty()) return band;
    band.packed.insert(band.packed.begin(), zlib_header.begin(), zlib_header.end());
    for (const std::uint8_t octet : big_endian(band.checksum)) band.packed.push_back(octet);
    // Readers tell by its size that a band did not shrink, and is stored as it is.
    const auto* plain = reinterpret_cast<const std::uint8_t*>(halves.data());
    if (band.packed.size() >= raw.size()) band.packed.assign(plain, plain + raw.size());
    return band;
}

void write_exr_header(const DeepImage& image, ByteWriter& out) {
    const auto attribute = [&](const char* name, const char* type, const auto&... values) {
        out.text(name);
        out.text(type);
        out.put(static_cast<std::uint32_t>((sizeof values + ...)), values...);
    };
    out.put(20000630, 2);
    const std::array<std::int32_t, 4> half{1, 0, 1, 1};  // Type, linearity and sampling.
    attribute("channels", "chlist", 'B', '\0', half, 'G', '\0', half, 'R', '\0', half, '\0');
    attribute("compression", "compression", std::uint8_t{3});
    for (const char* window : {"dataWindow", "displayWindow"})
        attribute(window, "box2i", 0, 0, image.width - 1, image.height - 1);
    attribute("lineOrder", "lineOrder", std::uint8_t{0});
    attribute("pixelAspectRatio", "float", 1.0F);
    attribute("screenWindowCenter", "v2f", 0.0F, 0.0F);
    attribute("screenWindowWidth", "float", 1.0F);
    out.put('\0');
}

Band png_band(const DeepImage& image, std::uint32_t top, std::uint32_t bottom) {
    Octets raw((1 + std::size_t{6} * image.width) * (bottom - top));
    std::uint8_t* out = raw.data();
    for (std::size_t y = top; y < bottom; ++y) {
        *out++ = 2;  // Each byte less the one above, which is the frame before.
        for (std::size_t at = y * image.width; at < (y + 1) * image.width; ++at) {
            const glm::u16vec3 own = image.texels[at];
            const glm::u16vec3 above = y > 0 ? image.texels[at - image.width] : glm::u16vec3(0);
            for (int c = 0; c < 3; ++c) {
                *out++ = static_cast<std::uint8_t>((own[c] >> 8U) - (above[c] >> 8U));
                *out++ = static_cast<std::uint8_t>(own[c] - above[c]);
            }
        }
    }
    return deflated(raw, bottom == image.height);
}

void write_png_chunk(std::string_view type, std::span<const std::byte> data, ByteWriter& out) {
    out.put(big_endian(data.size()));
    const std::size_t start = out.bytes.size();
    out.all(type);
    out.all(data);
    out.put(big_endian(
        crc32_z(0, reinterpret_cast<const Bytef*>(&out.bytes[start]), out.bytes.size() - start)));
}

}  // namespace

Result<std::vector<std::byte>> encode_exr(const DeepImage& image, Executor& executor) {
    const auto bands = pack_bands(image, executor, exr_band);
    POPULACE_TRY(bands);
    ByteWriter out;
    write_exr_header(image, out);
    std::uint64_t offset = out.bytes.size() + 8 * bands->size();
    for (const Band& band : *bands) {
        out.put(offset);
        offset += 8 + band.packed.size();
    }
    out.bytes.reserve(offset);
    for (std::uint32_t b = 0; b < bands->size(); ++b) {
        out.put(b * band_rows, static_cast<std::uint32_t>((*bands)[b].packed.size()));
        out.all((*bands)[b].packed);
    }
    return std::move(out.bytes);
}

Result<std::vector<std::byte>> encode_deep_png(const DeepImage& image, Executor& executor) {
    const auto bands = pack_bands(image, executor, png_band);
    POPULACE_TRY(bands);
    ByteWriter header;
    const std::array<std::uint8_t, 5> rgb16{16, 2, 0, 0, 0};
    header.put(big_endian(image.width), big_endian(image.height), rgb16);
    ByteWriter out;
    out.all(std::string_view("\x89PNG\r\n\x1A\n"));
    write_png_chunk("IHDR", header.bytes, out);
    uLong checksum = 1;
    for (const Band& band : *bands) {
        checksum = adler32_combine(checksum, band.checksum, static_cast<z_off_t>(band.size));
        ByteWriter data;
        if (&band == &bands->front()) data.put(zlib_header);
        data.all(band.packed);
        if (&band == &bands->back()) data.put(big_endian(checksum));
        write_png_chunk("IDAT", data.bytes, out);
    }
    write_png_chunk("IEND", {}, out);
    return std::move(out.bytes);
}

}  // namespace populace::io
