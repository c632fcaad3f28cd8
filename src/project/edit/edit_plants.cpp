#include "core/fail.h"
#include "core/names.h"
#include "io/json_members.h"
#include "io/json_reader.h"
#include "project/edit/rules_text.h"
#include "project/edit/session.h"
#include "project/file_names.h"

// The palette and the brush.
namespace populace {
namespace edit {
namespace {

/// Gives a bed new settings, if they are valid.
Result<void> change_bed(Draft& draft, std::uint32_t index,
                        const std::function<void(FieldSetup&)>& change) {
    const Bed& bed = *draft.beds[index];
    FieldSetup setup = bed.setup;
    change(setup);
    return Field::create(std::move(setup)).map([&](const Field& checked) {
        if (checked.setup() != bed.setup)
            draft.beds[index] = std::make_shared<Bed>(bed.with(checked.setup()));
    });
}

/// Adds a species to the map's last field, in the layer of that name, which is made if need be. A
/// map without a field gets one.
Result<Draft> with_species(const Session& session, Draft draft, Species species,
                           const Layer& layer) {
    const world::MapPlan& plan = draft.world->plan.maps[session.map];
    std::filesystem::path file = plan.painted.empty() ? "" : plan.painted.back();
    if (file.empty()) {
        const std::filesystem::path folder = session.keeper.document().file.parent_path();
        for (project::FileNames names;
             file.empty() || Stamp::of(file) != Stamp{} || draft.bed_of(file) != none;)
            file = folder / names.take(plan.map.name, ".foliage");
        draft.beds.push_back(std::make_shared<Bed>(
            Bed{.file = file, .setup = {plan.foliage.ground}, .ground = session.land->ground}));
        Result<Draft> listed = session.rewritten(draft, [&](io::JsonDocument& json) {
            json.insert(session.map_path() / "foliage" / "painted", 0, session.path_json(file));
        });
        POPULACE_TRY(listed);
        draft = std::move(*listed);
    }
    POPULACE_TRY(change_bed(draft, draft.bed_of(file), [&](FieldSetup& setup) {
        if (index_of(setup.layers, layer.name) == none) setup.layers.push_back(layer);
        species.layer = index_of(setup.layers, layer.name);
        setup.species.push_back(species);
    }));
    return draft;
}

/// Trees keep apart, and grass need not.
float usual_spacing(const Box& bounds) {
    const glm::vec3 size = bounds.size();
    return size.y > 1.5F ? 0.6F * std::max(size.x, size.z) : 0.0F;
}

/// In a layer of its own, with no density. A world keeps that among its rules.
Result<void> add_to_palette(Session& session, Species species) {
    std::vector<std::string> taken = names_of(session.palette().setup.species);
    for (const Layer& layer : session.palette().setup.layers) taken.push_back(layer.name);
    species.name = unique_name(species.name, taken);
    const Layer layer{.name = species.name, .spacing = usual_spacing(species.bounds)};
    if (!session.draft().world->json)
        return with_species(session, session.draft(), species, layer).map([&](Draft&& next) {
            session.commit("add plant", std::move(next));
        });
    return session.rewrite("add plant", [&](io::JsonDocument& json) {
        const io::JsonPath list = session.map_path() / "foliage" / "layers";
        const io::JsonPath added = list / io::one_or_many(json.at(list)).size();
        json.insert(list, none,
                    fmt::format(R"({{"plants": [{{"model": {}, "name": {}}}], "density": 0}})",
                                session.path_json(species.model), io::json_text(species.name)));
        ObjectPatch(json, added).optional("spacing", 0, layer.spacing);
    });
}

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

/// So that the brush keeps to the spacing of a layer of the rules.
Result<void> space_twins(Draft& draft, const Palette& palette, std::uint32_t layer, float spacing) {
    for (std::size_t s = 0; s < palette.painted.size(); ++s) {
        const Palette::Home twin = palette.painted[s];
        if (palette.setup.species[s].layer != layer || twin.bed == none) continue;
        POPULACE_TRY(change_bed(draft, twin.bed, [&](FieldSetup& setup) {
            setup.layers[setup.species[twin.index].layer].spacing = spacing;
        }));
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
void log_erasure(Session& session, const DabQueue::Dab& dab) {
    const FieldSetup& rules = session.plan().foliage;
    world::Erasure kind{dab.brush.radius, dab.brush.falloff};
    bool grows = false;
    for (const std::uint32_t s : chosen_by(dab.brush, session.palette())) {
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
    const bool erases = dab.brush.tool == Tool::erase;
    if (!erases || !centre) session.erasures.lift();
    if (!centre) return {};
    if (erases && dab.first_part) log_erasure(session, dab);
    const std::vector<std::uint32_t> chosen = chosen_by(dab.brush, session.palette());
    if (dab.brush.tool == Tool::paint || dab.brush.tool == Tool::place)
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
        if (dab.brush.tool == Tool::place) break;
    }
    session.commit(erases ? "erase" : "paint", std::move(next));
    return {};
}

Result<void> check_settled(const Session& session) {
    const auto settled = [&](const std::string& file) {
        const Bed& bed = *session.draft().beds[session.draft().bed_of(file)];
        return bed.ground == session.land->ground && !bed.sown_as;
    };
    if (session.land->works && std::ranges::all_of(session.plan().painted, settled)) return {};
    return fail("the plants are still being put on the ground",
                "wait for that, or undo what started it");
}

Result<BedPtr> without_species(Bed bed, std::uint32_t species) {
    Result<Field> field = field_of(bed.setup, *bed.cells);
    POPULACE_TRY(field);
    POPULACE_TRY(field->remove_species(species));
    bed.setup = field->setup();
    bed.cells = cells_of(std::move(*field));
    bed.by_hand = nullptr;
    bed.edition = fresh_serial();
    return std::make_shared<Bed>(std::move(bed));
}

/// Takes a species out of the rules, and puts `rest` in the place of any bed that held it.
Result<void> finish_removal(Session& session, std::uint32_t index, const std::string& name,
                            const BedPtr& old, const BedPtr& rest) {
    Result<Draft> next = session.draft();
    const auto bed = std::ranges::find(next->beds, old);
    const Palette& palette = session.palette();
    if ((old && bed == next->beds.end()) || index >= palette.species.size() ||
        palette.setup.species[index].name != name)
        return fail("the plants changed while one was being removed", "remove it again");
    if (old) *bed = rest;
    if (palette.species[index].bed == none) {
        next = session.rewritten(*next, [&](io::JsonDocument& json) {
            RulesText(json, session.map_path(), session.plan().foliage).remove_species(index);
        });
    }
    return next.map([&](const Draft& draft) { session.commit("remove plant", draft); });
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

const FieldSetup& Editor::palette() const {
    return state_->palette().setup;
}

Result<void> Editor::add_species(const std::filesystem::path& model) {
    if (kind() == Kind::character) return fail("there is no ground to plant on", "open a world");
    Species species{io::model_stem(model.string()), edit::whole_path(model).string()};
    edit::Session& session = *state_;
    session.prepare("Reading " + species.name, [&session, species](Executor&, Warnings&) {
        Warnings told_by_the_land;
        return edit::read_plant_asset(species, told_by_the_land).map([&](const edit::Asset& asset) {
            Species added = species;
            added.bounds = asset.bounds;
            return edit::Session::Command(
                [&session, added] { return edit::add_to_palette(session, added); });
        });
    });
    return {};
}

Result<void> Editor::remove_species(std::uint32_t index) {
    edit::Session& session = *state_;
    POPULACE_TRY(edit::check_index("species", index, palette().species.size()));
    POPULACE_TRY(edit::check_settled(session));
    // Dabs that wait know their species by number.
    session.dabs.finish();
    POPULACE_TRY(session.paint_for(std::chrono::hours(1)));
    session.erasures = {};
    const std::string name = palette().species[index].name;
    const edit::Palette::Home painted = session.palette().painted[index];
    if (painted.bed == none) return edit::finish_removal(session, index, name, nullptr, nullptr);
    session.prepare("Removing plants",
                    [&session, index, name, own = painted.index,
                     old = session.draft().beds[painted.bed]](Executor&, Warnings&) {
                        return edit::without_species(*old, own).map([&](const edit::BedPtr& rest) {
                            return edit::Session::Command([&session, index, name, old, rest] {
                                return edit::finish_removal(session, index, name, old, rest);
                            });
                        });
                    });
    return {};
}

Result<void> Editor::set_species(std::uint32_t index, const Species& species) {
    edit::Session& session = *state_;
    POPULACE_TRY(edit::check_index("species", index, palette().species.size()));
    const auto take = [&](Species& kept) {
        const Species old = std::exchange(kept, species);
        kept.name = old.name, kept.model = old.model, kept.bounds = old.bounds;
        kept.layer = old.layer;
    };
    Result<edit::Draft> next = session.draft();
    if (session.palette().species[index].bed == none) {
        Species ruled = session.plan().foliage.species[index];
        take(ruled);
        next = session.rewritten(*next, [&](io::JsonDocument& json) {
            edit::RulesText(json, session.map_path(), session.plan().foliage)
                .set_species(index, ruled);
        });
    }
    POPULACE_TRY(next);
    if (const edit::Palette::Home home = session.palette().painted[index]; home.bed != none) {
        POPULACE_TRY(edit::change_bed(*next, home.bed,
                                      [&](FieldSetup& setup) { take(setup.species[home.index]); }));
    }
    session.commit("change plant", std::move(*next));
    return {};
}

Result<void> Editor::set_layer(std::uint32_t index, const Layer& layer) {
    edit::Session& session = *state_;
    POPULACE_TRY(edit::check_index("layer", index, palette().layers.size()));
    const edit::Palette::Home home = session.palette().layers[index];
    if (home.bed == none) {
        Result<edit::Draft> next = session.rewritten(session.draft(), [&](io::JsonDocument& json) {
            edit::RulesText(json, session.map_path(), session.plan().foliage)
                .set_layer(index, layer);
        });
        POPULACE_TRY(next);
        if (layer.spacing != palette().layers[index].spacing)
            POPULACE_TRY(edit::space_twins(*next, session.palette(), index, layer.spacing));
        session.commit("change rules", std::move(*next));
        return {};
    }
    edit::Draft next = session.draft();
    POPULACE_TRY(edit::change_bed(next, home.bed, [&](FieldSetup& setup) {
        Layer& kept = setup.layers[home.index];
        kept.seed = layer.seed, kept.density = layer.density, kept.noise = layer.noise;
        kept.spacing = layer.spacing, kept.clearance = layer.clearance;
        kept.slope = layer.slope, kept.altitude = layer.altitude;
    }));
    session.commit("change rules", std::move(next));
    return {};
}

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
