#include <algorithm>
#include <cmath>

#include "populace/section.h"

namespace populace {
namespace {

/// Fills a convex run of points from `hub`.
void add_fan(const glm::vec2& hub, const std::vector<glm::vec2>& rim, Section& section) {
    for (std::size_t p = 1; p < rim.size(); ++p)
        section.caps.insert(section.caps.end(), {hub, rim[p - 1], rim[p]});
}

Material plain(const char* name, const glm::vec3& color, float roughness) {
    return {.name = name, .base_color = {color, 1.0F}, .roughness = roughness};
}

/// From the floor's right end, up a wall, over half an ellipse and down to its left end.
std::vector<glm::vec2> arch(float half_width, float floor, float spring, float top) {
    constexpr int steps = 24;
    std::vector<glm::vec2> points{{half_width, floor}};
    for (int i = 0; i <= steps; ++i) {
        const float angle = glm::pi<float>() * static_cast<float>(i) / steps;
        points.emplace_back(half_width * std::cos(angle),
                            spring + (top - spring) * std::sin(angle));
    }
    points.emplace_back(-half_width, floor);
    return points;
}

}  // namespace

Section circle_section(float diameter, std::uint32_t sides) {
    Section section{{Outline{}}};
    std::vector<glm::vec2>& points = section.outlines[0].points;
    for (std::uint32_t i = 0; i < sides; ++i) {
        // The seam lies underneath.
        const double angle = glm::two_pi<double>() * i / sides;
        points.emplace_back(diameter / 2 * std::sin(angle), -diameter / 2 * std::cos(angle));
    }
    if (sides > 0) add_fan(points[0], {points.begin() + 1, points.end()}, section);
    return section;
}

Section rectangle_section(float width, float height) {
    const float x = width / 2;
    const float y = height == 0.0F ? x : height / 2;
    Section section{{Outline{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}}};
    add_fan({-x, -y}, {{x, -y}, {x, y}, {-x, y}}, section);
    return section;
}

Section road_section(float width) {
    enum : std::uint32_t { asphalt, line, kerb };
    const float unit = std::min(width / 7.0F, 1.0F);
    const float x = width / 2;
    const glm::vec2 outer(x + 0.35F * unit, 0.14F * unit);
    const float bottom = -0.3F * unit;
    std::vector<glm::vec2> points{{outer.x, bottom}, outer, {x + 0.03F * unit, outer.y}};
    for (const float at : {x, x - 0.25F * unit, x - 0.39F * unit, 0.07F * unit})
        points.emplace_back(at, 0.0F);
    for (std::size_t p = points.size(); p-- > 0;) points.emplace_back(-points[p].x, points[p].y);

    Section section{
        {{points,
          true,
          {kerb, kerb, kerb, asphalt, line, asphalt, line, asphalt, line, asphalt, kerb, kerb, kerb,
           kerb}}},
        {plain("asphalt", {0.06F, 0.06F, 0.068F}, 0.9F), plain("line", {0.85F, 0.85F, 0.8F}, 0.7F),
         plain("kerb", {0.5F, 0.49F, 0.46F}, 0.9F)}};
    add_fan(points[0], {points.begin() + 1, points.begin() + 8}, section);
    section.width = width;
    add_fan(points[13], {points.begin() + 7, points.begin() + 13}, section);
    add_fan(points[0], {points[7], points[13]}, section);
    return section;
}

Section tunnel_section(float width, float height) {
    enum : std::uint32_t { floor, lining, shell };
    if (height == 0.0F) height = 0.75F * width;
    const float wall = 0.06F * std::min(width, height);
    const float spring = std::max(height - width / 2, 0.25F * height);
    const std::vector<glm::vec2> bore = arch(width / 2, 0.0F, spring, height);
    const std::vector<glm::vec2> outside = arch(width / 2 + wall, -wall, spring, height + wall);
    Section section{
        {{bore, true, std::vector<std::uint32_t>(bore.size(), lining)},
         {outside, true, std::vector<std::uint32_t>(bore.size(), shell)}},
        {plain("floor", {0.06F, 0.06F, 0.068F}, 0.9F), plain("lining", {0.7F, 0.68F, 0.62F}, 0.8F),
         plain("shell", {0.42F, 0.41F, 0.39F}, 0.95F)}};
    section.outlines[0].materials.back() = floor;
    section.width = width;
    for (std::size_t p = 0; p < bore.size(); ++p) {
        const std::size_t next = (p + 1) % bore.size();
        add_fan(bore[p], {outside[p], outside[next], bore[next]}, section);
    }
    return section;
}

}  // namespace populace
