#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/heights/height_grid.h"

namespace populace::io {
namespace {

/// Owns what tinyexr allocates.
struct Exr {
    EXRHeader header{};
    EXRImage image{};
    const char* fault = nullptr;

    Exr() = default;
    Exr(const Exr&) = delete;
    Exr& operator=(const Exr&) = delete;
    ~Exr() {
        FreeEXRImage(&image);
        FreeEXRHeader(&header);
        FreeEXRErrorMessage(fault);
    }
};

constexpr const char* save_plain_exr =
    "save it as a single image of float samples, with ZIP compression";

tl::unexpected<Error> damaged_exr(const char* detail) {
    const std::string_view text = detail != nullptr ? detail : "bad pixel data";
    return fail(fmt::format("the EXR image is damaged or cut short ({})",
                            text.substr(0, text.find_first_of(".\n"))),
                "save or download it again");
}

Result<void> check_attribute(std::string_view name, std::string_view value, bool tiled) {
    const bool bad_tiles =
        name == "tiles" && (value.size() != 9 || (value[8] & ~0x10) > 2 || (value[8] & ~0x10) < 0);
    if (bad_tiles || (name == "type" && value != (tiled ? "tiledimage" : "scanlineimage"))) {
        return damaged_exr("bad layout");
    }
    constexpr std::array lossy{"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    if (name != "compression" || value.size() != 1 || value[0] <= TINYEXR_COMPRESSIONTYPE_PIZ) {
        return {};
    }
    const std::size_t index = value[0] - TINYEXR_COMPRESSIONTYPE_PIZ - 1;
    return fail(fmt::format("its {} compression cannot be read",
                            index < lossy.size() ? lossy[index] : "kind of"),
                save_plain_exr);
}

/// tinyexr asserts, or writes past an array, on attributes that it does not expect.
Result<void> check_attributes(std::span<const std::byte> bytes, bool tiled) {
    std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    rest.remove_prefix(8);
    for (int count = 0; count <= TINYEXR_MAX_CUSTOM_ATTRIBUTES; ++count) {
        const std::size_t name_end = rest.find('\0');
        if (name_end == 0) return {};
        const std::size_t type_end = rest.find('\0', std::min(name_end, rest.size()) + 1);
        if (type_end == rest.npos || rest.size() - type_end < 5) return damaged_exr("bad header");
        std::size_t length = 0;
        for (std::size_t i = 4; i > 0; --i) {
            length = length * 256 + static_cast<unsigned char>(rest[type_end + i]);
        }
        const std::string_view value = rest.substr(type_end + 5, length);
        if (value.size() != length) return damaged_exr("bad header");
        POPULACE_TRY(check_attribute(rest.substr(0, name_end), value, tiled));
        rest.remove_prefix(type_end + 5 + length);
    }
    return fail(fmt::format("its header has over {} attributes", TINYEXR_MAX_CUSTOM_ATTRIBUTES),
                "save it without metadata");
}

Result<void> check_layout(const EXRHeader& header, std::size_t bytes) {
    const std::int64_t columns =
        std::int64_t{1} + header.data_window.max_x - header.data_window.min_x;
    const std::int64_t rows = std::int64_t{1} + header.data_window.max_y - header.data_window.min_y;
    POPULACE_TRY(check_grid_size(columns, rows));
    constexpr std::size_t best_ratio = 4096;
    std::size_t samples = columns * rows;
    if (header.tiled != 0) {
        const auto [narrow, wide] = std::minmax(header.tile_size_x, header.tile_size_y);
        if (narrow < 1 || wide > static_cast<int>(limits::image_side)) {
            return damaged_exr("bad tiles");
        }
        const std::size_t tiles =
            ((columns - 1) / header.tile_size_x + 1) * ((rows - 1) / header.tile_size_y + 1);
        samples = tiles * narrow * wide;
    }
    if (samples * header.num_channels > bytes * best_ratio) {
        return damaged_exr("too few bytes for its size");
    }
    if (const std::size_t size = 4 * samples * header.num_channels; size > 2 * limits::file_bytes) {
        return fail(fmt::format("it unpacks to {} bytes; the limit is 4 GiB", size),
                    "save it with only the channel that holds the heights");
    }
    for (const EXRChannelInfo& channel : std::span(header.channels, header.num_channels)) {
        const bool floating = channel.pixel_type == TINYEXR_PIXELTYPE_HALF ||
                              channel.pixel_type == TINYEXR_PIXELTYPE_FLOAT;
        if (floating && channel.x_sampling == 1 && channel.y_sampling == 1) continue;
        return fail(
            fmt::format("its channel '{}' does not hold a float for each pixel", &channel.name[0]),
            save_plain_exr);
    }
    return {};
}

Result<void> load_exr(std::span<const std::byte> bytes, Exr& exr) {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != TINYEXR_SUCCESS) {
        return damaged_exr("bad version");
    }
    if (version.multipart != 0 || version.non_image != 0) {
        return fail("it is a deep or multi-part EXR", save_plain_exr);
    }
    POPULACE_TRY(check_attributes(bytes, version.tiled != 0));
    EXRHeader& header = exr.header;
    if (ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &exr.fault) != 0) {
        return damaged_exr(exr.fault);
    }
    POPULACE_TRY(check_layout(header, bytes.size()));
    std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
    header.line_order = 0;   // It is only the order of storage, but tinyexr would flip the image.
    header.chunk_count = 0;  // Counted from the size instead, so that no row is left unread.
    exr.image.num_channels = header.num_channels;  // Or a failure would not free their pixels.
    if (LoadEXRImageFromMemory(&exr.image, &header, data, bytes.size(), &exr.fault) != 0) {
        exr.image = {};  // It has been freed.
        return damaged_exr(exr.fault);
    }
    return {};
}

/// One channel's values, from its scanlines or tiles.
Result<std::vector<float>> exr_channel(const Exr& exr, int channel) {
    const EXRImage& image = exr.image;
    const std::size_t columns = image.width;
    if (image.tiles == nullptr) {
        const auto* first = reinterpret_cast<const float*>(image.images[channel]);
        return std::vector(first, first + columns * image.height);
    }
    std::vector<float> values(columns * image.height, std::nanf(""));
    for (const EXRTile& tile : std::span(image.tiles, image.num_tiles)) {
        const std::int64_t left = std::int64_t{tile.offset_x} * exr.header.tile_size_x;
        const std::int64_t top = std::int64_t{tile.offset_y} * exr.header.tile_size_y;
        if (std::min(left, top) < 0 || left + tile.width > image.width ||
            top + tile.height > image.height) {
            return damaged_exr("a tile lies outside it");
        }
        const auto* first = reinterpret_cast<const float*>(tile.images[channel]);
        for (int row = 0; row < tile.height; ++row) {
            std::copy_n(first + row * exr.header.tile_size_x, tile.width,
                        values.data() + (top + row) * columns + left);
        }
    }
    return values;
}

/// The only channel but alpha, or else red, green and blue.
Result<std::vector<int>> height_channels(const EXRHeader& header, Findings& findings) {
    std::vector<int> all;
    std::vector<int> colors;
    std::vector<std::string> names;
    std::vector<std::string> others;
    for (int i = 0; i < header.num_channels; ++i) {
        const std::string name = &header.channels[i].name[0];
        const std::string last = name.substr(name.rfind('.') + 1);
        if (last == "A" && header.num_channels > 1) continue;
        all.push_back(i);
        names.push_back(name);
        if (last == "R" || last == "G" || last == "B") {
            colors.push_back(i);
        } else {
            others.push_back(name);
        }
    }
    if (all.size() == 1) return all;
    if (colors.size() != 3) {
        return fail(
            fmt::format("any of its channels could hold the heights: {}", quoted_list(names)),
            "save it with only the one that does");
    }
    for (const std::string& name : others) findings.add("channels were left out", name);
    return colors;
}

}  // namespace

Result<HeightGrid> decode_exr_heights(std::span<const std::byte> bytes, Findings& findings) {
    Exr exr;
    POPULACE_TRY(load_exr(bytes, exr));
    const Result<std::vector<int>> channels = height_channels(exr.header, findings);
    POPULACE_TRY(channels);
    Result<std::vector<float>> values = exr_channel(exr, channels->front());
    POPULACE_TRY(values);
    for (const int channel : std::span(*channels).subspan(1)) {
        const Result<std::vector<float>> other = exr_channel(exr, channel);
        POPULACE_TRY(other);
        const auto same = [](float a, float b) {
            return a == b || (std::isnan(a) && std::isnan(b));
        };
        if (std::equal(values->begin(), values->end(), other->begin(), same)) continue;
        return fail("it is a colour image, so how it encodes heights is unknown",
                    "save the channel that holds them as a grey EXR");
    }
    return HeightGrid{static_cast<std::uint32_t>(exr.image.width),
                      static_cast<std::uint32_t>(exr.image.height), SampleKind::floating,
                      std::move(*values)};
}

}  // namespace populace::io
