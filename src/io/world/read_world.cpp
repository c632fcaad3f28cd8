#include <set>

#include "core/fail.h"
#include "core/limits.h"
#include "io/file_set.h"
#include "io/foliage/rules_reader.h"
#include "io/world/world_reader.h"

namespace populace::io {
namespace {

constexpr std::uint32_t world_version = 1;

class WorldReader {
public:
    WorldReader(const LocatedJson& root, const std::filesystem::path& path)
        : root_(root), stem_(model_stem(path.string())), in_(path.parent_path()) {}

    Result<world::Plan> read() {
        in_.version(root_, "world", world_version);
        const LocatedJson* maps = root_.find("maps");
        const bool known = maps != nullptr
                               ? in_.object(root_, "a world with 'maps'", {"maps"},
                                            {"$schema", "version", "casts", "palettes"})
                               : in_.object(root_, "a world", {"ground"},
                                            {"name", "roads", "foliage", "grid", "buildings",
                                             "cast", "crowds", "sun", "fog", "wind", "cameras",
                                             "maps", "casts", "palettes", "version", "$schema"});
        for (const LocatedJson& cast : in_.members(root_.find("casts"))) read_cast(cast);
        for (const LocatedJson& palette : in_.members(root_.find("palettes"))) {
            // One that no map uses is checked all the same.
            FieldSetup unused;
            for (const LocatedJson& layer : in_.list(&palette)) read_layer(in_, layer, unused);
            palettes_.push_back(palette.key);
        }
        if (known && maps == nullptr) read_map(root_);
        for (const LocatedJson& map : in_.list(maps)) {
            if (in_.object(map, "a map", {"name", "ground"},
                           {"roads", "foliage", "grid", "buildings", "cast", "crowds", "sun", "fog",
                            "wind", "cameras"}))
                read_map(map);
        }
        if (maps != nullptr && plan_.maps.empty()) in_.mismatch(*maps, "at least one map");
        return in_.result().map([&] { return std::move(plan_); });
    }

private:
    /// The same for two values, however they were laid out, and different if any part of them is.
    void spell(const LocatedJson* value, std::string& out) const {
        if (value == nullptr) return;
        for (const std::string* word : {&value->key, &value->text})
            out.append(std::to_string(word->size())).append(1, ':').append(*word);
        out += static_cast<char>('0' + static_cast<int>(value->kind));
        out += '(';
        if (value->kind == LocatedJson::Kind::text) out += in_.respelling(value->text);
        for (const LocatedJson& item : value->items) spell(&item, out);
        out += ')';
    }

    [[nodiscard]] std::string recipe_of(const LocatedJson& object, JsonReader::Keys keys) const {
        std::string recipe;
        for (const std::string_view key : keys) spell(object.find(key), recipe);
        return recipe;
    }

    void read_cast(const LocatedJson& value) {
        if (!in_.object(value, "a cast", {"characters"},
                        {"clips", "animations", "exclude", "textures", "tolerance"}))
            return;
        world::CastPlan& cast = plan_.casts.emplace_back();
        cast.name = value.key;
        cast.line = value.line;
        Members members(in_, value);
        members.paths("characters", cast.characters);
        members.texts("clips", cast.clips);
        members.paths("animations", cast.animations);
        members.texts("exclude", cast.exclude);
        members.textures("textures", cast.textures);
        members.number("tolerance", cast.tolerance, 1e-6, 100);
        if (cast.characters.empty()) in_.mismatch(*value.find("characters"), "at least one file");
        spell(&value, cast.recipe);
    }

    void read_erasure(const LocatedJson& value, world::MapPlan& map) {
        if (!in_.object(value, "an erased stroke", {"radius", "points"}, {"falloff", "species"}))
            return;
        world::Erasure& erasure = map.erased.emplace_back();
        Members members(in_, value);
        members.number("radius", erasure.radius, 1e-3, 1e5);
        members.number("falloff", erasure.falloff, 0, 1);
        members.texts("species", erasure.plants);
        for (const LocatedJson& point : in_.list(value.find("points")))
            erasure.points.push_back(
                in_.numbers<2>(point, "a point: [x, z]", -limits::coordinate, limits::coordinate));
        if (erasure.points.empty()) in_.mismatch(*value.find("points"), "at least one point");
    }

    void read_foliage(const LocatedJson& value, world::MapPlan& map) {
        if (!in_.object(value, "foliage", {}, {"palettes", "layers", "painted", "erased"})) return;

        for (const LocatedJson& name : one_or_many(value.find("palettes"))) {
            if (in_.one_of(name, "palette", palettes_) == none) return;
            const LocatedJson* palette = root_.find("palettes")->find(name.text);
            for (const LocatedJson& layer : palette->items) read_layer(in_, layer, map.foliage);
            spell(palette, map.recipes.foliage);
        }
        for (const LocatedJson& layer : in_.list(value.find("layers")))
            read_layer(in_, layer, map.foliage);
        Members(in_, value).paths("painted", map.painted);
        for (const LocatedJson& stroke : in_.list(value.find("erased"))) read_erasure(stroke, map);
        spell(&value, map.recipes.foliage);
        if (const Result<void> valid = validate(map.foliage); !valid)
            in_.refuse(value, valid.error().cause, valid.error().remedy);
    }

    void read_grid(const LocatedJson& value, world::GridPlan& grid) {
        if (!in_.object(value, "the grid", {}, {"origin", "cell_size", "heading"})) return;
        Members members(in_, value);
        members.numbers<2>("origin", grid.origin, "[x, z]", limits::coordinate);
        members.number("cell_size", grid.cell_size, 0.01, 1e4);
        members.degrees("heading", grid.heading, -720, 720);
    }

    void choose_cast(const LocatedJson& value, world::MapPlan& map) {
        if (const auto* cast = value.find("cast")) {
            map.cast = in_.one_of(*cast, "cast", names_of(plan_.casts));
        } else if (!map.crowds.empty() && plan_.casts.size() == 1) {
            map.cast = 0;
        } else if (!map.crowds.empty()) {
            in_.refuse(
                *value.find("crowds"), "'crowds' have no cast to draw on",
                plan_.casts.empty()
                    ? R"(add "casts": {"people": {"characters": [FILE, ...]}} to the world)"
                    : R"(give the map a "cast": one of )" + quoted_list(names_of(plan_.casts)));
        }
    }

    void read_map(const LocatedJson& value) {
        world::MapPlan map;
        // What casts and unused palettes name is no part of this map.
        static_cast<void>(in_.take_file_lines());
        map.map.name = names_.emplace_back(Members(in_, value).name(stem_, names_));
        const LocatedJson& ground = *value.find("ground");
        map.foliage.ground = read_ground(in_, ground);
        if (std::ranges::count(map.foliage.ground, GroundRole::paintable, &GroundSource::role) == 0)
            in_.mismatch(ground, "at least one file that is paintable");
        for (const LocatedJson& road : in_.list(value.find("roads"))) read_road(in_, road, map);
        if (const auto* foliage = value.find("foliage")) read_foliage(*foliage, map);
        if (const auto* grid = value.find("grid")) read_grid(*grid, map.grid);
        for (const LocatedJson& one : in_.list(value.find("buildings")))
            read_building(in_, one, map);
        for (const LocatedJson& one : in_.list(value.find("crowds"))) read_gathering(in_, one, map);
        choose_cast(value, map);
        read_looks(in_, value, map.map);
        map.recipes.ground = recipe_of(value, {"ground"});
        map.recipes.roads = recipe_of(value, {"roads"});
        std::set<std::string> models;
        for (const LocatedJson& one : in_.list(value.find("buildings"))) {
            if (models.insert(one.find("model")->text).second)
                spell(one.find("model"), map.recipes.models);
        }
        map.recipes.rest = recipe_of(
            value, {"name", "grid", "buildings", "crowds", "sun", "fog", "wind", "cameras"});
        map.file_lines = in_.take_file_lines();
        plan_.maps.push_back(std::move(map));
    }

    const LocatedJson& root_;
    std::string stem_;
    JsonReader in_;
    std::vector<std::string> palettes_;
    std::vector<std::string> names_;  ///< Of the maps.
    world::Plan plan_;
};

}  // namespace

Result<world::Plan> read_world(const std::filesystem::path& path) {
    POPULACE_TRY(finish_file_set(path));
    return in_file(path.string(), read_located_json(path).and_then([&](const LocatedJson& root) {
        return read_world(root, path);
    }));
}

Result<world::Plan> read_world(const LocatedJson& root, const std::filesystem::path& path) {
    if (root.find("bodies") != nullptr) {
        return in_file<world::Plan>(path.string(), fail("it is a wardrobe, where a world is needed",
                                                        "give it to `populace bake` or `dress`"));
    }
    return in_file(path.string(), WorldReader(root, path).read());
}

std::string_view world_schema_text() {
    return
#include "io/paths.h"
#include "world_schema.inc"
        ;
}

}  // namespace populace::io
