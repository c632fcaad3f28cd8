#include "core/fail.h"
#include "core/names.h"
#include "populace/image_io.h"
#include "project/edit/knots.h"
#include "project/edit/object_patch.h"
#include "project/edit/session.h"
#include "project/profile_source.h"

namespace populace {
namespace edit {
namespace {

/// Changes one road in a world's text.
class RoadText {
public:
    RoadText(const Session& session, io::JsonDocument& json, std::uint32_t index,
             const EditedRoad& old)
        : session_(session),
          json_(json),
          index_(index),
          path_(session.map_path() / "roads" / index),
          old_(old) {}

    /// Writes those that differ.
    void set_points(std::span<const RoadPoint> points) {
        const std::vector<std::string> before = spelt(old_.points), after = spelt(points);
        std::size_t tail = 0;
        while (tail < std::min(before.size(), after.size()) &&
               before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
            ++tail;
        const std::size_t had = before.size() - tail, has = after.size() - tail;
        for (std::size_t p = 0; p < has; ++p) {
            if (p >= had) json_.insert(path_ / "points", p, after[p]);
            if (p < had && before[p] != after[p]) json_.set(path_ / "points" / p, after[p]);
        }
        for (std::size_t p = has; p < had; ++p) json_.erase(path_ / "points" / has);
    }

    /// Renumbers the points that spans and crowds name. Those with no length left lose it.
    void renumber(const std::function<std::uint32_t(std::uint32_t)>& moved, std::size_t count) {
        const auto shift = [&](const io::JsonPath& item, const world::PointRange& range) {
            const auto to = [&](std::uint32_t p) {
                return std::min<std::size_t>(moved(p), count - 1);
            };
            ObjectPatch patch(json_, item);
            if (json_.at(item / "from") != nullptr) patch.whole("from", range.from, to(range.from));
            if (range.to != none) patch.whole("to", range.to, to(range.to));
            return to(range.from) < (range.to != none ? to(range.to) : count - 1);
        };
        const world::MapPlan& map = session_.plan();
        for (std::size_t s = map.roads[index_].spans.size(); s-- > 0;) {
            if (!shift(path_ / "spans" / s, map.roads[index_].spans[s].points))
                json_.erase(path_ / "spans" / s);
        }
        for (std::size_t c = 0; c < map.crowds.size(); ++c) {
            const io::JsonPath crowd = session_.map_path() / "crowds" / c;
            if (map.crowds[c].road != index_ || shift(crowd, map.crowds[c].between)) continue;
            json_.erase(crowd / "from");
            json_.erase(crowd / "to");
        }
    }

    void set_settings(const EditedRoad& road) {
        ObjectPatch patch(json_, path_);
        patch.choice("curve", old_.curve, road.curve, {"linear", "smooth", "quadratic", "cubic"});
        patch.flag("closed", old_.closed, road.closed);
        patch.optional("width", old_.width, road.width);
        patch.choice("uv", old_.uv, road.uv, {"tile", "stretch", "fit"});
        patch.number("tile", old_.tile, road.tile);
        patch.choice("fit", old_.fit, road.fit, {"cut", "drape", "free"});
        patch.number("bank_slope", old_.bank, road.bank, ObjectPatch::degrees);
        if (road.fit != RoadFit::cut) patch.erase("bank_slope");
        patch.number("verge", old_.verge, road.verge);
        if (road.profile != old_.profile) {
            const bool is_file = Stamp::of(road.profile) != Stamp{};
            std::string text =
                is_file ? session_.path_json(road.profile) : io::json_text(road.profile);
            patch.set("profile", text);
            // They name the old one's materials.
            return patch.erase("textures");
        }
        for (const RoadMaterial& material : road.materials) {
            if (!is_new(material, old_)) continue;
            material.texture.empty()
                ? (patch / "textures").erase(material.name)
                : (patch / "textures").set(material.name, session_.path_json(material.texture));
        }
    }

    static bool is_new(const RoadMaterial& material, const EditedRoad& old) {
        const std::uint32_t index = index_of(old.materials, material.name);
        return material.texture != (index != none ? old.materials[index].texture : "");
    }

private:
    [[nodiscard]] std::vector<std::string> spelt(std::span<const RoadPoint> points) const {
        std::vector<std::string> texts;
        for (const RoadPoint& point : points) {
            const glm::dvec3 at = point.position - session_.plan().roads[index_].offset;
            std::string text =
                point.grounded ? io::json_place({at.x, at.z}) : io::json_place({at.x, at.y, at.z});
            std::string more;
            if (point.roll != 0.0F)
                more += R"(, "roll": )" + io::json_number(point.roll * ObjectPatch::degrees);
            if (point.width != 0.0F) more += R"(, "width": )" + io::json_number(point.width);
            texts.push_back(more.empty() ? text : fmt::format(R"({{"at": {}{}}})", text, more));
        }
        return texts;
    }

    const Session& session_;
    io::JsonDocument& json_;
    std::uint32_t index_;
    io::JsonPath path_;
    const EditedRoad& old_;
};

Result<EditedRoad> road_with_points(Session& session, std::uint32_t index) {
    POPULACE_TRY(check_index("road", index, session.plan().roads.size()));
    const EditedRoad& road = session.layout().roads[index];
    if (!road.points.empty()) return road;
    return in_file<EditedRoad>(session.plan().roads[index].path,
                               fail("the road's points are in this file", "change them there"));
}

Result<void> apply_road(Session& session, std::uint32_t index, const EditedRoad& road) {
    POPULACE_TRY(check_index("road", index, session.plan().roads.size()));
    const EditedRoad old = session.layout().roads[index];
    if (road.points.size() != old.points.size())
        return fail("the road has another number of points", "add and remove them one by one");
    return session.rewrite("change road", [&](io::JsonDocument& json) {
        RoadText text(session, json, index, old);
        text.set_settings(road);
        if (old.points.empty() || (road.curve == old.curve && road.closed == old.closed))
            return text.set_points(road.points);
        const std::vector<RoadPoint> points = points_of(knots_of(old), road);
        text.set_points(points);
        text.renumber([&](std::uint32_t p) { return p / old.stride() * road.stride(); },
                      points.size());
    });
}

Result<std::uint32_t> add_point(Session& session, std::uint32_t road, const glm::dvec3& position,
                                bool last) {
    const Result<EditedRoad> old = road_with_points(session, road);
    POPULACE_TRY(old);
    std::vector<Knot> knots = knots_of(*old);
    const std::uint32_t knot = last ? knots.size() : insert_knot(knots, old->closed, position);
    if (last) knots.back().handles.clear(), knots.push_back({{position}});
    const std::uint32_t stride = old->stride(), added = knot * stride;
    const std::vector<RoadPoint> points = points_of(std::move(knots), *old);
    POPULACE_TRY(session.rewrite("add road point", [&](io::JsonDocument& json) {
        RoadText text(session, json, road, *old);
        text.set_points(points);
        text.renumber([&](std::uint32_t p) { return p >= added ? p + stride : p; }, points.size());
    }));
    return added;
}

}  // namespace
}  // namespace edit

std::span<const EditedRoad> Editor::roads() const {
    return state_->layout().roads;
}

Result<void> Editor::add_road(const glm::dvec3& from, const glm::dvec3& to) {
    if (!(std::hypot(to.x - from.x, to.z - from.z) > 0.01))
        return fail("the road would have no length", "give two points that lie apart");
    return state_->rewrite("add road", [&](io::JsonDocument& json) {
        json.insert(state_->map_path() / "roads", none,
                    fmt::format(R"({{"name": {}, "points": [{}, {}]}})",
                                io::json_text(unique_name("road", names_of(state_->plan().roads))),
                                io::json_place({from.x, from.z}), io::json_place({to.x, to.z})));
    });
}

Result<void> Editor::set_road(std::uint32_t index, const EditedRoad& road) {
    edit::Session& session = *state_;
    POPULACE_TRY(edit::check_index("road", index, roads().size()));
    const std::string profile = road.profile != roads()[index].profile ? road.profile : "";
    std::vector<std::string> textures;
    for (const RoadMaterial& material : road.materials) {
        if (!material.texture.empty() && edit::RoadText::is_new(material, roads()[index]))
            textures.push_back(material.texture);
    }
    if (profile.empty() && textures.empty()) return edit::apply_road(session, index, road);
    const auto check = [&session, index, road, profile, textures, world = session.draft().world](
                           Executor&, Warnings&) -> Result<edit::Session::Command> {
        Warnings told_by_the_land;
        if (!profile.empty())
            POPULACE_TRY(in_file(profile, project::section_from(profile, told_by_the_land, {})));
        for (const std::string& texture : textures) POPULACE_TRY(read_image(texture));
        return [&session, index, road, world]() -> Result<void> {
            if (session.draft().world == world) return edit::apply_road(session, index, road);
            return fail("the world changed while a file was being read", "choose it again");
        };
    };
    session.prepare("Reading the road's files", check);
    return {};
}

Result<void> Editor::remove_road(std::uint32_t index) {
    const world::MapPlan& plan = state_->plan();
    POPULACE_TRY(edit::check_index("road", index, plan.roads.size()));
    return state_->rewrite("delete road", [&](io::JsonDocument& json) {
        const io::JsonPath map = state_->map_path();
        for (std::size_t c = plan.crowds.size(); c-- > 0;) {
            if (plan.crowds[c].road != index) continue;
            json.erase(map / "crowds" / c);
            state_->tell({}, {fmt::format("the crowd '{}' walked on that road, and went with it",
                                          plan.crowds[c].gathering.name)});
        }
        // Names that were left to their defaults would move up.
        for (std::size_t r = index + 1; r < plan.roads.size(); ++r)
            json.set(map / "roads" / r / "name", io::json_text(plan.roads[r].name));
        json.erase(map / "roads" / index);
    });
}

Result<void> Editor::move_road_point(std::uint32_t road, std::uint32_t point,
                                     const glm::dvec3& position) {
    const Result<EditedRoad> old = edit::road_with_points(*state_, road);
    POPULACE_TRY(old);
    std::vector<RoadPoint> points = old->points;
    POPULACE_TRY(edit::check_index("point", point, points.size()));
    const glm::dvec3 shift = position - points[point].position;
    points[point].position = position;
    if (old->curve == CurveKind::cubic && !old->is_handle(point)) {
        for (const std::size_t near : {point + points.size() - 1, std::size_t{point} + 1}) {
            if (old->is_handle(near % points.size()))
                points[near % points.size()].position += shift;
        }
    }
    return state_->rewrite("move road point", [&](io::JsonDocument& json) {
        edit::RoadText(*state_, json, road, *old).set_points(points);
    });
}

Result<std::uint32_t> Editor::insert_road_point(std::uint32_t road, const glm::dvec3& position) {
    return edit::add_point(*state_, road, position, false);
}

Result<std::uint32_t> Editor::append_road_point(std::uint32_t road, const glm::dvec3& position) {
    return edit::add_point(*state_, road, position, true);
}

Result<void> Editor::remove_road_point(std::uint32_t road, std::uint32_t point) {
    const Result<EditedRoad> old = edit::road_with_points(*state_, road);
    POPULACE_TRY(old);
    POPULACE_TRY(edit::check_index("point", point, old->points.size()));
    std::vector<edit::Knot> knots = edit::knots_of(*old);
    const std::uint32_t stride = old->stride();
    if (old->is_handle(point)) {
        knots[point / stride].handles.clear();
    } else if (knots.size() <= (old->closed ? 3U : 2U)) {
        return fail("the road would have too few points", "delete the road instead");
    } else {
        edit::remove_knot(knots, point / stride);
    }
    const std::vector<RoadPoint> points = edit::points_of(std::move(knots), *old);
    return state_->rewrite("delete road point", [&](io::JsonDocument& json) {
        edit::RoadText text(*state_, json, road, *old);
        text.set_points(points);
        if (!old->is_handle(point))
            text.renumber([&](std::uint32_t p) { return p > point ? p - stride : p; },
                          points.size());
    });
}

}  // namespace populace
