#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/heights/height_grid.h"
#include "io/readers.h"
#include "populace/internal/file_io.h"
#include "populace/model_io.h"

namespace populace {
namespace io {
namespace {

constexpr glm::vec4 terrain_color(0.2F, 0.3F, 0.09F, 1.0F);

bool is_raw_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".r16" || extension == ".raw";
}

Result<void> check_heightmap_options(const HeightmapOptions& options, HeightWording words) {
    const auto within = [](glm::vec2 pair, double low) {
        return pair.x >= low && pair.y >= low && std::max(pair.x, pair.y) <= limits::coordinate;
    };
    if (const auto size = options.size; size && !within(*size, 1e-6)) {
        return fail(
            fmt::format("a size of {:g} by {:g} m has no area, or is past the limit of {:g} m",
                        size->x, size->y, limits::coordinate),
            fmt::format("give {} in metres, both above zero", words.pair("size", "X", "Z")));
    }
    if (const auto heights = options.heights;
        heights && (!within(*heights, -limits::coordinate) || heights->x > heights->y)) {
        return fail(
            fmt::format("heights from {:g} to {:g} m are in the wrong order, or past the "
                        "limit of {:g} m",
                        heights->x, heights->y, limits::coordinate),
            fmt::format("give {} in metres, the lower first", words.pair("heights", "MIN", "MAX")));
    }
    return {};
}

Result<HeightGrid> decode_heights(std::span<const std::byte> bytes,
                                  const std::filesystem::path& path,
                                  const HeightmapOptions& options, Findings& findings,
                                  HeightWording words) {
    const std::string_view head(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const bool png = head.starts_with("\x89PNG\r\n\x1A\n");
    const bool exr = !is_raw_file(path) && head.starts_with("\x76\x2F\x31\x01");
    if (!png && !exr && !is_raw_file(path)) {
        return fail("it is neither a PNG nor an EXR image, whatever its name says",
                    "save the heightmap as a 16-bit grey PNG");
    }
    if (!png && options.encoding == HeightEncoding::terrain_rgb) {
        return fail("it is not a PNG, so it is not Terrain-RGB",
                    "leave out " + words.name("encoding"));
    }
    if (!png && !exr) return decode_raw_heights(bytes, options, findings, words);
    if (options.encoding == HeightEncoding::big_endian) {
        findings.add(fmt::format("an image states its own byte order, so {} has no effect",
                                 words.name("encoding")));
    }
    if (options.samples)
        findings.add(fmt::format("an image states its own samples, so {} has no effect",
                                 words.name("samples")));
    return png ? decode_png_heights(bytes, options.encoding, words)
               : decode_exr_heights(bytes, findings);
}

glm::vec2 terrain_size(const HeightGrid& grid, const HeightmapOptions& options, Findings& findings,
                       HeightWording words) {
    if (options.size) return *options.size;
    findings.add(fmt::format("no size was given, so samples are 1 m apart, as with {}",
                             words.pair("size", grid.columns - 1, grid.rows - 1)));
    return {grid.columns - 1, grid.rows - 1};
}

/// The highest value that a sample can hold.
double full_scale(SampleKind kind) {
    if (kind == SampleKind::byte) return 255.0;
    return kind == SampleKind::word ? 65535.0 : 1.0;
}

/// The metres that 0 and the full scale stand for.
glm::dvec2 terrain_heights(SampleKind kind, glm::vec2 size, const HeightmapOptions& options,
                           Findings& findings, HeightWording words) {
    if (kind == SampleKind::metres && options.heights) {
        findings.add(fmt::format("Terrain-RGB states its own heights, so {} has no effect",
                                 words.name("heights")));
    } else if (options.heights) {
        return *options.heights;
    }
    if (kind == SampleKind::metres || kind == SampleKind::floating) return {0.0, 1.0};
    const double top = std::max(size.x, size.y) / 10.0;
    findings.add(
        fmt::format("no heights were given, so the samples 0 to {:g} span a tenth of its "
                    "longer side, as with {}",
                    full_scale(kind), words.heights(0, top)));
    return {0.0, top};
}

/// Warns when the samples' own range suggests that other heights were meant.
void doubt_heights(const HeightGrid& grid, glm::dvec2 heights, bool given, Findings& findings,
                   HeightWording words) {
    const auto [lowest, highest] = std::minmax_element(grid.values.begin(), grid.values.end());
    const glm::dvec2 used(*lowest, *highest);
    if (grid.kind == SampleKind::metres || used.x == used.y || heights.x == heights.y) return;
    const double full = full_scale(grid.kind);
    const double span = heights.y - heights.x;
    const glm::dvec2 metres = heights.x + used * span / full;
    const std::string outcome =
        fmt::format("so the ground lies from {:g} to {:g} m, a relief of {:.4g} m", metres.x,
                    metres.y, metres.y - metres.x);
    if (grid.kind == SampleKind::floating) {
        // Filters and erosion overshoot a little.
        const bool fractions = used.x >= -0.25 && used.y <= 1.25;
        if (fractions && !given) {
            findings.add(
                fmt::format("its samples were taken as metres, {}; if they run from 0 to "
                            "1, give {}",
                            outcome, words.pair("heights", "MIN", "MAX")));
        } else if (!fractions && span != 1.0) {
            findings.add(
                fmt::format("its samples run from {:g} to {:g}, not 0 to 1, {}; if they "
                            "are metres, leave out {}",
                            used.x, used.y, outcome, words.name("heights")));
        }
        return;
    }
    // All of the Earth's land, in metres, fits in a seventh of 16 bits.
    const bool sliver = used.y - used.x < full / 7.0;
    if (!sliver || span >= full - 0.5) return;
    const double stretch = span / (used.y - used.x);
    const double bottom = heights.x - used.x * stretch;
    findings.add(fmt::format(
        "its samples use only {:g} to {:g} of 0 to {:g}, {}; if they are metres, give {}; for "
        "ground from {:g} to {:g} m, give {}",
        used.x, used.y, full, outcome, words.heights(0, full), heights.x, heights.y,
        words.heights(bottom, bottom + full * stretch)));
}

}  // namespace

Result<Model> read_heightmap(std::span<const std::byte> bytes, const std::filesystem::path& path,
                             Warnings& warnings, const HeightmapOptions& options,
                             HeightWording words) {
    POPULACE_TRY(check_heightmap_options(options, words));
    Findings findings;
    Result<HeightGrid> grid = decode_heights(bytes, path, options, findings, words);
    POPULACE_TRY(grid);
    const glm::vec2 size = terrain_size(*grid, options, findings, words);
    const glm::dvec2 heights = terrain_heights(grid->kind, size, options, findings, words);
    const double step = (heights.y - heights.x) / full_scale(grid->kind);
    const bool metres = std::abs(step - 1.0) < 1e-3;
    if (metres) recover_signs(*grid, findings);
    if (metres || grid->kind == SampleKind::floating) mark_voids(*grid);
    POPULACE_TRY(fill_voids(*grid, findings));
    doubt_heights(*grid, heights, options.heights.has_value(), findings, words);
    for (float& value : grid->values) value = static_cast<float>(heights.x + value * step);
    findings.report(path, warnings);

    Model model{.nodes = {{.name = "terrain"}},
                .materials = {{.name = "terrain", .base_color = terrain_color}}};
    model.meshes.push_back(mesh_grid(*grid, size));
    return model;
}

}  // namespace io

bool is_heightmap_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".png" || extension == ".exr" || io::is_raw_file(path);
}

}  // namespace populace
