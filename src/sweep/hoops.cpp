#include "sweep/hoops.h"

#include <cmath>

#include "sweep/profile.h"

namespace populace::sweeping {
namespace {

void describe(const Station& s, std::uint32_t hoop, Ring& ring) {
    ring.hoop = hoop;
    roll_axes(s, ring.right, ring.up);
    ring.tangent = s.tangent;
    ring.scale = glm::vec2(s.shape);
    ring.scale_rate = glm::vec2(s.shape_rate);
    ring.bend = {glm::dot(s.bend, ring.right), glm::dot(s.bend, ring.up)};
    ring.twist_rate = s.twist_rate - s.shape_rate.z;
    ring.along = s.along;
    ring.linked = s.leads_on();
}

void describe(const Station& s, const Ring& ring, std::uint32_t station, Hoop& hoop) {
    hoop.centre = s.place;
    hoop.x = s.shape.x * ring.right;
    hoop.y = s.shape.y * ring.up;
    hoop.station = station;
    if (!s.leans) return;
    hoop.x += glm::dot(hoop.x, s.lean) * s.tangent;
    hoop.y += glm::dot(hoop.y, s.lean) * s.tangent;
}

bool is_soft(const Ring& in, const Ring& out, const Profile::Data& profile) {
    const float crease = profile.options.crease_angle;
    const glm::vec2 size = glm::max(-profile.low, profile.high);
    const glm::vec2 flare =
        glm::abs(glm::atan(in.scale_rate * size) - glm::atan(out.scale_rate * size));
    return std::max(flare.x, flare.y) <= crease + 1e-4F && glm::dot(in.right, out.right) > -0.99F &&
           glm::distance(in.tangent, out.tangent) <=
               2 * std::sin(std::min(crease, 3.14F) / 2) + 1e-4F;
}

/// Gives both rings of a soft corner the normals that lie between theirs.
void blend(Ring& in, Ring& out) {
    const glm::vec3 tangent = glm::normalize(in.tangent + out.tangent);
    const glm::vec3 sum = in.right + out.right;
    in.tangent = out.tangent = tangent;
    in.right = out.right = glm::normalize(sum - glm::dot(sum, tangent) * tangent);
    in.up = out.up = glm::cross(in.right, tangent);
    in.scale_rate = out.scale_rate = (in.scale_rate + out.scale_rate) / 2.0F;
    in.twist_rate = out.twist_rate = (in.twist_rate + out.twist_rate) / 2;
    in.bend = out.bend = (in.bend + out.bend) / 2.0F;
    in.scale = out.scale;
}

}  // namespace

void make_rings(std::span<const Station> stations, const Profile::Data& profile,
                std::vector<Hoop>& hoops, std::vector<Ring>& rings) {
    hoops.resize(stations.size());
    rings.resize(stations.size());
    std::uint32_t hoop = 0;
    std::size_t ring = 0;
    for (std::uint32_t i = 0; i < stations.size(); ++i, ++ring) {
        const Station& s = stations[i];
        describe(s, hoop, rings[ring]);
        if (s.link != Link::corner) describe(s, rings[ring], i, hoops[hoop++]);
        if (i > 0 && stations[i - 1].link == Link::corner &&
            is_soft(rings[ring - 1], rings[ring], profile)) {
            blend(rings[ring - 1], rings[ring]);
            rings[ring - 1] = rings[ring];
            --ring;
        }
    }
    hoops.resize(hoop);
    rings.resize(ring);
    if (stations.back().link != Link::corner) return;
    rings.back().hoop = 0;
    if (is_soft(rings.back(), rings[0], profile)) blend(rings.back(), rings[0]);
}

}  // namespace populace::sweeping
