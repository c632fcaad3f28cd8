#include <algorithm>

#include "populace/sweep_io.h"
#include "project/profile_source.h"
#include "project/track_noise.h"
#include "project/world/roads.h"
#include "world/bake/earthworks.h"
#include "world/bake/structures.h"

namespace populace::project {
namespace {

/// A recorded track loses its jitter, unless something counts its points.
Result<std::vector<FileCurve>> lines_of(const world::RoadPlan& road, const Section& section,
                                        Warnings& warnings) {
    auto lines = road.path.empty() ? std::vector<FileCurve>{{road.name, {road.points}}}
                                   : read_curves(road.path, warnings);
    POPULACE_TRY(lines);
    for (FileCurve& line : *lines) {
        settle_kind(line.curve, {.curve = road.curve, .closed = road.closed});
        for (CurvePoint& point : line.curve.points) point.position += road.offset;
        if (!line.recorded || line.curve.kind != CurveKind::smooth || !road.spans.empty()) continue;
        const auto dropped = Profile::create(section).and_then([&](const Profile& profile) {
            return drop_noise(line.curve, profile, width_of(section));
        });
        POPULACE_TRY(dropped);
        ease_cliffs(line.curve.points);
        if (!dropped->empty())
            warnings.push_back(fmt::format(
                "{} of its points are jitter or spikes, and are left out", dropped->size()));
    }
    if (lines->size() > 1 && !road.spans.empty()) {
        return fail(fmt::format("it has spans, but its path has {} lines", lines->size()),
                    "give each line a file and a road of its own");
    }
    return lines;
}

Result<void> add_courses(const world::RoadPlan& road, const foliage::Surface& ground,
                         std::vector<world::Course>& courses, Warnings& warnings) {
    const Result<Section> section =
        in_file(road.profile, section_from(road.profile, warnings, {.profile_width = road.width}));
    POPULACE_TRY(section);
    Result<std::vector<FileCurve>> lines = lines_of(road, *section, warnings);
    POPULACE_TRY(lines);
    for (FileCurve& line : *lines) {
        std::vector<bool> grounded = road.on_ground ? std::vector<bool>() : road.grounded;
        grounded.resize(line.curve.points.size(), road.on_ground);
        Result<world::Course> course =
            world::plot_course(road, std::move(line.curve), grounded, *section, ground);
        POPULACE_TRY(course);
        for (world::Span& span : course->spans) {
            const std::string& profile = span.plan.profile;
            Result<Section> own = profile.empty()
                                      ? world::span_section(*course, span)
                                      : in_file(profile, section_from(profile, warnings, {}));
            POPULACE_TRY(own);
            span.section = std::move(*own);
        }
        courses.push_back(std::move(*course));
    }
    return {};
}

}  // namespace

Result<void> plot_road(const std::filesystem::path& file, const world::RoadPlan& road,
                       const foliage::Surface& ground, std::vector<world::Course>& courses,
                       Warnings& warnings) {
    const Whereabouts here(file, road.line, "road", road.name);
    Warnings noted;
    POPULACE_TRY(here.of(add_courses(road, ground, courses, noted)));
    here.pass_on(noted, warnings);
    return {};
}

void warn_of_misfit(const std::filesystem::path& file, const world::Course& course,
                    const world::Site& site, Warnings& warnings) {
    const world::RoadPlan& road = *course.road;
    if (road.fit == RoadFit::free) return;
    struct Worst {
        double amount = 0.0;
        glm::dvec3 place{0.0};
    } depth, drop, off;
    for (const world::Post& post : std::span(course.posts).first(course.posts.size() - 1)) {
        if (post.passage != world::Passage::open) continue;
        const glm::dvec3 deck = post.centre + glm::dvec3(0, course.deck, 0);
        const std::optional<GroundPoint> was = world::top_at(site.source.paintable, deck);
        if (!was) off = {off.amount + 1, off.amount > 0.0 ? off.place : deck};
        if (!was || road.fit != RoadFit::cut) continue;
        if (std::abs(deck.y - was->position.y) > std::abs(depth.amount))
            depth = {deck.y - was->position.y, deck};
        const double gap = deck.y - site.ground_at(deck).value_or(*was).position.y;
        if (gap > drop.amount) drop = {gap, deck};
    }
    Warnings noted;
    const auto note = [&](const Worst& worst, const std::string& text) {
        noted.push_back(
            fmt::format("near ({:.0f}, {:.0f}) {}", worst.place.x, worst.place.z, text));
    };
    if (off.amount > 2.0)
        note(off, fmt::format("it runs off the ground, for {:.0f} m", off.amount));
    if (std::abs(depth.amount) > 0.6 * world::Earthworks::reach * std::tan(road.bank)) {
        note(depth,
             fmt::format(
                 "it lies {:.0f} m {} the ground, so its banks end in cliffs; add points, or a {}",
                 std::abs(depth.amount), depth.amount > 0.0 ? "above" : "below",
                 depth.amount > 0.0 ? "bridge" : "tunnel"));
    }
    if (drop.amount > 1.5) {
        note(drop, fmt::format("it hangs {:.1f} m over the cutting of a lower road; make it a "
                               "bridge there, or bring the two to one height",
                               drop.amount));
    }
    Whereabouts(file, road.line, "road", road.name).pass_on(noted, warnings);
}

}  // namespace populace::project
