#include "world/bake/earthworks.h"

#include <algorithm>
#include <array>
#include <bit>

namespace populace::world {
namespace {

constexpr double bed_depth = 0.1;      ///< How far the ground lies under a road, in metres.
constexpr double bank_softness = 1.5;  ///< In metres: how round the foot and crest of a bank are.
constexpr double wall_inset = 0.15;    ///< From the outside of a tunnel to within its wall.
constexpr double mouth_steepening = 3.0;  ///< How much more banks rise behind a portal.
constexpr double wall_steepening = 6.0;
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
        if (course.road->fit != RoadFit::cut) continue;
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

void Earthworks::survey(const glm::dvec3& place, double radius, Vicinity& out) const {
    constexpr double far = 1e12;
    const auto leaf = [](const Tree& tree, std::size_t index) -> const foliage::Extent& {
        return tree.boxes[tree.boxes.size() / 2 + index];
    };
    double tunnel = far;
    tunnels_.search(
        place, [&](const foliage::Extent&, double gap) { return gap >= tunnel; },
        [&](std::size_t index) {
            tunnel = std::min(tunnel, plan_gap(leaf(tunnels_, index), place));
        });
    out.bore = tunnel - radius - largest_hull_;

    // Far from every road, a rough distance will do.
    constexpr double slack = 0.75;
    double nearest = far;
    const auto run_to = [&](std::size_t index) {
        const glm::dvec2 own = shaping_.stretches[index].place_of(place);
        return glm::distance(own, shaping_.stretches[index].nearest(own, shoulder));
    };
    out.shapers.clear();
    shaping_.search(
        place,
        [&](const foliage::Extent&, double gap) {
            return gap >= std::max(reach + radius, slack * nearest);
        },
        [&](std::size_t index) {
            nearest = std::min(nearest, run_to(index));
            if (run_to(index) < reach + radius)
                out.shapers.push_back(static_cast<std::uint32_t>(index));
        });
    out.gap = (out.shapers.empty() ? std::max(slack * nearest, reach + radius) : nearest) +
              shoulder - radius;

    // The bounds of the floor and the ceiling that a stretch sets, at its nearest and its farthest.
    const auto limits = [&](std::uint32_t index, double run) {
        const foliage::Extent& box = leaf(shaping_, index);
        const double rise = bank_rise(std::max(run, 0.0), shaping_.stretches[index].bank);
        return glm::dvec4(box.min.y - rise, box.max.y - rise, box.min.y + rise, box.max.y + rise) -
               bed_depth;
    };
    glm::dvec2 floor(-far), ceiling(far);
    for (const std::uint32_t index : out.shapers) {
        const double run = run_to(index);
        const glm::dvec4 close = limits(index, run - radius);
        const glm::dvec4 distant = limits(
            index,
            (run + radius) * (mouths_[index].inward == glm::dvec2(0.0) ? 1 : 1 + mouth_steepening));
        if (shaping_.stretches[index].passage() == Passage::open)
            floor = glm::max(floor, {distant.x, close.y});
        ceiling = glm::min(ceiling, {close.z, distant.w});
    }
    out.untouched = {static_cast<float>(floor.y + bank_softness + 0.01),
                     static_cast<float>(ceiling.x - bank_softness - 0.01)};
    std::erase_if(out.shapers, [&](std::uint32_t index) {
        const glm::dvec4 close = limits(index, run_to(index) - radius);
        return run_to(index) > nearest + 2 * radius + 1 && close.y < floor.x && close.z > ceiling.y;
    });
}

double Earthworks::shape(const glm::dvec3& point, const Vicinity& around) const {
    double floor = std::numeric_limits<double>::lowest();
    double ceiling = std::numeric_limits<double>::max();
    double wall = ceiling;
    double nearest = reach;
    for (const std::uint32_t index : around.shapers) {
        const Stretch& stretch = shaping_.stretches[index];
        const glm::dvec2 place = stretch.place_of(point);
        const glm::dvec2 on_bed = stretch.nearest(place, shoulder);
        double run = glm::distance(place, on_bed);
        nearest = std::min(nearest, run);
        const Mouth& mouth = mouths_[index];
        run += mouth_steepening *
               std::clamp(glm::dot(glm::dvec2(point.x, point.z) - mouth.place, mouth.inward), 0.0,
                          run);
        const double bed = stretch.height(on_bed) - bed_depth;
        const double rise = bank_rise(run, stretch.bank);
        ceiling = std::min(ceiling, bed + rise);
        wall = std::min(wall, bed + wall_steepening * rise);
        if (stretch.passage() == Passage::open) floor = std::max(floor, bed - rise);
    }
    const double softness = std::min(nearest / 2, bank_softness);
    const double filled = -soft_min(-point.y, -floor, softness);
    // Cuts win over fills, but a bank that would undermine another road becomes a wall.
    return std::max(soft_min(filled, ceiling, softness), std::min(floor, wall));
}

double Earthworks::gap(const glm::dvec3& point, const Vicinity& around) const {
    double least = 2 * reach;
    for (const std::uint32_t index : around.shapers) {
        const Stretch& stretch = shaping_.stretches[index];
        least = std::min(least, stretch.gap(stretch.place_of(point)));
    }
    return least;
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

bool Earthworks::obstructs(const glm::dvec3& root, double height, double radius) const {
    return obstructs(root, height, radius, passing({root, root}, radius));
}

bool Earthworks::obstructs(const glm::dvec3& root, double height, double radius,
                           std::span<const std::uint32_t> stretches) const {
    constexpr double underside = 1.5;
    return std::ranges::any_of(stretches, [&](std::uint32_t index) {
        const Stretch& stretch = all_.stretches[index];
        const glm::dvec2 place = stretch.place_of(root);
        const glm::dvec2 nearest = stretch.nearest(place);
        const double room = stretch.course->road->verge + radius;
        if (glm::dot(place - nearest, place - nearest) > room * room) return false;
        const double deck = stretch.height(nearest);
        return root.y <= deck + headrooms_[index] && root.y + height >= deck - underside;
    });
}

bool Earthworks::passes(const foliage::Extent& box, double margin) const {
    bool found = false;
    const foliage::Extent column = box.grown(margin + widest_verge_).column();
    all_.search(
        box.min, [&](const foliage::Extent& own, double) { return found || !own.meets(column); },
        [&](std::size_t) { found = true; });
    return found;
}

std::vector<std::uint32_t> Earthworks::passing(const foliage::Extent& box, double margin) const {
    std::vector<std::uint32_t> found;
    const foliage::Extent column = box.grown(margin + widest_verge_).column();
    all_.search(
        box.min, [&](const foliage::Extent& own, double) { return !own.meets(column); },
        [&](std::size_t index) { found.push_back(static_cast<std::uint32_t>(index)); });
    return found;
}

}  // namespace populace::world
