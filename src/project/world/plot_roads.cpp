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

/// Banks cannot make up for more than their reach allows.
void warn_of_misfit(const world::Course& course, const foliage::Surface& ground,
                    Warnings& warnings) {
    const world::RoadPlan& road = *course.road;
    double worst = 0.0;
    glm::dvec3 place(0.0);
    bool over_ground = false;
    for (const world::Post& post : course.posts) {
        const std::optional<GroundPoint> top = world::top_at(ground, post.centre);
        over_ground = over_ground || top;
        if (!top || post.passage != world::Passage::open) continue;
        const double gap = post.centre.y - top->position.y;
        if (std::abs(gap) > std::abs(worst)) worst = gap, place = post.centre;
    }
    if (!over_ground && road.fit != world::Fit::free)
        warnings.emplace_back("it is nowhere over the ground");
    const double most = 0.6 * world::Earthworks::reach * std::tan(road.bank);
    if (road.fit != world::Fit::cut || std::abs(worst) <= most) return;
    warnings.push_back(fmt::format(
        "near ({:.0f}, {:.0f}) it lies {:.0f} m {} the ground, so its banks end in cliffs; add "
        "points, or a {}",
        place.x, place.z, std::abs(worst), worst > 0.0 ? "above" : "below",
        worst > 0.0 ? "bridge" : "tunnel"));
}

Result<void> plot_road(const world::RoadPlan& road, const foliage::Surface& ground,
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
        warn_of_misfit(*course, ground, warnings);
        courses.push_back(std::move(*course));
    }
    return {};
}

}  // namespace

Result<std::vector<world::Course>> plot_roads(const std::filesystem::path& file,
                                              std::span<const world::RoadPlan> roads,
                                              const foliage::Surface& ground, Warnings& warnings) {
    std::vector<world::Course> courses;
    for (const world::RoadPlan& road : roads) {
        const Whereabouts here(file, road.line, "road", road.name);
        Warnings noted;
        POPULACE_TRY(here.of(plot_road(road, ground, courses, noted)));
        here.pass_on(noted, warnings);
    }
    return courses;
}

}  // namespace populace::project
