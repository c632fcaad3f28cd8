#include "sweep/props.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "sweep/hoops.h"

namespace populace::sweeping {
namespace {

Transform prop_between(const Station& from, const Station& to, float share,
                       const PropOptions& options) {
    const auto frame = [](const Station& station) {
        glm::vec3 right, up;
        roll_axes(station, right, up);
        return glm::quat_cast(glm::mat3(-right, up, station.tangent));
    };
    glm::quat rotation = glm::slerp(frame(from), frame(to), share);
    const glm::vec2 offset = options.offset * glm::vec2(glm::mix(from.shape, to.shape, share));
    const glm::vec3 place = glm::vec3(glm::mix(from.place, to.place, double{share})) +
                            rotation * glm::vec3(-offset.x, offset.y, 0.0F);
    float heading = options.heading;
    if (options.upright) {
        const glm::vec3 ahead = rotation * glm::vec3(0, 0, 1);
        heading += std::atan2(ahead.x, ahead.z);
        rotation = glm::quat(1, 0, 0, 0);
    }
    return {place, glm::normalize(rotation * glm::angleAxis(heading, glm::vec3(0, 1, 0)))};
}

}  // namespace

Result<void> place_props(std::span<const Station> stations, const PropOptions& options,
                         std::vector<Transform>& out) {
    if (!(options.spacing > 0.0F && options.start >= 0.0F) ||
        !std::isfinite(options.spacing + options.start + options.offset.x + options.offset.y +
                       options.heading)) {
        return fail(fmt::format("props are {} m apart from {} m on, or their offset is not finite",
                                options.spacing, options.start),
                    "give a spacing above zero, and a start of zero or more");
    }
    const double length = stations.back().along;
    const bool loop = stations.back().link != Link::end;
    const double count = loop ? std::max(std::round(length / options.spacing), 1.0)
                              : std::floor((length - options.start) / options.spacing + 1e-6) + 1;
    if (count > limits::curve_points) {
        return fail(fmt::format("there would be {:.0f} props; the limit is {}", count,
                                limits::curve_points),
                    "give a wider spacing");
    }
    const double spacing = loop ? length / count : options.spacing;
    const double start = loop ? std::fmod(options.start, spacing) : options.start;
    out.clear();
    std::size_t i = 0;
    for (std::uint32_t prop = 0; prop < count; ++prop) {
        const double along = std::min(start + prop * spacing, length);
        while (!stations[i].leads_on() || stations[i + 1].along < along) ++i;
        const double share =
            (along - stations[i].along) / (stations[i + 1].along - stations[i].along);
        out.push_back(
            prop_between(stations[i], stations[i + 1], static_cast<float>(share), options));
    }
    return {};
}

}  // namespace populace::sweeping
