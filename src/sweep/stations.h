#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/spans.h"

namespace populace::sweeping {

/// What lies between a station and the next.
enum class Link : std::uint8_t {
    surface,
    bevel,   ///< A short surface that cuts a sharp corner.
    corner,  ///< Nothing: the next is the same place, seen from the path that leaves it.
    end,
};

/// A place on the path where a ring stands.
struct Station {
    Station() {}  // Not `= default`, with which `emplace_back` would clear it all first.

    glm::dvec3 place;
    double t = 0.0;      ///< Within its span.
    double along = 0.0;  ///< In metres from the start.
    glm::vec3 tangent;
    glm::vec3 bend;        ///< How the tangent changes in a metre.
    glm::vec3 shape;       ///< As in a `Span`.
    glm::vec3 shape_rate;  ///< In a metre.
    glm::vec3 lean{0.0F};  ///< A point at `v` from the path moves `dot(v, lean)` along it: a mitre.
    glm::vec3 right{0.0F};    ///< Before roll.
    float twist_rate = 0.0F;  ///< Of `right` toward up, in radians a metre.
    std::uint32_t span = 0;
    Link link = Link::surface;
    bool leans = false;  ///< Whether `lean` may be other than zero.

    [[nodiscard]] glm::vec3 up() const { return glm::cross(right, tangent); }
    [[nodiscard]] bool leads_on() const { return link == Link::surface || link == Link::bevel; }
};

/// Where a span is to be sampled, apart from its two ends.
struct Cut {
    std::uint32_t span;
    double t;
};

struct StationRules {
    std::uint32_t segments = 1;  ///< Even cuts in each span, if no cuts are given.
    float least_cosine = 0.0F;  ///< Links are halved until their chord is this near their tangents.
    float miter_limit = 0.0F;   ///< Zero leaves every corner a mitre.
    float bevel_length = 0.0F;
};

/// Replaces `out` with stations along the spans. A loop's last station has a corner with its first,
/// unless the path turns back somewhere: then it is opened there.
void place_stations(const Spans& spans, std::span<const Cut> cuts, const StationRules& rules,
                    std::vector<Station>& out, std::vector<Station>& scratch);

/// The point of the curve that is nearest along the path.
[[nodiscard]] std::uint32_t point_at(const Spans& spans, const Station& station);

}  // namespace populace::sweeping
