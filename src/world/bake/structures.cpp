#include "world/bake/structures.h"

#include <algorithm>

#include "core/fail.h"
#include "populace/caps.h"

namespace populace::world {
namespace {

constexpr float parapet_width = 0.5F;
constexpr std::size_t bay_posts = 10;

Material stone(const char* name, float shade) {
    return {.name = name,
            .base_color = {glm::vec3(0.44F, 0.39F, 0.32F) * shade, 1.0F},
            .roughness = 0.95F};
}

float half_width_in(const Course& course, const Span& span) {
    double widest = 0.0;
    for (std::size_t p = span.first; p <= span.last; ++p)
        widest = std::max(widest, glm::length(course.posts[p].right));
    return static_cast<float>(course.half_width * widest);
}

/// Its floor lies just under the road's deck.
Section bore_for(const Course& course, const Span& span) {
    const float width = 2 * half_width_in(course, span) + 0.6F;
    Section section = tunnel_section(std::max(width, 6.0F), std::max(0.8F * width, 5.5F));
    const auto drop = static_cast<float>(course.deck - 0.12);
    for (Outline& outline : section.outlines) {
        for (glm::vec2& point : outline.points) point.y += drop;
    }
    for (glm::vec2& point : section.caps) point.y += drop;
    section.materials = {stone("tunnel floor", 0.1F), stone("tunnel lining", 0.16F),
                         stone("stone", 1.0F)};
    return section;
}

Section deck_for(const Course& course, const Span& span) {
    const float inner = half_width_in(course, span) - 0.02F;
    const float outer = inner + parapet_width;
    std::vector<glm::vec2> points{
        {outer - 0.2F, -0.9F},  {outer, -0.55F},       {outer, 0.72F},
        {outer + 0.07F, 0.72F}, {outer + 0.07F, 0.9F}, {inner - 0.05F, 0.9F},
        {inner - 0.05F, 0.72F}, {inner, 0.72F},        {inner, -0.12F}};
    for (glm::vec2& point : points) point.y += static_cast<float>(course.deck);
    for (std::size_t p = points.size(); p-- > 0;) points.emplace_back(-points[p].x, points[p].y);
    return {{{points, true, {0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0}}},
            {stone("stone", 1.0F), stone("dressed stone", 1.35F)}};
}

/// A wall with a stepped top, and a ring that stands out of it.
std::vector<Masonry> portal_at(const Post& post, const glm::dvec3& inward, const Section& bore) {
    Box box;
    for (const glm::vec2& point : bore.outlines[0].points) box.add(glm::vec3(point, 0.0F));
    const auto ring = [&](float by) {
        Outline outline{bore.outlines[0].points};
        const glm::vec2 middle(box.center());
        for (glm::vec2& point : outline.points)
            point = middle + (point - middle) * (1.0F + 2 * by / glm::vec2(box.size()));
        return outline;
    };
    const float x = box.max.x, top = box.max.y, bottom = box.min.y - 2.5F;
    std::vector<glm::vec2> wall{{x + 4.2F, bottom},     {x + 4.2F, top - 2.6F},
                                {x + 2.4F, top - 2.0F}, {x + 2.4F, top + 1.2F},
                                {1.0F, top + 1.8F},     {1.0F, top + 2.3F}};
    for (std::size_t p = wall.size(); p-- > 0;) wall.emplace_back(-wall[p].x, wall[p].y);
    const auto through = [&](double from, double to) {
        return Curve{{{post.centre + inward * from}, {post.centre + inward * to}},
                     CurveKind::linear};
    };
    return {{{{{wall}, ring(0.2F)}, {stone("stone", 1.0F)}}, through(-0.1, 3.2)},
            {{{ring(0.85F), ring(-0.03F)}, {stone("dressed stone", 1.35F)}}, through(-0.45, 0.3)}};
}

/// `bottom`, lowered until it lies 2 m under the ground at each foot. Both are from `level`.
double footing(double bottom, double level, std::initializer_list<glm::dvec3> feet,
               const Site& site) {
    for (const glm::dvec3& foot : feet) {
        if (const auto ground = site.ground_at(foot))
            bottom = std::min(bottom, ground->position.y - level - 2);
    }
    return bottom;
}

/// One arch, as seen from the side, which is swept across the road.
Masonry bay_between(const Course& course, std::size_t first, std::size_t last, float half_width,
                    const Site& site) {
    const glm::dvec3& from = course.posts[first].centre;
    const glm::dvec3& to = course.posts[last].centre;
    const glm::dvec3 middle = (from + to) / 2.0 + glm::dvec3(0, course.deck - 0.7, 0);
    const glm::dvec3 chord = (to - from) * glm::dvec3(1, 0, 1);
    const glm::dvec3 across =
        glm::normalize(glm::cross(chord, glm::dvec3(0, 1, 0))) * (half_width + 0.25);
    const auto half = static_cast<float>(glm::length(chord) / 2);
    const auto climb = static_cast<float>(to.y - from.y) / 2;
    const float radius = std::max(0.82F * half, half - 0.9F);
    // A wide arch is flattened, to leave headroom at its sides.
    const float rise = std::min(radius, 2.5F + 0.15F * radius);
    const float spring = -std::abs(climb) - 0.5F - rise;
    const double bottom = footing(spring - 0.5, middle.y,
                                  {from - across, from + across, to - across, to + across}, site);
    // Looking across, x runs back along the road. Bays overlap, to close the outside of a bend.
    const float end = half + 0.3F;
    std::vector<glm::vec2> points{{-radius, bottom}, {-end, bottom}, {-end, climb},
                                  {end, -climb},     {end, bottom},  {radius, bottom}};
    constexpr int steps = 16;
    for (int i = 0; i <= steps; ++i) {
        const float angle = glm::pi<float>() * static_cast<float>(i) / steps;
        points.emplace_back(radius * std::cos(angle), spring + rise * std::sin(angle));
    }
    return {{{{points}}, {stone("stone", 1.0F)}},
            {{{middle - across}, {middle + across}}, CurveKind::linear}};
}

/// Stands out of a pier, and covers the joint between its two bays.
Masonry buttress_at(const Course& course, const Post& post, float half_width, const Site& site) {
    const glm::dvec3 top = post.centre + glm::dvec3(0, course.deck - 0.6, 0);
    const glm::dvec3 across =
        glm::normalize(post.right * glm::dvec3(1, 0, 1)) * (half_width + 0.45);
    const double bottom = footing(-2.0, top.y, {top - across, top + across}, site);
    constexpr float half = 0.45F;
    return {{{{{{-half, bottom}, {half, bottom}, {half, 0.0F}, {-half, 0.0F}}}},
             {stone("stone", 1.0F)}},
            {{{top - across}, {top + across}}, CurveKind::linear}};
}

bool is_over_a_road(const Course& course, const Post& post, std::span<const Course> all) {
    return std::ranges::any_of(all, [&](const Course& other) {
        return std::ranges::any_of(other.posts, [&](const Post& below) {
            const glm::dvec3 offset = post.centre - below.centre;
            if (offset.y < 2.0) return false;
            // To the nearest point of a pier, which is as wide as the bridge.
            const glm::dvec2 plan(offset.x, offset.z),
                right = glm::normalize(glm::dvec2(post.right.x, post.right.z));
            const double aside =
                std::clamp(glm::dot(plan, right), -course.half_width, course.half_width);
            return glm::distance(plan, right * aside) <
                   other.half_width * glm::length(below.right) + 1.0;
        });
    });
}

/// The posts at which arches end.
std::vector<std::size_t> piers_of(const Course& course, const Span& span,
                                  std::span<const Course> all) {
    std::vector<std::size_t> piers{span.first};
    const auto spread_to = [&](std::size_t last) {
        const std::size_t first = piers.back(), bays = (last - first + bay_posts / 2) / bay_posts;
        for (std::size_t bay = 1; bay <= bays; ++bay)
            piers.push_back(first + (last - first) * bay / bays);
    };
    bool crossing = false;
    for (std::size_t p = span.first + 1; p < span.last; ++p) {
        const bool was = std::exchange(crossing, is_over_a_road(course, course.posts[p], all));
        if (crossing && !was) spread_to(p - 1);
        if (was && !crossing) piers.push_back(p);
    }
    if (!crossing) spread_to(span.last);
    if (crossing) piers.push_back(span.last);
    if (piers.size() > 1) piers.back() = span.last;
    return piers;
}

}  // namespace

Result<Section> span_section(const Course& course, const Span& span) {
    if (span.plan.passage == Passage::tunnel) return bore_for(course, span);
    Section deck = deck_for(course, span);
    return fill_caps(deck).map([&] { return std::move(deck); });
}

Result<std::vector<Masonry>> masonry_for(const Course& course, const Span& span,
                                         std::span<const Course> all, const Site& site) {
    std::vector<Masonry> parts;
    const std::vector<Post>& posts = course.posts;
    if (span.plan.passage == Passage::tunnel) {
        for (const auto& [end, next] :
             {std::pair(span.first, span.first + 1), {span.last, span.last - 1}}) {
            const glm::dvec3 inward = glm::normalize(posts[next].centre - posts[end].centre);
            for (Masonry& part : portal_at(posts[end], inward, span.section))
                parts.push_back(std::move(part));
        }
    } else {
        const std::vector<std::size_t> piers = piers_of(course, span, all);
        const float half_width = half_width_in(course, span);
        for (std::size_t p = 1; p < piers.size(); ++p) {
            if (p > 1) parts.push_back(buttress_at(course, posts[piers[p - 1]], half_width, site));
            parts.push_back(bay_between(course, piers[p - 1], piers[p], half_width, site));
        }
    }
    for (Masonry& part : parts) POPULACE_TRY(fill_caps(part.section));
    return parts;
}

}  // namespace populace::world
