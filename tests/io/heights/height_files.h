#pragma once

#include <spng.h>
#include <tinyexr.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "populace/model_io.h"
#include "support/testing.h"

namespace populace::test {

/// A folder to write heightmaps in, and the warnings of the last one read.
struct HeightFiles {
    TempFolder folder;
    Warnings warnings;

    Result<Model> read(const std::string& name, const std::string& bytes,
                       const HeightmapOptions& options) {
        warnings.clear();
        write_text(folder / name, bytes);
        return read_model(folder / name, warnings, {.heightmap = options});
    }

    std::vector<float> heights(const std::string& name, const std::string& bytes,
                               const HeightmapOptions& options) {
        const Model model = must(read(name, bytes, options));
        std::vector<float> result;
        for (const glm::vec3& position : model.meshes.at(0).positions) result.push_back(position.y);
        return result;
    }
};

inline std::string words_of(const std::vector<float>& values, bool big_endian) {
    std::string bytes;
    for (const float value : values) {
        const auto word = static_cast<unsigned>(value);
        bytes += static_cast<char>(big_endian ? word / 256 : word % 256);
        bytes += static_cast<char>(big_endian ? word % 256 : word / 256);
    }
    return bytes;
}

/// From each channel of each pixel in turn. A palette runs from white to black.
inline std::string png_of(spng_ihdr header, const std::vector<float>& channels) {
    spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &header);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_plte palette{.n_entries = 256};
        std::uint8_t grey = 255;
        for (auto& entry : palette.entries) {
            entry = {grey, grey, grey};
            --grey;
        }
        spng_set_plte(png, &palette);
    }
    const std::vector<std::uint8_t> narrow(
        header.bit_depth == 8 ? channels.begin() : channels.end(), channels.end());
    const std::string data = header.bit_depth == 8 ? std::string(narrow.begin(), narrow.end())
                                                   : words_of(channels, true);
    EXPECT_EQ(spng_encode_image(png, data.data(), data.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE),
              0);
    std::size_t size = 0;
    int error = 0;
    void* buffer = spng_get_png_buffer(png, &size, &error);
    std::string bytes(static_cast<const char*>(buffer), size);
    std::free(buffer);
    spng_ctx_free(png);
    return bytes;
}

struct ExrSketch {
    int columns = 2;
    std::vector<std::pair<std::string, std::vector<float>>> channels;
    int type = TINYEXR_PIXELTYPE_FLOAT;
    int compression = TINYEXR_COMPRESSIONTYPE_ZIP;
    int tile = 0;  ///< The side of a tile, or 0 for scanlines.
};

inline std::string exr_of(ExrSketch sketch) {
    const int count = static_cast<int>(sketch.channels.size());
    const int rows = static_cast<int>(sketch.channels[0].second.size()) / sketch.columns;
    std::vector<EXRChannelInfo> infos(count);
    std::vector<unsigned char*> planes;
    for (int c = 0; c < count; ++c) {
        sketch.channels[c].first.copy(&infos[c].name[0], 255);
        planes.push_back(reinterpret_cast<unsigned char*>(sketch.channels[c].second.data()));
    }
    std::vector<int> given(count, TINYEXR_PIXELTYPE_FLOAT);
    std::vector<int> stored(count, sketch.type);
    EXRHeader header{.channels = infos.data(),
                     .pixel_types = given.data(),
                     .num_channels = count,
                     .compression_type = sketch.compression,
                     .requested_pixel_types = stored.data()};
    EXRImage image{
        .images = planes.data(), .width = sketch.columns, .height = rows, .num_channels = count};

    const int side = sketch.tile;
    std::vector<std::vector<float>> patches;
    std::vector<EXRTile> tiles;
    for (int top = 0; side > 0 && top < rows; top += side) {
        for (int left = 0; left < sketch.columns; left += side) {
            const EXRTile& tile = tiles.emplace_back(EXRTile{left / side, top / side, 0, 0,
                                                             std::min(side, sketch.columns - left),
                                                             std::min(side, rows - top)});
            std::vector<float>& patch = patches.emplace_back(side * side);
            for (int row = 0; row < tile.height; ++row) {
                std::copy_n(&sketch.channels[0].second[(top + row) * sketch.columns + left],
                            tile.width, &patch[row * side]);
            }
        }
    }
    if (side > 0) {
        planes.resize(tiles.size());
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            planes[i] = reinterpret_cast<unsigned char*>(patches[i].data());
            tiles[i].images = &planes[i];
        }
        header.tiled = 1;
        header.tile_size_x = header.tile_size_y = side;
        header.data_window = {0, 0, sketch.columns - 1, rows - 1};
        image.images = nullptr;
        image.tiles = tiles.data();
        image.num_tiles = static_cast<int>(tiles.size());
    }
    unsigned char* memory = nullptr;
    const char* fault = "";
    const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, &fault);
    if (size == 0) throw std::runtime_error(fault);
    std::string bytes(reinterpret_cast<const char*>(memory), size);
    std::free(memory);
    return bytes;
}

}  // namespace populace::test
