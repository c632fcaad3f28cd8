#include "core/fail.h"
#include "core/names.h"
#include "io/json_members.h"
#include "io/paths.h"
#include "project/edit/map_beds.h"
#include "project/edit/rules_text.h"

// The palette.
namespace populace {
namespace edit {
namespace {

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

}  // namespace populace
