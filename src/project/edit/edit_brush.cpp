#include "core/fail.h"
#include "project/edit/map_beds.h"
#include "project/edit/picking.h"

// The brush.
namespace populace {
namespace edit {
namespace {

/// Gives twins to those species of the rules that have none.
Result<void> make_paintable(Session& session, std::span<const std::uint32_t> chosen) {
    for (const std::uint32_t s : chosen) {
        const Palette& palette = session.palette();
        if (palette.painted[s].bed != none) continue;
        const Species& species = palette.setup.species[s];
        const Layer& ruled = palette.setup.layers[species.layer];
        Layer layer{.name = ruled.name, .spacing = ruled.spacing};
        const auto asset = session.land->plants.find(key_of(species));
        // Rules keep trees apart by a low density, which a brush does not have.
        if (ruled.density > 0 && layer.spacing + species.spacing == 0 &&
            asset != session.land->plants.end())
            layer.spacing = usual_spacing(asset->second->bounds);
        Result<Draft> next = with_species(session, session.draft(), species, layer);
        POPULACE_TRY(next);
        session.commit("paint", std::move(*next));
    }
    return {};
}

std::vector<std::uint32_t> chosen_by(const Brush& brush, const Palette& palette) {
    std::vector<std::uint32_t> chosen = brush.species;
    for (std::uint32_t s = 0; s < palette.species.size() && brush.species.empty(); ++s)
        chosen.push_back(s);
    return chosen;
}

/// What the rules scatter is not stored, so the stroke is.
void log_erasure(Session& session, const DabQueue::Dab& dab,
                 std::span<const std::uint32_t> chosen) {
    const FieldSetup& rules = session.plan().foliage;
    world::Erasure kind{dab.brush.radius, dab.brush.falloff};
    bool grows = false;
    for (const std::uint32_t s : chosen) {
        if (s >= rules.species.size() || rules.layers[rules.species[s].layer].density == 0.0F)
            continue;
        grows = true;
        if (!dab.brush.species.empty()) kind.plants.push_back(rules.species[s].name);
    }
    if (grows) session.erasures.add(kind, {dab.point.x, dab.point.z}, dab.joined);
}

Result<void> apply_dab(Session& session, const DabQueue::Dab& dab) {
    const Works& works = *session.land->works;
    const std::optional<GroundPoint> centre = source_point(works, dab.point);
    const bool erases = dab.brush.tool == BrushTool::erase;
    if (!erases || !centre) session.erasures.lift();
    if (!centre) return {};
    const std::vector<std::uint32_t> chosen = chosen_by(dab.brush, session.palette());
    if (erases && dab.first_part) log_erasure(session, dab, chosen);
    if (dab.brush.tool == BrushTool::paint || dab.brush.tool == BrushTool::place)
        POPULACE_TRY(make_paintable(session, chosen));
    std::map<std::uint32_t, std::vector<std::uint32_t>> by_bed;
    for (const std::uint32_t s : chosen) {
        const Palette::Home& home = session.palette().painted[s];
        if (home.bed != none) by_bed[home.bed].push_back(home.index);
    }
    Draft next = session.draft();
    for (const auto& [index, species] : by_bed) {
        DabQueue::Dab own = dab;
        own.brush.species = species;
        own.point = centre->position;
        Result<BedPtr> bed =
            session.painters[index].dab(next.beds[index], *works.terrain->ground, own);
        POPULACE_TRY(bed);
        next.beds[index] = std::move(*bed);
        if (dab.brush.tool == BrushTool::place) break;
    }
    session.commit(erases ? "erase" : "paint", std::move(next));
    return {};
}

}  // namespace

Result<void> Session::paint_for(std::chrono::duration<double> time) {
    const auto end = std::chrono::steady_clock::now() + time;
    Result<void> result;
    // A dab is not begun unless it will probably end in time.
    for (auto start = std::chrono::steady_clock::now(); result && !dabs.waiting.empty();) {
        result =
            check_settled(*this).and_then([&] { return apply_dab(*this, dabs.waiting.front()); });
        dabs.waiting.pop_front();
        const auto now = std::chrono::steady_clock::now();
        if (now + (now - std::exchange(start, now)) > end) break;
    }
    if (!result) dabs.waiting.clear();
    if (!erasures.unwritten()) return result;
    POPULACE_TRY(rewrite("erase", [&](io::JsonDocument& json) {
        erasures.write(json, map_path() / "foliage" / "erased", plan().erased.size());
    }));
    return result;
}

}  // namespace edit

Result<void> Editor::paint(const Brush& brush, const glm::dvec3& point, bool joined) {
    if (palette().species.empty()) return fail("there is no plant to paint", "add one first");
    for (const std::uint32_t species : brush.species)
        POPULACE_TRY(edit::check_index("species", species, palette().species.size()));
    POPULACE_TRY(edit::check_settled(*state_));
    const foliage::Extent& ground = state_->land->works->terrain->data().paintable.bounds();
    if (!(brush.radius >= 0.01F && brush.radius <= 1000.0F) || !ground.grown(1000).holds(point))
        return fail("the brush is out of range",
                    "give a point near the ground, and a radius from 1 cm to 1 km");
    const bool alone = !state_->history.grouping();
    if (alone) begin_step();
    state_->dabs.add(brush, point, joined);
    if (!alone) return {};
    Result<void> result = state_->paint_for(std::chrono::hours(1));
    state_->end_step(result.has_value());
    return result;
}

}  // namespace populace
