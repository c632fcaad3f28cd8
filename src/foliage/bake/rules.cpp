#include "foliage/bake/rules.h"

#include "foliage/bake/hashing.h"
#include "foliage/polygon.h"

namespace populace::foliage {
namespace {

/// As painted: a mid grey is a half, and what is transparent is bare.
float brightness(const glm::u8vec4& pixel) {
    return static_cast<float>(std::max({pixel.r, pixel.g, pixel.b}) * pixel.a) / (255.0F * 255.0F);
}

float noise_at(const Noise& noise, const glm::dvec3& root) {
    // Three turned octaves hide the grid, and their sum is near enough to normal to be flattened.
    const glm::dmat2 turn(0.8, 0.6, -0.6, 0.8);
    glm::dvec2 point = glm::dvec2(root.x, root.z) / double{noise.size};
    std::uint64_t seed = noise.seed;
    float sum = 0.0F;
    for (const auto& [weight, zoom] : {std::pair(1.0F, 0.7), {0.7F, 1.9}, {0.35F, 2.1}}) {
        point = turn * point * zoom;
        seed = Random::mix(seed + 1);
        sum += weight * (value_noise(seed, point) - 0.5F);
    }
    const float even = glm::smoothstep(-0.53F, 0.53F, noise.invert ? -sum : sum);
    const float edge = 2 * noise.softness * std::min(noise.coverage, 1.0F - noise.coverage);
    if (edge <= 0.0F) return even < noise.coverage || noise.coverage == 1.0F ? 1.0F : 0.0F;
    return std::clamp(0.5F + (noise.coverage - even) / edge, 0.0F, 1.0F);
}

}  // namespace

SpacingGrid grid_of_layer(const FieldData& field, std::uint32_t layer, const Extent& box,
                          double radius) {
    std::vector<Steps> roots;
    field.for_each_plant(layer, box, [&](const FieldPlant&, const glm::dvec3& root) {
        roots.push_back(to_steps(root));
    });
    SpacingGrid grid(box, radius, roots.size());
    for (const Steps& root : roots) grid.add(root);
    return grid;
}

Obstacles::Obstacles(const FieldData& field, std::uint32_t layer, const GroundData& ground,
                     const Extent& box)
    : altitude_(field.setup.layers[layer].altitude) {
    ground.blocking.for_each(box.column(), [&](const Triangle&) { blockers_ = &ground; });
    for (std::uint32_t earlier = 0; earlier < layer; ++earlier) {
        const double clearance = field.setup.layers[earlier].clearance;
        if (clearance > 0.0)
            earlier_.push_back(grid_of_layer(field, earlier, box.grown(clearance), clearance));
    }
}

bool Obstacles::allow(const Steps& root) const {
    const glm::dvec3 at = to_metres(root);
    return at.y >= altitude_.min && at.y <= altitude_.max &&
           test_all(earlier_, root) == Conflict::none &&
           (blockers_ == nullptr || !blockers_->blocked(at));
}

Coverage::Coverage(const Layer& layer, const GroundData& ground, const Image* mask)
    : layer_(layer), mask_(mask), mask_area_(ground.paintable.bounds().column()) {
    if (const auto& area = layer.mask_area; area && mask != nullptr)
        mask_area_ = Extent{{area->x, 0, area->y}, {area->z, 0, area->w}}.column();
    for (auto [polygons, areas] :
         {std::pair(&layer.keep_in, &keep_in_), {&layer.keep_out, &keep_out_}}) {
        for (const Boundary& polygon : *polygons) {
            Extent bounds;
            for (const glm::dvec2& corner : polygon) bounds.add(glm::dvec3(corner.x, 0, corner.y));
            areas->push_back({&polygon, bounds.column()});
        }
    }
}

std::vector<Extent> Coverage::regions() const {
    if (keep_in_.empty()) return {mask_area_};
    std::vector<Extent> boxes;
    for (const Area& area : keep_in_) {
        if (area.bounds.meets(mask_area_)) boxes.push_back(area.bounds.within(mask_area_));
    }
    return boxes;
}

double Coverage::mean() const {
    double share = layer_.noise.size > 0.0F ? layer_.noise.coverage : 1.0;
    if (mask_ == nullptr) return share;
    double sum = 0.0;
    for (const glm::u8vec4& pixel : mask_->pixels) sum += brightness(pixel);
    return share * sum / static_cast<double>(mask_->pixels.size());
}

bool Coverage::any_holds(const std::vector<Area>& areas, const glm::dvec3& point) {
    return std::ranges::any_of(areas, [&](const Area& area) {
        return area.bounds.holds(point) &&
               in_polygon<glm::dvec2>(*area.corners, {point.x, point.z});
    });
}

float Coverage::mask_at(const glm::dvec3& root) const {
    if (!mask_area_.grown(Plant::step).holds(root)) return 0.0F;
    const glm::dvec2 corner(mask_area_.min.x, mask_area_.min.z);
    const glm::dvec2 size = glm::max(glm::dvec2(mask_area_.max.x, mask_area_.max.z) - corner, 1e-9);
    const glm::dvec2 pixels(mask_->width, mask_->height);
    const glm::dvec2 at = glm::clamp((glm::dvec2(root.x, root.z) - corner) / size * pixels - 0.5,
                                     glm::dvec2(0.0), pixels - 1.0);
    const glm::uvec2 low = at;
    const glm::uvec2 high = glm::min(low + 1U, glm::uvec2(pixels) - 1U);
    const glm::vec2 t = at - glm::dvec2(low);
    const auto row = [&](std::size_t y) {
        const glm::u8vec4* pixel = &mask_->pixels[y * mask_->width];
        return glm::mix(brightness(pixel[low.x]), brightness(pixel[high.x]), t.x);
    };
    return glm::mix(row(low.y), row(high.y), t.y);
}

float Coverage::at(const glm::dvec3& root) const {
    if (!keep_in_.empty() && !any_holds(keep_in_, root)) return 0.0F;
    // Each way, so that a root on any edge is kept out.
    if (any_holds(keep_out_, root + 1e-5) || any_holds(keep_out_, root - 1e-5)) return 0.0F;
    const float share = mask_ != nullptr ? mask_at(root) : 1.0F;
    return share > 0.0F && layer_.noise.size > 0.0F ? share * noise_at(layer_.noise, root) : share;
}

}  // namespace populace::foliage
