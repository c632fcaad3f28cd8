#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "core/limits.h"
#include "io/heights/height_grid.h"

namespace populace::io {
namespace {

std::size_t whole_root(std::size_t number) {
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(number)));
}

/// The few grids of exactly `count` samples that are nearest to square.
std::vector<std::string> grids_that_fit(std::size_t count) {
    constexpr std::size_t most = 5;
    constexpr std::size_t longest_ratio = 16;
    std::vector<std::string> grids;
    for (std::size_t rows = whole_root(count); rows >= 2 && grids.size() < most; --rows) {
        const std::size_t columns = count / rows;
        if (columns > std::min(rows * longest_ratio, limits::image_side)) break;
        if (columns * rows != count) continue;
        grids.push_back(fmt::format("{}x{}", columns, rows));
        if (columns != rows) grids.push_back(fmt::format("{}x{}", rows, columns));
    }
    return grids;
}

std::string remedy_for_length(std::size_t bytes, HeightWording words) {
    const std::vector<std::string> grids = grids_that_fit(bytes % 2 == 0 ? bytes / 2 : 0);
    const std::size_t below = whole_root(bytes / 2);
    std::string remedy =
        grids.empty()
            ? fmt::format(
                  "it may be cut short or have a header: {0}x{0} takes {1} bytes and "
                  "{2}x{2} takes {3}",
                  below, 2 * below * below, below + 1, 2 * (below + 1) * (below + 1))
            : fmt::format("give {}; these fit: {}", words.pair("samples", "COLUMNS", "ROWS"),
                          fmt::join(grids, ", "));
    if (whole_root(bytes) * whole_root(bytes) == bytes) {
        remedy += "; if its samples have 8 or 32 bits, export it again with 16";
    }
    return remedy;
}

Result<glm::uvec2> raw_grid_size(std::size_t bytes, const std::optional<glm::uvec2>& given,
                                 HeightWording words) {
    const glm::uvec2 size = given.value_or(glm::uvec2(whole_root(bytes / 2)));
    if (given) POPULACE_TRY(check_grid_size(size.x, size.y));
    const std::size_t needed = std::size_t{2} * size.x * size.y;
    if (needed != bytes) {
        return fail(
            given ? fmt::format("it has {} bytes, but {}x{} samples of 16 bits take {}", bytes,
                                size.x, size.y, needed)
                  : fmt::format("its size, {} bytes, is not a square of 16-bit samples", bytes),
            remedy_for_length(bytes, words));
    }
    POPULACE_TRY(check_grid_size(size.x, size.y));
    return size;
}

int raw_sample(std::span<const std::byte> bytes, std::size_t index, bool big_endian) {
    const int first = std::to_integer<int>(bytes[2 * index]);
    const int second = std::to_integer<int>(bytes[2 * index + 1]);
    return big_endian ? first * 256 + second : second * 256 + first;
}

/// Ground read in the wrong byte order is noise: its steps are tens of times as high.
bool other_order_is_smoother(std::span<const std::byte> bytes, std::size_t columns,
                             bool big_endian) {
    constexpr std::size_t enough_samples = 64;
    constexpr std::uint64_t plainly = 4;
    const std::size_t count = bytes.size() / 2;
    const auto steps = [&](bool order) {
        std::uint64_t sum = 0;
        for (std::size_t i = columns; i < count; ++i) {
            const int here = raw_sample(bytes, i, order);
            sum += std::abs(here - raw_sample(bytes, i - columns, order));
            if (i % columns > 0) sum += std::abs(here - raw_sample(bytes, i - 1, order));
        }
        return sum;
    };
    // With one byte constant, as when 8 bits were widened, both orders give the same shape.
    bool low_byte_varies = false;
    for (std::size_t i = 1; i < count && !low_byte_varies; ++i) {
        low_byte_varies =
            raw_sample(bytes, i, big_endian) % 256 != raw_sample(bytes, 0, big_endian) % 256;
    }
    return count >= enough_samples && low_byte_varies &&
           steps(big_endian) > plainly * steps(!big_endian);
}

}  // namespace

Result<HeightGrid> decode_raw_heights(std::span<const std::byte> bytes,
                                      const HeightmapOptions& options, Findings& findings,
                                      HeightWording words) {
    const Result<glm::uvec2> size = raw_grid_size(bytes.size(), options.samples, words);
    POPULACE_TRY(size);
    const bool big_endian = options.encoding == HeightEncoding::big_endian;
    if (other_order_is_smoother(bytes, size->x, big_endian)) {
        findings.add(big_endian ? "read as big-endian it is noise, and in the other byte order it "
                                  "is smooth; leave out " +
                                      words.name("encoding")
                                : "read as little-endian it is noise, and in the other byte order "
                                  "it is smooth; give " +
                                      words.encoding("big-endian"));
    }
    HeightGrid grid{size->x, size->y, SampleKind::word, std::vector<float>(bytes.size() / 2)};
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
        grid.values[i] = static_cast<float>(raw_sample(bytes, i, big_endian));
    }
    return grid;
}

}  // namespace populace::io
