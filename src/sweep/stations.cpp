#include "sweep/stations.h"

#include <algorithm>
#include <cmath>

namespace populace::sweeping {
namespace {

/// Past this the path has turned straight back, and no bevel is wide enough to stand on.
constexpr float reversal_cosine = -0.9994F;

/// A span as polynomials, which are quicker to evaluate.
class Cubic {
public:
    Cubic(const Spans& spans, std::uint32_t index)
        : span_(spans.spans[index]),
          index_(index),
          place_(powers(span_.place)),
          shape_(powers(span_.shape)) {}

    void at(double t, Station& out) const {
        const auto s = static_cast<float>(t);
        out.place = t == 1.0 ? span_.place[3]
                             : ((place_[3] * t + place_[2]) * t + place_[1]) * t + place_[0];
        glm::vec3 velocity = velocity_at(t);
        // A handle that lies on its point leaves no direction just there.
        if (glm::dot(velocity, velocity) < 1e-24F)
            velocity = velocity_at(t < 0.5 ? t + 1e-4 : t - 1e-4);
        const float slowness = 1.0F / std::max(glm::length(velocity), 1e-15F);
        glm::vec3 tangent = velocity * slowness;
        const glm::vec3 push = jerk_ * s + push_;
        glm::vec3 bend = (push - glm::dot(push, tangent) * tangent) * (slowness * slowness);
        if (span_.straight) {
            tangent = glm::normalize(span_.place[3] - span_.place[0]);
            bend = glm::vec3(0.0F);
        }
        glm::vec3 shape = span_.shape[3];
        glm::vec3 shape_rate(0.0F);
        if (reshapes_) {
            if (t != 1.0) shape = ((shape_[3] * s + shape_[2]) * s + shape_[1]) * s + shape_[0];
            shape_rate = ((3.0F * s * shape_[3] + 2.0F * shape_[2]) * s + shape_[1]) * slowness;
        }
        out.t = t;
        out.tangent = tangent;
        out.bend = bend;
        out.shape = shape;
        out.shape_rate = shape_rate;
        out.span = index_;
    }

private:
    template <class Vector>
    static std::array<Vector, 4> powers(const std::array<Vector, 4>& p) {
        constexpr typename Vector::value_type three = 3;
        return {p[0], three * (p[1] - p[0]), three * ((p[2] - p[1]) - (p[1] - p[0])),
                (p[3] - p[0]) + three * (p[1] - p[2])};
    }

    [[nodiscard]] glm::vec3 velocity_at(double t) const {
        return (3.0 * t * place_[3] + 2.0 * place_[2]) * t + place_[1];
    }

    const Span& span_;
    std::uint32_t index_;
    std::array<glm::dvec3, 4> place_;
    std::array<glm::vec3, 4> shape_;
    glm::vec3 push_{2.0 * place_[2]};
    glm::vec3 jerk_{6.0 * place_[3]};
    bool reshapes_ =
        !std::equal(shape_.begin() + 1, shape_.end(), std::array<glm::vec3, 3>{}.begin());
};

class Sampler {
public:
    Sampler(const Spans& spans, const StationRules& rules, std::vector<Station>& out)
        : spans_(spans), rules_(rules), out_(out) {}

    void sample(std::span<const Cut> cuts) {
        auto cut = cuts.begin();
        const double step = 1.0 / rules_.segments;
        for (std::uint32_t s = 0; s < spans_.spans.size(); ++s) {
            const Cubic cubic(spans_, s);
            start(cubic, spans_.spans[s].straight);
            for (; cut != cuts.end() && cut->span == s; ++cut) reach(cubic, cut->t);
            for (std::uint32_t k = 1; k < rules_.segments; ++k) reach(cubic, k * step);
            reach(cubic, 1.0);
        }
        if (out_.size() > 1 && out_[out_.size() - 2].link == Link::corner) out_.pop_back();
        out_.back().link = spans_.closed ? Link::corner : Link::end;
        if (spans_.closed) out_.back().place = out_[0].place;
    }

private:
    /// Makes the last station a corner, which `leaving` leaves.
    void turn_into(Station leaving) {
        if (out_.size() == 1 || out_[out_.size() - 2].link == Link::corner) {
            leaving.place = out_.back().place;
            out_.back() = leaving;
            return;
        }
        leaving.place = out_.back().place;
        out_.back().link = Link::corner;
        out_.push_back(leaving);
    }

    void start(const Cubic& cubic, bool straight) {
        Station first;
        cubic.at(0.0, first);
        t_ = 0.0;
        reached_ = first.place;
        if (out_.empty()) return out_.push_back(first);
        Station& last = out_.back();
        const glm::vec3 turn = last.tangent - first.tangent;
        const glm::vec3 change = last.shape_rate - first.shape_rate;
        const bool same_kind = straight == spans_.spans[last.span].straight;
        if (!same_kind || glm::dot(turn, turn) > 1e-10F || glm::dot(change, change) > 1e-10F)
            return turn_into(first);
        last.span = first.span;
        last.t = 0.0;
    }

    /// Carries on to `t`, by way of more stations if the path turns too far on the way.
    void reach(const Cubic& cubic, double t) {
        cubic.at(t, out_.emplace_back());
        if (is_sound(out_[out_.size() - 2], out_.back())) {
            t_ = t;
            reached_ = out_.back().place;
        } else {
            feel_way(cubic, t);
        }
    }

    [[nodiscard]] bool is_sound(const Station& from, const Station& to) const {
        const glm::vec3 chord(to.place - from.place);
        const float square = glm::dot(chord, chord);
        const float forward = std::min(glm::dot(chord, from.tangent), glm::dot(chord, to.tangent));
        return square >= spans_.grain * spans_.grain &&
               forward * std::abs(forward) >= rules_.least_cosine * rules_.least_cosine * square;
    }

    /// Takes back the last station, which is at `t`, and goes there in shorter steps.
    void feel_way(const Cubic& cubic, double t) {
        const Station next = out_.back();
        out_.pop_back();
        // The whole of a span may be a loop that ends where it began.
        if (t - t_ > 0.4 || glm::distance(reached_, next.place) >= spans_.grain / 2) {
            reach(cubic, (t_ + t) / 2);
            return reach(cubic, t);
        }
        t_ = t;
        reached_ = next.place;
        if (glm::distance(out_.back().place, next.place) >= spans_.grain) cut_across(next);
    }

    /// Goes straight to `next`, past a cusp that is too small to follow.
    void cut_across(const Station& next) {
        Station straight = next;
        straight.tangent = glm::normalize(next.place - out_.back().place);
        straight.bend = glm::vec3(0.0F);
        turn_into(straight);
        out_.push_back(straight);
        turn_into(next);
    }

    const Spans& spans_;
    const StationRules& rules_;
    std::vector<Station>& out_;
    double t_ = 0.0;           ///< How far the current span has been followed.
    glm::dvec3 reached_{0.0};  ///< Where that is. The last station may be a little way back.
};

/// `station`, moved that far toward `other`.
Station drawn_back(Station station, const Station& other, double distance) {
    const double share = distance / glm::distance(station.place, other.place);
    station.place = glm::mix(station.place, other.place, share);
    station.shape = glm::mix(station.shape, other.shape, static_cast<float>(share));
    return station;
}

/// Parts the two stations of a corner so that a bevel fits between them, if their links have room.
bool make_room(const Station& before, Station& in, Station& leaving, const Station& after,
               float length, float grain) {
    const double half_cosine = std::sqrt((1.0 + glm::dot(in.tangent, leaving.tangent)) / 2);
    const double back = std::min(
        {std::max(std::min(length / (2 * half_cosine), 3.0 * length), 4 * grain / half_cosine),
         0.45 * glm::distance(in.place, before.place),
         0.45 * glm::distance(in.place, after.place)});
    const Station from = drawn_back(in, before, back);
    const Station to = drawn_back(leaving, after, back);
    const glm::vec3 cut(to.place - from.place);
    if (glm::length(cut) < grain ||
        std::min(glm::dot(cut, in.tangent), glm::dot(cut, leaving.tangent)) <
            -0.3F * glm::length(cut)) {
        return false;
    }
    in = from;
    leaving = to;
    return true;
}

/// Ends the run at a corner that turns back, and cuts one that is too sharp to mitre.
void treat_corners(const Spans& spans, const StationRules& rules, std::vector<Station>& stations,
                   std::vector<Station>& out) {
    const float limit = rules.miter_limit;
    const float sharp_cosine = limit > 0.0F ? 2.0F / (limit * limit) - 1.0F : -1.0F;
    const std::size_t count = stations.size();
    out.clear();
    std::size_t copied = 0;
    for (std::size_t i = 1; i < count; ++i) {
        Station& in = stations[i];
        if (in.link != Link::corner) continue;
        Station& leaving = stations[(i + 1) % count];
        const float cosine = glm::dot(in.tangent, leaving.tangent);
        if (cosine < reversal_cosine) in.link = Link::end;
        if (cosine < reversal_cosine || cosine >= std::min(sharp_cosine, 0.999F)) continue;
        if (!make_room(stations[i - 1], in, leaving, stations[(i + 2) % count],
                       rules.bevel_length * in.shape.x, spans.grain)) {
            if (cosine < -0.5F) in.link = Link::end;
            continue;
        }
        // The first station of a loop may have been copied already.
        if (&leaving == stations.data() && copied > 0) out[0] = leaving;
        out.insert(out.end(), &stations[copied], &in + 1);
        copied = i + 1;
        for (Station end : {in, leaving}) {
            end.tangent = glm::normalize(leaving.place - in.place);
            end.bend = end.shape_rate = glm::vec3(0.0F);
            end.link = out.back().link == Link::bevel ? Link::corner : Link::bevel;
            out.push_back(end);
        }
    }
    if (copied == 0) return;
    out.insert(out.end(), stations.data() + copied, stations.data() + count);
    stations.assign(out.begin(), out.end());
}

void open_at_reversal(std::vector<Station>& stations) {
    const auto is_end = [](const Station& station) { return station.link == Link::end; };
    if (is_end(stations.back())) return;
    const auto end = std::find_if(stations.begin(), stations.end(), is_end);
    if (end != stations.end()) std::rotate(stations.begin(), end + 1, stations.end());
}

/// Sets distances, and leans the rings at each corner into one plane. On a straight run the lean
/// fades from corner to corner, so that rings on the way do not run into a mitre.
void measure_and_mitre(std::vector<Station>& stations) {
    const std::size_t count = stations.size();
    double along = 0.0;
    for (std::size_t i = 0; i < count; ++i) {
        Station& station = stations[i];
        Station& next = stations[i + 1 == count ? 0 : i + 1];
        station.along = along;
        if (station.leads_on()) along += glm::distance(station.place, next.place);
        if (station.link != Link::corner) continue;
        const glm::vec3 across = station.tangent + next.tangent;
        for (Station* side : {&station, &next}) {
            side->lean = side->tangent - across / glm::dot(across, side->tangent);
            side->leans = true;
        }
    }
    for (std::size_t first = 0, last = 0; first < count; first = last + 1) {
        for (last = first; stations[last].leads_on();) ++last;
        const Station& from = stations[first];
        const Station& to = stations[last];
        const auto on_line = [&](const Station& s) { return s.bend == glm::vec3(0.0F); };
        if (!std::all_of(&from, &to + 1, on_line)) continue;
        for (std::size_t i = first + 1; i < last; ++i) {
            const double share = (stations[i].along - from.along) / (to.along - from.along);
            stations[i].lean = glm::mix(from.lean, to.lean, static_cast<float>(share));
            stations[i].leans = from.leans || to.leans;
        }
    }
}

}  // namespace

void place_stations(const Spans& spans, std::span<const Cut> cuts, const StationRules& rules,
                    std::vector<Station>& out, std::vector<Station>& scratch) {
    out.clear();
    Sampler(spans, rules, out).sample(cuts);
    if (out.size() < 2) return;
    treat_corners(spans, rules, out, scratch);
    open_at_reversal(out);
    measure_and_mitre(out);
}

std::uint32_t point_at(const Spans& spans, const Station& station) {
    const Span& span = spans.spans[station.span];
    return station.t < 0.5 ? span.first_point : span.last_point;
}

}  // namespace populace::sweeping
