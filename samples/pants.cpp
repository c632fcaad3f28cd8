#include <cmath>

#include "samples/parts.h"

namespace populace::samples {
namespace {

/// Quieter than the tops, so that any two go together.
constexpr std::array<Dye, 6> pants_dyes{{
    {"denim", 0x456494, 0xD9A55A},
    {"walnut", 0x845A3C, 0xD8B478},
    {"forest", 0x46704F, 0xE0B860},
    {"oat", 0xCDAE7C, 0x9A6240},
    {"wine", 0x8E3F4A, 0xE8B482},
    {"slate", 0x565A70, 0xD9805C},
}};

constexpr float pants_ease = 0.012F;  // Inside every top and boot.
const Panel trouser_panel = wide_panel(0.8F, 0.08F);
const Panel skirt_panel = wide_panel(0.8F, 0.2F);
const Panel stocking_panel = narrow_panel(0.66F, 0.08F);

/// The seat, and legs with a height and an ease for each ring from the cuff to the thigh.
Shape legged(const Figure& f, const std::vector<glm::vec2>& cuts) {
    Shape seat = loft(12, {{0.52F, 0, 0},
                           f.trunk(0.55F, 0.012F),
                           f.trunk(0.64F, pants_ease),
                           f.trunk(0.74F, 0.008F),
                           f.trunk(0.76F, -0.015F)});
    std::vector<Ring> rings{f.leg(cuts[0].x - 0.002F, -0.016F)};
    for (const glm::vec2& cut : cuts) rings.push_back(f.leg(cut.x, cut.y));
    rings.push_back(f.leg(0.55F, 0.02F));
    rings.push_back(f.leg(0.68F, -0.012F));
    return seat.on(trouser_panel)
        .skin(trunk_weights)
        .add(on_legs(loft(8, rings).on(trouser_panel)));
}

/// They have the rings of the bare leg, up to `top`, and so bend exactly as it does.
Shape stockings(const Figure& f, float top) {
    std::vector<Ring> rings{f.leg(0.11F, 0.002F)};
    for (const float y : {0.29F, 0.36F, 0.43F, 0.54F}) {
        if (y <= top) rings.push_back(f.leg(y, 0.006F));
    }
    return on_legs(loft(6, rings).on(stocking_panel));
}

Color creased(const Color& cloth, float u, float y) {
    const bool seam = std::abs(u - 0.5F) < 0.012F && stripe(y, 0.03F, 0.6F);
    return shade(cloth, seam ? 0.3F : -0.16F * (1 - glm::smoothstep(0.1F, 0.5F, y)) - 0.04F);
}

Shape trousers(const Figure& f) {
    return legged(f, {{0.13F, 0.017F}, {0.29F, 0.017F}, {0.36F, 0.022F}, {0.43F, 0.022F}});
}

Image paint_trousers(const Dye& dye) {
    Canvas canvas(128, dye);
    canvas.paint(trouser_panel, [&](float u, float y) {
        const float patch = std::max(u - 0.17F, (std::abs(y - 0.38F) - 0.042F) * 4);
        if (patch < 0) return glm::mix(rgb(dye.main), rgb(dye.accent), 0.55F);
        if (patch < 0.035F && stripe(u * 0.25F + y, 0.022F)) return shade(rgb(dye.main), 0.5F);
        return y < 0.175F ? shade(rgb(dye.main), 0.25F) : creased(rgb(dye.main), u, y);
    });
    return canvas.image;
}

Shape breeches(const Figure& f) {
    return legged(f, {{0.29F, 0.016F}, {0.36F, 0.036F}, {0.43F, 0.036F}}).add(stockings(f, 0.36F));
}

Image paint_breeches(const Dye& dye) {
    Canvas canvas(128, dye);
    canvas.paint(trouser_panel, [&](float u, float y) {
        if (y < 0.31F) return rgb(dye.accent);
        return creased(shade(rgb(dye.main), stripe(u, 0.2F, 0.3F) ? -0.2F : 0), u, y);
    });
    canvas.paint(stocking_panel, [&](float /*u*/, float /*y*/) { return linen; });
    return canvas.image;
}

Shape shorts(const Figure& f) {
    return legged(f, {{0.39F, 0.032F}, {0.43F, 0.032F}, {0.44F, 0.024F}});
}

Image paint_shorts(const Dye& dye) {
    Canvas canvas(128, dye);
    canvas.paint(trouser_panel, [&](float u, float y) {
        return y < 0.435F ? shade(rgb(dye.main), 0.3F) : creased(rgb(dye.main), u, y);
    });
    return canvas.image;
}

/// A pleated bell that stands `flare` metres wider than the hips at its hem.
Shape bell(const Figure& f, float hem, float flare) {
    const auto ring = [&](float y, float share) {
        Ring wide = f.trunk(0.64F, pants_ease + flare * share);
        wide.y = y;
        wide.depth = glm::mix(wide.depth, wide.width, 0.8F * share);
        return wide;
    };
    Shape skirt = loft(16, {{hem + 0.12F, 0, 0},
                            ring(hem, 1),
                            ring(glm::mix(hem, 0.64F, 0.35F), 0.82F),
                            ring(0.55F, 0.42F),
                            ring(0.64F, 0),
                            f.trunk(0.74F, 0.008F),
                            f.trunk(0.76F, -0.015F)});
    skirt.warp([&](const glm::vec3& at) {
        const float pleat =
            0.04F * std::cos(8 * std::atan2(at.x, at.z)) * (1 - glm::smoothstep(hem, 0.6F, at.y));
        return at * glm::vec3(1 + pleat, 1, 1 + pleat);
    });
    return skirt.on(skirt_panel).skin(trunk_weights).add(stockings(f, 0.54F));
}

Shape skirt(const Figure& f) {
    return bell(f, 0.38F, 0.09F);
}

Image paint_skirt(const Dye& dye) {
    Canvas canvas(128, dye);
    canvas.paint(skirt_panel, [&](float u, float y) {
        if (y < 0.405F) return rgb(dye.accent);
        const float checks =
            (stripe(u + 1.0F / 32, 1.0F / 8) ? 1 : 0) + (stripe(y, 0.085F) ? 1 : 0);
        return shade(rgb(dye.main), 0.3F - 0.2F * checks);
    });
    canvas.paint(stocking_panel, [&](float /*u*/, float y) {
        return stripe(y, 0.07F, 0.4F) ? rgb(dye.main) : linen;
    });
    return canvas.image;
}

Shape apron(const Figure& f) {
    return bell(f, 0.3F, 0.115F);
}

Image paint_apron(const Dye& dye) {
    Canvas canvas(128, dye);
    canvas.paint(skirt_panel, [&](float u, float y) {
        const glm::vec2 corner = glm::max(glm::vec2((u - 0.16F) * 0.8F, 0.43F - y), 0.0F);
        const float edge = glm::length(corner) - 0.06F;
        if (within(edge, -0.024F, -0.014F)) return rgb(dye.accent);
        if (edge < 0) return shade(linen, u < 0.085F && within(y, 0.47F, 0.545F) ? -0.18F : 0);
        if (within(y, 0.32F, 0.342F)) return rgb(dye.accent);
        return shade(rgb(dye.main), 0.08F * std::cos(16 * glm::pi<float>() * u));
    });
    canvas.paint(stocking_panel, [&](float /*u*/, float /*y*/) { return linen; });
    return canvas.image;
}

constexpr std::array<Style, 5> pants_styles{{
    {"trousers", trousers, {"trousers", paint_trousers}},
    {"breeches", breeches, {"breeches", paint_breeches}},
    {"shorts", shorts, {"shorts", paint_shorts}},
    {"skirt", skirt, {"skirt", paint_skirt}},
    {"apron", apron, {"apron", paint_apron}},
}};

}  // namespace

Rack pants_rack() {
    return {"pants", pants_styles, pants_dyes};
}

}  // namespace populace::samples
