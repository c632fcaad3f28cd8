#include <cmath>

#include "samples/parts.h"

namespace populace::samples {
namespace {

constexpr std::array<Dye, 8> top_dyes{{
    {"tomato", 0xDB573F, 0xF4C35A},
    {"teal", 0x379B94, 0xF2A05A},
    {"mustard", 0xEBB03A, 0xB5503A},
    {"sky", 0x67A3D8, 0xE0604C},
    {"moss", 0x7BA548, 0xF2CE68},
    {"rose", 0xE8858C, 0x8E4466},
    {"plum", 0x925A96, 0xF0BC58},
    {"pumpkin", 0xE8843A, 0x3C7F82},
}};

constexpr float top_ease = 0.026F;  // Leaves room for the pants underneath.
const Panel trunk_panel = wide_panel(1.18F, 0.58F);
const Panel sleeve_panel = narrow_panel(0.08F, -0.4F);

/// From the neck down to `hem`, where it stands out by a further `flare`.
Shape shirt(const Figure& f, float hem, float flare) {
    Ring shoulders = f.trunk(1.08F, top_ease);
    shoulders.y = 1.095F;
    return loft(12, {f.trunk(hem + 0.02F, -0.01F), f.trunk(hem, top_ease + flare),
                     f.trunk(0.74F, top_ease + 0.3F * flare), f.trunk(0.84F, top_ease),
                     f.trunk(0.98F, top_ease), shoulders, f.trunk(1.145F, 0.022F),
                     f.trunk(1.16F, -0.012F)})
        .on(trunk_panel);
}

/// `cuts` holds a height and an ease for each ring, from the cuff up to below the shoulder.
Shape sleeves(const Figure& f, const std::vector<glm::vec2>& cuts, float shoulder_ease = 0.018F) {
    std::vector<Ring> rings{f.arm(cuts[0].x - 0.002F, -0.016F)};
    for (const glm::vec2& cut : cuts) rings.push_back(f.arm(cut.x, cut.y));
    // The top turns in towards the neck, and runs into the slope of the shoulder.
    const Ring top = f.arm(-0.005F, shoulder_ease);
    rings.push_back(top);
    rings.push_back({0.04F, 0.8F * top.width, 0.85F * top.depth});
    rings.push_back({0.085F, 0, 0});
    Shape sleeve = loft(8, rings).on(sleeve_panel);
    return on_arms(sleeve.warp(
        [](const glm::vec3& at) { return at - glm::vec3(7 * at.y * std::max(at.y, 0.0F), 0, 0); }));
}

Shape neckband(const Figure& f, const glm::vec2& radii, Swatch swatch) {
    return hoop(10, 4, f.trunk(1.15F, 0.028F), radii).on(swatch);
}

Shape collar(const Figure& f, Swatch swatch) {
    const auto at = [&](float x, float y, float lift) {
        return f.front(y, lift) + glm::vec3(x, 0, 0);
    };
    return strand(4,
                  {{at(0.045F, 1.16F, -0.01F), 0.04F},
                   {at(0.052F, 1.115F, 0.026F), 0.048F},
                   {at(0.062F, 1.06F, 0.024F), 0}},
                  {0.3F, 0.6F, 1}, 0.3F)
        .on(swatch)
        .pair()
        .add(loft(10, {f.trunk(1.128F, 0.034F), f.trunk(1.175F, 0.022F), f.trunk(1.175F, -0.01F)})
                 .on(swatch));
}

/// Darkens cloth towards the hem.
Color worn(const Color& color, float y) {
    return shade(color, -0.16F * (1 - glm::smoothstep(0.6F, 0.95F, y)));
}

bool on_button(float u, float y, float from, float to) {
    return within(y, from, to) &&
           in_oval({u, glm::mod(y - from, 0.08F)}, {0, 0.04F}, {0.028F, 0.016F});
}

Shape tunic(const Figure& f) {
    Shape shape = shirt(f, 0.6F, 0.03F);
    shape.add(loft(12, {f.trunk(0.755F, top_ease + 0.004F), f.trunk(0.76F, top_ease + 0.018F),
                        f.trunk(0.812F, top_ease + 0.016F), f.trunk(0.82F, top_ease - 0.002F)})
                  .on(Swatch::leather));
    shape.add(hoop(6, 3, {0, 0.032F, 0.03F}, {0.01F, 0.012F})
                  .place(f.front(0.786F, top_ease + 0.018F), {90, 0, 0})
                  .on(Swatch::brass));
    return shape.skin(trunk_weights).add(sleeves(f, {{-0.18F, 0.03F}, {-0.1F, 0.023F}}));
}

Image paint_tunic(const Dye& dye) {
    const Color cloth = rgb(dye.main);
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float u, float y) {
        const float yoke = y - 1.0F - 0.75F * std::min(u, 0.17F);
        if (yoke > 0.03F) return linen;
        if (yoke > 0) return rgb(dye.accent);
        const float zigzag = 0.66F + 0.03F * std::abs(glm::fract(u * 9) - 0.5F);
        if (y < 0.635F) return rgb(dye.accent);
        return std::abs(y - zigzag) < 0.006F ? linen : worn(cloth, y);
    });
    canvas.paint(sleeve_panel,
                 [&](float /*u*/, float y) { return y < -0.15F ? rgb(dye.accent) : cloth; });
    return canvas.image;
}

Shape sweater(const Figure& f) {
    return shirt(f, 0.645F, 0.004F)
        .add(neckband(f, {0.032F, 0.04F}, Swatch::main))
        .skin(trunk_weights)
        .add(sleeves(f, {{-0.375F, 0.012F}, {-0.29F, 0.026F}, {-0.2F, 0.024F}, {-0.12F, 0.023F}}));
}

Image paint_sweater(const Dye& dye) {
    const Color wool = rgb(dye.main);
    const auto band = [&](float along, float height) {
        if (std::abs(height) > 0.075F) return wool;
        if (std::abs(height) > 0.048F) return std::abs(height) > 0.06F ? linen : wool;
        const bool diamond =
            std::abs(glm::fract(along) - 0.5F) * 0.085F + std::abs(height) < 0.034F;
        return diamond ? rgb(dye.accent) : linen;
    };
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float u, float y) {
        if (y < 0.69F) return shade(wool, stripe(u, 1.0F / 18) ? -0.4F : -0.2F);
        return worn(band(u * 6 + 0.5F, y - 0.95F), y);
    });
    canvas.paint(sleeve_panel, [&](float u, float y) {
        return y < -0.335F ? shade(wool, -0.3F) : band(u * 3, y + 0.13F);
    });
    return canvas.image;
}

Shape waistcoat(const Figure& f) {
    Shape tie =
        strand(4, {{{0, 0, 0}, 0.008F}, {{0.05F, 0, -0.006F}, 0.032F}, {{0.058F, 0, -0.008F}, 0}},
               {0, 0, 1}, 0.6F);
    tie.pair().place(f.front(1.115F, 0.04F), {-30, 0, 0}).on(Swatch::accent);
    return shirt(f, 0.65F, 0.006F)
        .add(tie)
        .skin(trunk_weights)
        .add(sleeves(f, {{-0.37F, 0.01F}, {-0.3F, 0.032F}, {-0.2F, 0.026F}, {-0.12F, 0.02F}},
                     0.014F));
}

Image paint_waistcoat(const Dye& dye) {
    const Color cloth = shade(rgb(dye.main), -0.15F);
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float u, float y) {
        const float opening =
            std::max(y - 0.92F - 1.0F * std::min(u, 0.215F), 0.71F - y - 0.7F * u);
        if (opening > 0) return worn(linen, y);
        if (on_button(u, y, 0.7F, 0.93F)) return brass;
        const bool pocket = within(u, 0.14F, 0.3F) && within(y, 0.775F, 0.795F);
        const bool strap = u > 0.72F && within(y, 0.76F, 0.8F);
        if (opening > -0.018F || pocket || strap || u < 0.006F) return shade(cloth, -0.5F);
        return worn(shade(cloth, stripe(u, 1.0F / 14, 0.25F) ? 0.1F : 0), y);
    });
    canvas.paint(sleeve_panel,
                 [&](float /*u*/, float y) { return shade(linen, y < -0.345F ? -0.2F : 0); });
    return canvas.image;
}

Shape flannel(const Figure& f) {
    return shirt(f, 0.64F, 0.01F)
        .add(collar(f, Swatch::main))
        .skin(trunk_weights)
        .add(sleeves(f, {{-0.27F, 0.028F}, {-0.22F, 0.03F}, {-0.2F, 0.018F}, {-0.12F, 0.02F}}));
}

Image paint_flannel(const Dye& dye) {
    const auto plaid = [&](float x, float y) {
        const float bars = (stripe(x, 1, 0.45F) ? 0.5F : 0) + (stripe(y, 1, 0.45F) ? 0.5F : 0);
        const bool thread = stripe(x + 0.32F, 1, 0.09F) || stripe(y + 0.32F, 1, 0.09F);
        return shade(shade(rgb(dye.main), -0.7F * bars), thread ? 0.4F : 0.05F);
    };
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float u, float y) {
        if (on_button(u, y, 0.68F, 1.08F)) return linen;
        return worn(u < 0.04F ? rgb(dye.main) : plaid(u * 5 + 0.5F, y / 0.115F), y);
    });
    canvas.paint(sleeve_panel,
                 [&](float u, float y) { return y < -0.21F ? linen : plaid(u * 2, y / 0.115F); });
    return canvas.image;
}

Shape bodice(const Figure& f) {
    return shirt(f, 0.66F, 0.032F)
        .skin(trunk_weights)
        .add(sleeves(f, {{-0.15F, 0.014F}, {-0.125F, 0.012F}, {-0.095F, 0.038F}, {-0.04F, 0.044F}},
                     0.03F));
}

Image paint_bodice(const Dye& dye) {
    const Color cloth = rgb(dye.main);
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float u, float y) {
        const bool strap = within(u, 0.2F, 0.31F) || within(u, 0.69F, 0.8F);
        const float neckline = 0.99F + 0.8F * std::min(u * u, 0.06F);
        if (y > 1.135F) return rgb(dye.accent);
        if (y > neckline && !strap) return linen;
        if (u < 0.085F && y > 0.77F) {
            const float lace = std::abs(glm::fract(y / 0.075F) - 0.5F) * 0.17F;
            return std::abs(u - lace) < 0.017F ? shade(cloth, -0.7F) : linen;
        }
        if (within(y, 0.735F, 0.775F)) return rgb(dye.accent);
        const float scallop = 0.675F + 0.016F * std::abs(std::sin(u * 12 * glm::pi<float>()));
        return y < scallop ? linen : worn(cloth, y);
    });
    canvas.paint(sleeve_panel, [&](float u, float y) {
        return y < -0.125F ? cloth : shade(linen, stripe(u, 0.25F, 0.3F) ? -0.1F : 0);
    });
    return canvas.image;
}

Shape jersey(const Figure& f) {
    const glm::vec3 side(0.055F, 0, 0);
    Shape tail = strand(4,
                        {{f.front(1.14F, 0.02F) + side, 0.03F},
                         {f.front(1.07F, 0.038F) + side, 0.042F},
                         {f.front(0.96F, 0.036F) + 1.2F * side, 0.048F},
                         {f.front(0.945F, 0.034F) + 1.2F * side, 0}},
                        {0.25F, 0, 1}, 0.4F);
    return shirt(f, 0.65F, 0.004F)
        .add(neckband(f, {0.044F, 0.04F}, Swatch::accent))
        .add(tail.on(Swatch::accent))
        .skin(trunk_weights)
        .add(sleeves(f, {{-0.34F, 0.016F}, {-0.26F, 0.02F}, {-0.2F, 0.02F}, {-0.12F, 0.02F}}));
}

Image paint_jersey(const Dye& dye) {
    const auto stripes = [&](float y) { return stripe(y, 0.1F, 0.58F) ? rgb(dye.main) : linen; };
    Canvas canvas(128, dye);
    canvas.paint(trunk_panel, [&](float /*u*/, float y) { return worn(stripes(y - 0.04F), y); });
    canvas.paint(sleeve_panel,
                 [&](float /*u*/, float y) { return stripes(std::min(y, -0.01F) + 0.05F); });
    return canvas.image;
}

constexpr std::array<Style, 6> top_styles{{
    {"tunic", tunic, {"tunic", paint_tunic}},
    {"sweater", sweater, {"sweater", paint_sweater, 1, true}},
    {"waistcoat", waistcoat, {"waistcoat", paint_waistcoat}},
    {"flannel", flannel, {"flannel", paint_flannel}},
    {"jersey", jersey, {"jersey", paint_jersey}},
    {"bodice", bodice, {"bodice", paint_bodice}},
}};

}  // namespace

Rack top_rack() {
    return {"top", top_styles, top_dyes};
}

}  // namespace populace::samples
