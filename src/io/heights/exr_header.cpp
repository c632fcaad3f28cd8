#include "io/heights/exr_header.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string_view>

#include "core/fail.h"
#include "core/limits.h"
#include "io/damaged_image.h"
#include "io/heights/height_grid.h"

namespace populace::io {
namespace {

constexpr const char* save_plain_exr =
    "save it as a single image of float samples, with ZIP compression";

Result<void> check_attribute(std::string_view name, std::string_view value, bool tiled) {
    const bool bad_tiles =
        name == "tiles" && (value.size() != 9 || (value[8] & ~0x10) > 2 || (value[8] & ~0x10) < 0);
    if (bad_tiles || (name == "type" && value != (tiled ? "tiledimage" : "scanlineimage"))) {
        return damaged_exr("bad layout");
    }
    constexpr std::array lossy{"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    if (name != "compression" || value.empty() ||
        static_cast<unsigned char>(value[0]) <= TINYEXR_COMPRESSIONTYPE_PIZ) {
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

Result<void> check_layout(ExrHeader& header, std::size_t bytes) {
    const std::int64_t columns = header.columns();
    const std::int64_t rows = header.rows();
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
    header.unpacked_bytes = 4 * samples * header.num_channels;
    if (header.unpacked_bytes > 2 * limits::file_bytes) {
        return fail(
            fmt::format("it unpacks to {} bytes; the limit is 4 GiB", header.unpacked_bytes),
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

/// tinyexr puts a chunk wherever it claims to belong, and so may leave pixels unset.
Result<void> check_chunks(const ExrHeader& header, std::span<const std::byte> bytes) {
    const auto read = [&](std::uint64_t at, void* out, std::size_t size) {
        if (at > bytes.size() || size > bytes.size() - at) return false;
        std::memcpy(out, &bytes[at], size);
        return true;
    };
    constexpr std::array lines_by_compression{1, 1, 1, 16, 32};
    const bool tiled = header.tiled != 0;
    const int lines = tiled ? header.tile_size_y : lines_by_compression.at(header.compression_type);
    const std::int64_t across = tiled ? (header.columns() - 1) / header.tile_size_x + 1 : 1;
    const std::int64_t chunks = across * ((header.rows() - 1) / lines + 1);
    const std::uint64_t table = 8 + header.header_len;
    for (std::int64_t i = 0; i < chunks; ++i) {
        using Place = std::array<std::int32_t, 4>;
        const auto x = static_cast<std::int32_t>(i % across);
        const auto y = static_cast<std::int32_t>(i / across);
        const Place wanted = tiled ? Place{x, y} : Place{header.data_window.min_y + y * lines};
        Place claimed{};
        std::uint64_t at = 0;
        if (!read(table + 8 * i, &at, sizeof at) || at < table + 8 * chunks ||
            !read(at, claimed.data(), tiled ? 16 : 4) || claimed != wanted) {
            return damaged_exr("pixels are missing or out of place");
        }
    }
    return {};
}

}  // namespace

tl::unexpected<Error> damaged_exr(const char* detail) {
    const std::string_view text = detail != nullptr ? detail : "bad header";
    return damaged_image("EXR", std::string(text.substr(0, text.find_first_of(".\n"))).c_str());
}

Result<void> read_exr_header(std::span<const std::byte> bytes, ExrHeader& header) {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != TINYEXR_SUCCESS) {
        return damaged_exr("bad version");
    }
    if (version.multipart != 0 || version.non_image != 0) {
        return fail("it is a deep or multi-part EXR", save_plain_exr);
    }
    POPULACE_TRY(check_attributes(bytes, version.tiled != 0));
    const char* fault = nullptr;
    const int status = ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &fault);
    const std::unique_ptr<const char, void (*)(const char*)> owner(fault, FreeEXRErrorMessage);
    if (status != TINYEXR_SUCCESS) return damaged_exr(fault);
    POPULACE_TRY(check_layout(header, bytes.size()));
    POPULACE_TRY(check_chunks(header, bytes));
    std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
    header.line_order = 0;   // It is only the order of storage, but tinyexr would flip the image.
    header.chunk_count = 0;  // Counted from the size instead, so that no row is left unread.
    header.tile_level_mode = TINYEXR_TILE_ONE_LEVEL;
    return {};
}

}  // namespace populace::io
