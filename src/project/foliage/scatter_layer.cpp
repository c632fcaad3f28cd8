#include "project/foliage/scatter_layer.h"

#include <algorithm>

#include "core/fail.h"
#include "populace/image_io.h"

namespace populace::project {
namespace {

void warn_if_dim(const Layer& layer, const Image& mask, Warnings& warnings) {
    int most = 0;
    for (const glm::u8vec4& p : mask.pixels) most = std::max<int>({most, p.r, p.g, p.b});
    if (mask.pixels.empty() || most >= 26) return;
    warnings.push_back(
        fmt::format("{}: its brightest pixel is {:.0f}% of white, so layer '{}' "
                    "gets at most that share of its density",
                    layer.mask, most / 2.55, layer.name));
}

}  // namespace

Result<ScatterReport> scatter_layer(Field& field, std::uint32_t index, const Ground& ground,
                                    Executor& executor, Warnings& warnings) {
    const Layer& layer = field.setup().layers[index];
    const Result<Image> mask = layer.mask.empty() ? Image() : read_image(layer.mask);
    POPULACE_TRY(mask);
    warn_if_dim(layer, *mask, warnings);
    Result<ScatterReport> report =
        in_file(field.setup().ground[0].file,
                scatter(field, index, ground, executor, layer.mask.empty() ? nullptr : &*mask));
    POPULACE_TRY(report);
    if (report->crowded && report->density < 0.98 * layer.density && report->area > 0.0) {
        warnings.push_back(
            fmt::format("layer '{}': its spacing leaves no room for {:g} plants a square metre; it "
                        "reached {:.3g}",
                        layer.name, layer.density, report->density));
    } else if (report->plants == 0 && layer.density > 0.0F) {
        warnings.push_back(fmt::format(
            "layer '{}' has no plants: {}", layer.name,
            report->area == 0.0 ? "no ground is within its slope, altitude and areas"
            : report->area * layer.density < 3.0
                ? fmt::format(
                      "there are only {:.3g} square metres for it; is the ground in metres?",
                      report->area)
                : "its mask, noise, polygons, blockers or the clearance of other layers left "
                  "none"));
    }
    return report;
}

}  // namespace populace::project
