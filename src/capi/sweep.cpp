#include "populace/c/sweep.h"

#include "capi/handles.h"
#include "capi/host_executor.h"
#include "capi/plain_data.h"
#include "core/limits.h"
#include "populace/sweep.h"

using namespace populace;
using namespace populace::capi;

static_assert(sizeof(PopulaceSweepRange) == sizeof(SweepRange));
static_assert(sizeof(PopulaceSweepNote) == sizeof(SweepNote));

namespace {

struct ProfileObject final : Object {
    static constexpr Kind kind{"profile", true};

    ProfileObject(const Section& section, const ProfileOptions& options)
        : profile(value_of(Profile::create(section, options))),
          materials(section.materials),
          looks(arrays.add_looks(materials, {})) {}

    Profile profile;
    std::vector<Material> materials;
    Arrays arrays;
    PopulaceLooks looks;
};

struct SweeperObject final : Object {
    static constexpr Kind kind{"sweeper", false};

    /// Refuses to go on without one.
    const SweepPlan& planned() const {
        if (plan) return *plan;
        refuse(POPULACE_BAD_ARGUMENT, "no sweep is planned",
               "call populace_sweeper_plan first, and check that it succeeded");
    }

    Sweeper sweeper;
    std::optional<SweepPlan> plan;
    Curve curve;  ///< Kept for its memory, like `props`.
    std::vector<Transform> props;
};

Section drawn_section(const PopulaceSection& s) {
    check_most(s.outline_count, limits::profile_points, "outlines");
    check_most(s.cap_count, 3 * limits::profile_points, "cap triangles");
    Section section{.width = s.width};
    std::size_t points = 0;
    std::uint32_t materials = 0;
    for (const auto& drawn :
         array_of<const PopulaceOutline>(s.outlines, s.outline_count, "outlines")) {
        check_most(drawn.point_count, limits::profile_points, "points");
        check_most(points += drawn.point_count, limits::profile_points, "points");
        const auto corners = array_of<const glm::vec2>(drawn.points, drawn.point_count, "points");
        Outline& outline = section.outlines.emplace_back();
        outline = {{corners.begin(), corners.end()}, drawn.closed != 0};
        if (drawn.materials == nullptr) continue;
        outline.materials.assign(drawn.materials, drawn.materials + drawn.point_count);
        for (const std::uint32_t material : outline.materials) {
            check_index(material, limits::profile_points, "material");
            materials = std::max(materials, material + 1);
        }
    }
    section.materials.resize(materials);
    const auto caps = array_of<const glm::vec2>(s.caps, 3 * s.cap_count, "caps");
    section.caps.assign(caps.begin(), caps.end());
    return section;
}

Section section_of(const PopulaceSection& s) {
    if (!(s.width >= 0.0F && s.height >= 0.0F)) {
        refuse(POPULACE_BAD_ARGUMENT, fmt::format("the section is {} by {}", s.width, s.height),
               "give lengths above zero, or zero for the usual ones");
    }
    const auto length = [](float asked, float usual) { return asked > 0.0F ? asked : usual; };
    check_index(s.shape, POPULACE_SECTION_TUNNEL + 1, "section shape");
    switch (s.shape) {
        case POPULACE_SECTION_CIRCLE:
            check_most(s.sides, limits::profile_points, "sides");
            return circle_section(length(s.width, 1), s.sides);
        case POPULACE_SECTION_RECTANGLE:
            return rectangle_section(length(s.width, 1), s.height);
        case POPULACE_SECTION_ROAD:
            return road_section(length(s.width, 7));
        case POPULACE_SECTION_TUNNEL:
            return tunnel_section(length(s.width, 8), s.height);
        default:
            return drawn_section(s);
    }
}

SweepOptions sweep_options_of(const PopulaceSweepOptions& o) {
    SweepOptions options{.tolerance = o.tolerance,
                         .segments = o.segments,
                         .frames = enumerator(o.frames, Frames::minimal, "kind of frames"),
                         .miter_limit = o.miter_limit,
                         .caps = o.caps != 0,
                         .uv = enumerator(o.uv, UvMode::fit, "UV mode"),
                         .tile = o.tile,
                         .rail_v = o.rail_v != 0,
                         .chunk_length = o.chunk_length};
    if (o.fixed_origin != 0) options.origin = as<glm::dvec3>(o.origin);
    return options;
}

template <class Item, class T>
std::span<Item> sweep_buffer(T* items, std::size_t capacity, std::size_t needed, const char* what) {
    if (items == nullptr) return {};
    check_room(capacity, needed, what);
    return array_of<Item>(items, capacity, what);
}

}  // namespace

PopulaceStatus populace_profile_create(const PopulaceSection* section, PopulaceProfile* out) {
    return create(out, [&] {
        const PopulaceSection& s = sized(section, "section");
        return std::make_shared<ProfileObject>(section_of(s),
                                               ProfileOptions{s.crease_angle, s.inward != 0});
    });
}

PopulaceStatus populace_profile_destroy(PopulaceProfile profile) {
    return destroy<ProfileObject>(profile);
}

PopulaceStatus populace_profile_info(PopulaceProfile profile, PopulaceProfileInfo* out) {
    return with<ProfileObject>(profile,
                               [&](const ProfileObject& o) { sized(out, "out").looks = o.looks; });
}

PopulaceStatus populace_sweeper_create(PopulaceSweeper* out) {
    return create(out, [] { return std::make_shared<SweeperObject>(); });
}

PopulaceStatus populace_sweeper_destroy(PopulaceSweeper sweeper) {
    return destroy<SweeperObject>(sweeper);
}

PopulaceStatus populace_sweeper_plan(PopulaceSweeper sweeper, PopulaceProfile profile,
                                     const PopulaceCurvePoint* points, size_t point_count,
                                     const PopulaceSweepOptions* options, PopulaceSweepPlan* out) {
    return with<SweeperObject>(sweeper, [&](SweeperObject& o) {
        o.plan.reset();
        PopulaceSweepPlan& planned = sized(out, "out") = POPULACE_SWEEP_PLAN_INIT;
        const auto asked = sized_or(options, POPULACE_SWEEP_OPTIONS_INIT, "options");
        check_most(point_count, limits::curve_points, "points");
        o.curve.kind = enumerator(asked.curve, CurveKind::cubic, "kind of curve");
        o.curve.closed = asked.closed != 0;
        o.curve.points.clear();
        for (const auto& p : array_of<const PopulaceCurvePoint>(points, point_count, "points"))
            o.curve.points.push_back({as<glm::dvec3>(p.position), p.roll, p.scale, p.width});
        const SweepPlan& plan = o.plan.emplace(value_of(o.sweeper.plan(
            Use<ProfileObject>(profile)->profile, o.curve, sweep_options_of(asked))));
        planned = {sizeof planned,
                   static_cast<uint32_t>(plan.vertex_count),
                   static_cast<uint32_t>(plan.index_count),
                   count_of(plan.ranges),
                   count_of(plan.notes),
                   {plan.origin.x, plan.origin.y, plan.origin.z},
                   plan.length,
                   view_of<PopulaceSweepRange>(plan.ranges),
                   view_of<PopulaceSweepNote>(plan.notes)};
    });
}

PopulaceStatus populace_sweeper_write(PopulaceSweeper sweeper, const PopulaceSweepBuffers* buffers,
                                      const PopulaceExecutor* executor) {
    return with<SweeperObject>(sweeper, [&](SweeperObject& o) {
        const PopulaceSweepBuffers& b = sized(buffers, "buffers");
        const std::size_t vertices = o.planned().vertex_count;
        const std::size_t indices = o.planned().index_count;
        const SweepBuffers out{
            sweep_buffer<glm::vec3>(b.positions, b.vertex_capacity, vertices, "vertices"),
            sweep_buffer<glm::vec3>(b.normals, b.vertex_capacity, vertices, "vertices"),
            sweep_buffer<glm::vec2>(b.uvs, b.vertex_capacity, vertices, "vertices"),
            sweep_buffer<glm::vec4>(b.tangents, b.vertex_capacity, vertices, "vertices"),
            sweep_buffer<uint32_t>(b.indices, b.index_capacity, indices, "indices"),
            sweep_buffer<uint16_t>(b.short_indices, b.index_capacity, indices, "indices")};
        HostExecutor host(executor);
        value_of(o.sweeper.write(out, host));
    });
}

PopulaceStatus populace_sweeper_place_props(PopulaceSweeper sweeper,
                                            const PopulacePropOptions* options,
                                            PopulacePlacement* places, size_t capacity,
                                            uint32_t* count) {
    return with<SweeperObject>(sweeper, [&](SweeperObject& o) {
        const auto p = sized_or(options, POPULACE_PROP_OPTIONS_INIT, "options");
        o.planned();
        value_of(o.sweeper.place_props(
            {p.spacing, p.start, as<glm::vec2>(p.offset), p.heading, p.upright != 0}, o.props));
        given(count, "count") = count_of(o.props);
        check_room(capacity, o.props.size(), "places");
        const auto out = array_of<PopulacePlacement>(places, o.props.size(), "places");
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] =
                to_c(Placement{o.props[i].translation, o.props[i].rotation, o.props[i].scale.x});
    });
}
