#include "project/edit/rules_text.h"

#include "io/json_members.h"
#include "io/paths.h"

namespace populace::edit {

RulesText::RulesText(io::JsonDocument& json, const io::JsonPath& map, const FieldSetup& rules)
    : json_(json), foliage_(map / "foliage"), rules_(rules) {
    const auto add = [&](const io::JsonPath& list) {
        for (std::size_t l = 0; l < io::one_or_many(json.at(list)).size(); ++l)
            layers_.push_back(list / l);
    };
    for (const io::LocatedJson& name : io::one_or_many(json.at(foliage_ / "palettes")))
        add(io::JsonPath() / "palettes" / name.text);
    add(foliage_ / "layers");
}

io::JsonPath RulesText::path_of(std::uint32_t species) const {
    const std::uint32_t layer = rules_.species[species].layer;
    const auto before =
        std::ranges::count(std::span(rules_.species).first(species), layer, &Species::layer);
    return layers_[layer] / "plants" / static_cast<std::size_t>(before);
}

ObjectPatch RulesText::as_object(std::uint32_t species) {
    const io::JsonPath path = path_of(species);
    if (const io::LocatedJson* value = json_.at(path); value->kind == io::LocatedJson::Kind::text)
        json_.set(path, fmt::format(R"({{"model": {}}})", json_.text_of(*value)));
    return {json_, path};
}

void RulesText::set_layer(std::uint32_t index, const Layer& layer) {
    const Layer& old = rules_.layers[index];
    ObjectPatch patch(json_, layers_[index]);
    patch.whole("seed", old.seed, layer.seed);
    patch.number("density", old.density, layer.density);
    patch.number("spacing", old.spacing, layer.spacing);
    patch.number("clearance", old.clearance, layer.clearance);
    patch.interval("slope", old.slope, layer.slope, ObjectPatch::degrees);
    patch.interval("altitude", old.altitude, layer.altitude);
    if (layer.noise.size == 0.0F) return patch.erase("noise");
    ObjectPatch noise = patch / "noise";
    noise.number("size", old.noise.size, layer.noise.size);
    noise.number("coverage", old.noise.coverage, layer.noise.coverage);
    noise.number("softness", old.noise.softness, layer.noise.softness);
    noise.whole("seed", old.noise.seed, layer.noise.seed);
    noise.flag("invert", old.noise.invert, layer.noise.invert);
}

void RulesText::set_species(std::uint32_t index, const Species& species) {
    const Species& old = rules_.species[index];
    if (old == species) return;
    ObjectPatch patch = as_object(index);
    for (const auto& [key, member] : {std::pair("share", &Species::share),
                                      {"spacing", &Species::spacing},
                                      {"tilt", &Species::tilt},
                                      {"clump_radius", &Species::clump_radius},
                                      {"sink", &Species::sink},
                                      {"color_variation", &Species::color_variation},
                                      {"ground_blend", &Species::ground_blend},
                                      {"sway", &Species::sway},
                                      {"thin_from", &Species::thin_from},
                                      {"thin_until", &Species::thin_until}})
        patch.number(key, old.*member, species.*member);
    patch.whole("clump", old.clump, species.clump);
    patch.interval("scale", old.scale, species.scale);
    patch.interval("heading", old.heading, species.heading, ObjectPatch::degrees);
}

void RulesText::remove_species(std::uint32_t index) {
    const Species& species = rules_.species[index];
    // Names that were left to their defaults would change, and with them the layout.
    for (std::uint32_t s = index + 1; s < rules_.species.size(); ++s) {
        if (rules_.species[s].name != io::model_stem(rules_.species[s].model))
            as_object(s).set("name", io::json_text(rules_.species[s].name));
    }
    if (std::ranges::count(rules_.species, species.layer, &Species::layer) == 1) {
        json_.erase(layers_[species.layer]);
    } else {
        json_.set(layers_[species.layer] / "name",
                  io::json_text(rules_.layers[species.layer].name));
        json_.erase(path_of(index));
    }
    for (std::size_t e = io::one_or_many(json_.at(foliage_ / "erased")).size(); e-- > 0;) {
        const io::JsonPath stroke = foliage_ / "erased" / e;
        const std::span<const io::LocatedJson> names =
            io::one_or_many(json_.at(stroke / "species"));
        const auto named = std::ranges::find(names, species.name, &io::LocatedJson::text);
        if (named == names.end()) continue;
        json_.erase(names.size() == 1
                        ? stroke
                        : stroke / "species" / static_cast<std::size_t>(named - names.begin()));
    }
}

}  // namespace populace::edit
