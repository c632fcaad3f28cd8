#include "world/bake/earthworks.h"

#include <algorithm>
#include <array>
#include <bit>

namespace populace::world {
namespace {

constexpr double bed_depth = 0.1;      ///< How far the ground lies under a road, in metres.
constexpr double bank_softness = 1.5;  ///< In metres: how round the foot and crest of a bank are.
constexpr double wall_inset = 0.15;    ///< From the outside of a tunnel to within its wall.
constexpr double open_headroom = 5.0;
constexpr std::size_t longest_stretch = 10;  ///< In posts.

inline double plan_gap(const foliage::Extent& box, const glm::dvec3& point) {
    const double x = std::max({box.min.x - point.x, point.x - box.max.x, 0.0});
    const double z = std::max({box.min.z - point.z, point.z - box.max.z, 0.0});
    return std::sqrt(x * x + z * z);
}

/// How far a bank of that slope has risen, that far from the shoulder.
double bank_rise(double run, double slope) {
    const double past = std::max(run - 0.6 * Earthworks::reach, 0.0);
    return slope * (std::sqrt(run * run + bank_softness * bank_softness) - bank_softness) +
           past * past;
}

/// Never more than either.
double soft_min(double a, double b, double softness) {
    const double overlap = std::max(softness - std::abs(a - b), 0.0);
    return std::min(a, b) - overlap * overlap / (4 * softness + 1e-12);
}

}  // namespace

void Earthworks::Tree::index(double more) {
    const std::size_t leaves = std::bit_ceil(stretches.size());
    boxes.resize(2 * leaves);
    for (std::size_t s = 0; s < stretches.size(); ++s)
        boxes[leaves + s] = stretches[s].bounds(more);
    for (std::size_t node = leaves; node-- > 1;) {
        boxes[node] = boxes[2 * node];
        boxes[node].add(boxes[2 * node + 1]);
    }
}

template <class Skip, class Visit>
void Earthworks::Tree::search(const glm::dvec3& point, const Skip& skip, const Visit& visit) const {
    if (stretches.empty()) return;
    struct Entry {
        std::size_t node;
        double gap;
    };
    std::array<Entry, 64> stack;
    stack[0] = {1, plan_gap(boxes[1], point)};
    for (std::size_t size = 1; size > 0;) {
        const auto [node, gap] = stack[--size];
        if (boxes[node].empty() || skip(boxes[node], gap)) continue;
        if (node >= boxes.size() / 2) {
            visit(node - boxes.size() / 2);
            continue;
        }
        for (const std::size_t child : {2 * node, 2 * node + 1})
            stack[size++] = {child, plan_gap(boxes[child], point)};
        if (stack[size - 1].gap > stack[size - 2].gap) std::swap(stack[size - 1], stack[size - 2]);
    }
}

Earthworks::Hull Earthworks::hull_of(const Section& section, double deck) {
    constexpr int directions = 32;
    Hull hull;
    for (int d = 0; d < directions; ++d) {
        const double angle = glm::two_pi<double>() * d / directions;
        glm::dvec3 side(std::cos(angle), std::sin(angle), -std::numeric_limits<double>::infinity());
        for (const Outline& outline : section.outlines) {
            for (const glm::vec2& point : outline.points) {
                side.z =
                    std::max(side.z, side.x * point.x + side.y * (point.y - deck) - wall_inset);
                hull.box.add(glm::dvec3(point.x, point.y - deck, 0.0));
            }
        }
        hull.sides.push_back(side);
    }
    return hull;
}

Earthworks::Mouth Earthworks::mouth_near(const Course& course, std::size_t post) {
    Mouth mouth;
    double least = 2 * reach;
    for (const Span& span : course.spans) {
        if (span.plan.passage != Passage::tunnel) continue;
        const std::size_t end = post < span.first ? span.first : span.last;
        const double posts = std::abs(static_cast<double>(end) - static_cast<double>(post));
        const glm::dvec3& at = course.posts[end].centre;
        const glm::dvec3 inward = course.posts[end == span.first ? end + 1 : end - 1].centre - at;
        if (posts >= least) continue;
        least = posts;
        mouth = {{at.x, at.z}, {inward.x, inward.z}};
    }
    return mouth;
}

Earthworks::Earthworks(std::span<const Course> courses) {
    for (const Course& course : courses) {
        const std::vector<Stretch> own = stretches_of(course, longest_stretch);
        const std::size_t first = all_.stretches.size();
        all_.stretches.insert(all_.stretches.end(), own.begin(), own.end());
        headrooms_.resize(all_.stretches.size(), open_headroom);
        widest_verge_ = std::max<double>(widest_verge_, course.road->verge);
        for (const Span& span : course.spans) {
            if (span.plan.passage != Passage::tunnel) continue;
            const foliage::Extent box = hulls_.emplace_back(hull_of(span.section, course.deck)).box;
            largest_hull_ = std::max({largest_hull_, glm::length(box.min), glm::length(box.max)});
            for (std::size_t p = 0; p < own.size(); ++p) {
                if (own[p].post < span.first || own[p].post >= span.last) continue;
                Stretch& stretch = tunnels_.stretches.emplace_back(own[p]);
                // Its mouths are marked by ends that fall short, inside the portals.
                if (stretch.post == span.first) stretch.before = -0.3;
                if (stretch.end == span.last) stretch.after = -0.3;
                tunnel_hulls_.push_back(hulls_.size() - 1);
                headrooms_[first + p] = box.max.y;
                all_.stretches[first + p].half_width =
                    std::max({own[p].half_width, -box.min.x, box.max.x});
            }
        }
        if (course.road->fit != Fit::cut) continue;
        gentlest_bank_ = std::min<double>(gentlest_bank_, std::tan(course.road->bank));
        for (const Stretch& stretch : own) {
            if (stretch.passage() == Passage::tunnel) continue;
            shaping_.stretches.push_back(stretch);
            mouths_.push_back(mouth_near(course, stretch.post));
        }
    }
    shaping_.index(shoulder);
    tunnels_.index(0.0);
    all_.index(0.0);
}

double Earthworks::shape(const glm::dvec3& point) const {
    double floor = point.y - bank_softness;
    double ceiling = point.y + bank_softness;
    double nearest = reach;
    double steepening = 1.0;
    const auto skip = [&](const foliage::Extent& box, double gap) {
        const double rise = bank_rise(gap, gentlest_bank_);
        // A fill can lift the ground into the cut of a higher road.
        return gap >= reach ||
               (gap >= std::min(nearest, 2 * bank_softness) &&
                box.max.y - bed_depth - rise <= floor && box.min.y - bed_depth + rise >= ceiling);
    };
    const auto visit = [&](std::size_t index) {
        const Stretch& stretch = shaping_.stretches[index];
        const glm::dvec2 place = stretch.place_of(point);
        const glm::dvec2 on_bed = stretch.nearest(place, shoulder);
        double run = glm::distance(place, on_bed);
        nearest = std::min(nearest, run);
        const Mouth& mouth = mouths_[index];
        run += 3 * std::clamp(glm::dot(glm::dvec2(point.x, point.z) - mouth.place, mouth.inward),
                              0.0, run);
        const double bed = stretch.height(on_bed) - bed_depth;
        const double rise = bank_rise(run, stretch.bank);
        ceiling = std::min(ceiling, bed + steepening * rise);
        if (stretch.passage() == Passage::open) floor = std::max(floor, bed - rise);
    };
    shaping_.search(point, skip, visit);
    const double softness = std::min(nearest / 2, bank_softness);
    const double filled = -soft_min(-point.y, -floor, softness);
    // Cuts win over fills, so those that matter must be found afresh from the new height.
    if (filled > point.y) {
        ceiling = filled + bank_softness;
        floor = std::numeric_limits<double>::infinity();
        shaping_.search(point, skip, visit);
    }
    const double cut = soft_min(filled, ceiling, softness);
    if (cut >= filled) return cut;

    // A bank that would undermine another road becomes a wall.
    constexpr double endless = std::numeric_limits<double>::infinity();
    floor = cut, ceiling = -endless;
    shaping_.search(point, skip, visit);
    if (floor == cut) return cut;
    ceiling = std::exchange(floor, endless), steepening = 6.0;
    shaping_.search(point, skip, visit);
    return std::max(cut, ceiling);
}

double Earthworks::gap(const glm::dvec3& point) const {
    constexpr double slack = 0.75;
    double least = std::numeric_limits<double>::max() / 4;
    shaping_.search(
        point,
        [&](const foliage::Extent&, double gap) { return gap >= slack * (least - shoulder); },
        [&](std::size_t index) {
            const Stretch& stretch = shaping_.stretches[index];
            least = std::min(least, stretch.gap(stretch.place_of(point)));
        });
    return std::min(least, shoulder + slack * (least - shoulder));
}

double Earthworks::bore(const glm::dvec3& point) const {
    double least = std::numeric_limits<double>::max() / 4;
    const auto skip = [&](const foliage::Extent&, double gap) {
        if (gap > 2 * largest_hull_) least = std::min(least, gap - largest_hull_);
        return gap - largest_hull_ >= std::max(least, 0.0);
    };
    tunnels_.search(point, skip, [&](std::size_t index) {
        const Stretch& stretch = tunnels_.stretches[index];
        const glm::dvec2 place = stretch.place_of(point);
        const glm::dvec2 on_line(std::clamp(place.x, 0.0, stretch.length),
                                 stretch.nearest(place).y);
        const glm::dvec3 at(place.y, point.y - stretch.height(on_line), -1.0);
        double outside = -std::numeric_limits<double>::infinity();
        for (const glm::dvec3& side : hulls_[tunnel_hulls_[index]].sides)
            outside = std::max(outside, glm::dot(side, at));
        const glm::dvec2 past(-stretch.before - place.x, place.x - stretch.length - stretch.after);
        if (stretch.before < 0.0) outside = std::max(outside, past.x);
        if (stretch.after < 0.0) outside = std::max(outside, past.y);
        const double beyond = std::max(past.x, past.y);
        least = std::min(least, beyond > 0.0 ? std::max(outside, beyond) : outside);
    });
    return least;
}

Earthworks::Vicinity Earthworks::vicinity(const glm::dvec3& place, double radius) const {
    constexpr double far = 1e12;
    double floor = -far, ceiling = far, tunnel = far;
    const auto rise = [&](double gap) {
        return bank_rise(std::max(gap - radius, 0.0), gentlest_bank_);
    };
    shaping_.search(
        place,
        [&](const foliage::Extent& box, double gap) {
            return gap - radius >= reach ||
                   (box.max.y - rise(gap) <= floor && box.min.y - bed_depth + rise(gap) >= ceiling);
        },
        [&](std::size_t index) {
            const foliage::Extent& box = shaping_.boxes[shaping_.boxes.size() / 2 + index];
            const double own = bank_rise(std::max(plan_gap(box, place) - radius, 0.0),
                                         shaping_.stretches[index].bank);
            floor = std::max(floor, box.max.y - own);
            ceiling = std::min(ceiling, box.min.y - bed_depth + own);
        });
    tunnels_.search(
        place, [&](const foliage::Extent&, double gap) { return gap >= tunnel; },
        [&](std::size_t index) {
            tunnel = std::min(tunnel,
                              plan_gap(tunnels_.boxes[tunnels_.boxes.size() / 2 + index], place));
        });
    return {std::min(gap(place), far) - radius,
            tunnel - radius - largest_hull_,
            {static_cast<float>(floor + bank_softness + 0.01),
             static_cast<float>(ceiling - bank_softness - 0.01)}};
}

bool Earthworks::obstructs(const glm::dvec3& root, double height, double radius) const {
    constexpr double underside = 1.5;
    bool found = false;
    const auto skip = [&](const foliage::Extent&, double gap) {
        return found || gap > widest_verge_ + radius;
    };
    all_.search(root, skip, [&](std::size_t index) {
        const Stretch& stretch = all_.stretches[index];
        const glm::dvec2 place = stretch.place_of(root);
        const double deck = stretch.height(stretch.nearest(place));
        found = stretch.gap(place) <= stretch.course->road->verge + radius &&
                root.y <= deck + headrooms_[index] && root.y + height >= deck - underside;
    });
    return found;
}

bool Earthworks::passes(const foliage::Extent& box, double margin) const {
    bool found = false;
    const foliage::Extent column = box.grown(margin + widest_verge_).column();
    all_.search(
        box.min, [&](const foliage::Extent& own, double) { return found || !own.meets(column); },
        [&](std::size_t) { found = true; });
    return found;
}

}  // namespace populace::world
