#include <algorithm>
#include <cmath>
#include <string>

#include "core/fail.h"
#include "core/names.h"
#include "io/child/child.h"
#include "io/heights/exr_header.h"
#include "io/heights/height_grid.h"

namespace populace::io {
namespace {

/// Sends each channel's rows from the top, or nothing if the pixels are damaged. The process's end
/// frees the image.
void send_exr_planes(Channel& parent, std::span<const std::byte> bytes, const ExrHeader& header,
                     std::span<const int> channels) {
    EXRImage image{};
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    if (LoadEXRImageFromMemory(&image, &header, data, bytes.size(), nullptr) != 0) return;
    const auto send = [&](const unsigned char* plane, std::size_t first, std::size_t count) {
        parent.write(std::as_bytes(std::span(plane + 4 * first, 4 * count)));
    };
    for (const int channel : channels) {
        if (image.tiles == nullptr) {
            send(image.images[channel], 0, header.columns() * header.rows());
            continue;
        }
        const std::size_t across = (image.width - 1) / header.tile_size_x + 1;
        for (std::size_t row = 0; row < static_cast<std::size_t>(image.height); ++row) {
            const EXRTile* first = image.tiles + row / header.tile_size_y * across;
            for (const EXRTile& tile : std::span(first, across))
                send(tile.images[channel], row % header.tile_size_y * header.tile_size_x,
                     tile.width);
        }
    }
}

/// Damaged pixels make tinyexr abort or write past its arrays, so a child unpacks them.
Result<std::vector<std::vector<float>>> exr_planes(std::span<const std::byte> bytes,
                                                   const ExrHeader& header,
                                                   std::span<const int> channels) {
    std::vector<std::vector<float>> planes(channels.size());
    const std::size_t bulk = header.unpacked_bytes;
    const Ending ending = run_in_child(
        {2.0 + 1e-7 * static_cast<double>(bulk), (std::size_t{512} << 20U) + 3 * bulk},
        [&](Channel& parent) { send_exr_planes(parent, bytes, header, channels); },
        [&](Channel& child) {
            for (std::vector<float>& plane : planes) {
                plane.resize(header.columns() * header.rows());
                child.read(std::as_writable_bytes(std::span(plane)));
            }
        });
    if (ending == Ending::finished) return planes;
    if (ending == Ending::out_of_time || ending == Ending::stalled)
        return damaged_exr("unpacking it takes longer than its size allows");
    if (ending != Ending::out_of_memory && ending != Ending::not_started)
        return damaged_exr("bad pixel data");
    return fail("there is no memory or process to spare for unpacking it", "close other programs");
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
    ExrHeader header;
    POPULACE_TRY(read_exr_header(bytes, header));
    const Result<std::vector<int>> channels = height_channels(header, findings);
    POPULACE_TRY(channels);
    Result<std::vector<std::vector<float>>> planes = exr_planes(bytes, header, *channels);
    POPULACE_TRY(planes);
    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    for (const std::vector<float>& other : std::span(*planes).subspan(1)) {
        if (std::ranges::equal(planes->front(), other, same)) continue;
        return fail("it is a colour image, so how it encodes heights is unknown",
                    "save the channel that holds them as a grey EXR");
    }
    return HeightGrid{static_cast<std::uint32_t>(header.columns()),
                      static_cast<std::uint32_t>(header.rows()), SampleKind::floating,
                      std::move(planes->front())};
}

}  // namespace populace::io
