#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.h"
#include "populace/crowd_io.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "text.h"
#include "world.h"

namespace populace::cli {
namespace {

std::string cell_text(const Json& cell) {
    if (cell.is_number_float()) return fmt::format("{:.3f}", cell.get<double>());
    if (cell.is_object()) {
        return fmt::format("{} {}x{}", cell_text(cell["kind"]), cell_text(cell["width"]),
                           cell_text(cell["height"]));
    }
    if (!cell.is_array()) return cell.is_string() ? cell.get<std::string>() : cell.dump();
    std::vector<std::string> items;
    for (const Json& item : cell) items.push_back(cell_text(item));
    return fmt::format("{}", fmt::join(items, ", "));
}

/// Adds a titled list to the listing, as a table with a column for each key of its items.
void add_table(std::string_view title, const Json& items, std::string& text) {
    if (items.empty()) return;
    std::vector<std::vector<std::string>> rows(items.size() + 1);
    std::vector<std::size_t> widths;
    for (const auto& column : items[0].items()) {
        rows[0].push_back(column.key());
        for (std::size_t i = 0; i < items.size(); ++i) {
            rows[i + 1].push_back(cell_text(items[i][column.key()]));
        }
        widths.push_back(0);
        for (const auto& row : rows) widths.back() = std::max(widths.back(), row.back().size());
    }
    text += fmt::format("\n{} ({})\n", title, items.size());
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t c = 0; c < row.size(); ++c)
            line += fmt::format("  {:{}}", row[c], widths[c]);
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
}

Json materials_json(std::span<const Material> materials, std::span<const Image> images) {
    Json list = Json::array();
    for (const Material& m : materials) {
        Json maps = Json::array();
        const auto add = [&](const char* name, const std::optional<Texture>& map) {
            if (!map) return;
            const Image& image = images[map->image];
            maps.push_back({{"kind", name}, {"width", image.width}, {"height", image.height}});
        };
        add("base_color", m.base_color_map);
        add("normal", m.normal_map);
        add("rough_metal", m.rough_metal_map);
        add("emissive", m.emissive_map);
        add("occlusion", m.occlusion_map);
        constexpr std::array modes{"opaque", "mask", "blend"};
        list.push_back({{"name", m.name},
                        {"alpha_mode", modes.at(static_cast<std::size_t>(m.alpha_mode))},
                        {"double_sided", m.double_sided},
                        {"maps", maps}});
    }
    return list;
}

template <class Clips>
Json clips_json(const Clips& clips) {
    Json list = Json::array();
    for (const auto& clip : clips)
        list.push_back({{"name", clip.name}, {"duration", decimal(clip.duration)}});
    return list;
}

Json meshes_json(const Model& model) {
    Json list = Json::array();
    for (const Mesh& mesh : model.meshes) {
        const Node& node = model.nodes[mesh.node];
        const bool held = mesh.skin == none && node.parent != none;
        list.push_back({{"name", node.name},
                        {"vertices", mesh.positions.size()},
                        {"triangles", mesh.indices.size() / 3},
                        {"material", model.materials[mesh.material].name},
                        {"influences", mesh.influences},
                        {"morphs", mesh.morphs.size()},
                        {"holder", held ? model.nodes[node.parent].name : ""}});
    }
    return list;
}

/// The joints of every skin, and any other node that a clip moves.
Json joints_json(const Model& model) {
    std::set<std::uint32_t> joints;
    for (const Skin& skin : model.skins) joints.insert(skin.joints.begin(), skin.joints.end());
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.property != Property::weights) joints.insert(track.node);
        }
    }
    Json list = Json::array();
    for (const std::uint32_t joint : joints) {
        const Node& node = model.nodes[joint];
        list.push_back({{"name", node.name},
                        {"parent", node.parent == none ? "" : model.nodes[node.parent].name}});
    }
    return list;
}

void add_troubles(const std::vector<std::string>& troubles, Outcome& outcome) {
    outcome.json["troubles"] = troubles;
    outcome.listing += troubles.empty() ? "\nno troubles found\n" : "\ntroubles\n";
    for (const std::string& trouble : troubles) outcome.listing += "  " + trouble + "\n";
}

Result<Outcome> inspect_model(const Model& model, const std::string& file) {
    const Result<Model> rest = freeze(model, {});
    if (!rest) return tl::unexpected<Error>(rest.error());
    Box box;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const Mesh& mesh : rest->meshes) {
        for (const glm::vec3& position : mesh.positions) box.add(position);
        vertices += mesh.positions.size();
        triangles += mesh.indices.size() / 3;
    }
    const glm::vec3 size = box.size();
    Outcome outcome{{{"kind", "model"},
                     {"name", model.name},
                     {"size", {decimal(size.x), decimal(size.y), decimal(size.z)}},
                     {"vertices", vertices},
                     {"triangles", triangles},
                     {"meshes", meshes_json(model)},
                     {"materials", materials_json(model.materials, model.images)},
                     {"joints", joints_json(model)},
                     {"clips", clips_json(model.clips)}}};
    std::string& text = outcome.listing;
    text = fmt::format("{}: {}, {}; {} m wide, {} m tall and {} m deep\n", file,
                       counted(vertices, "vertex", "vertices"), counted(triangles, "triangle"),
                       rounded(size.x), rounded(size.y), rounded(size.z));
    for (const char* list : {"meshes", "materials", "joints", "clips"})
        add_table(list, outcome.json[list], text);
    add_troubles(find_troubles(model), outcome);
    return outcome;
}

/// The names of `items`, or of those at `chosen`.
template <class Items>
Json names_json(const Items& items, const std::vector<std::uint32_t>* chosen = nullptr) {
    Json names = Json::array();
    for (std::size_t i = 0; i < (chosen != nullptr ? chosen->size() : items.size()); ++i)
        names.push_back(items[chosen != nullptr ? (*chosen)[i] : i].name);
    return names;
}

void add_wardrobe(const Wardrobe& wardrobe, Outcome& outcome) {
    Json lists{{"bodies", Json::array()}, {"slots", Json::array()}, {"parts", Json::array()}};
    for (const Body& body : wardrobe.bodies) {
        lists["bodies"].push_back({{"name", body.name},
                                   {"weight", decimal(body.weight)},
                                   {"variants", names_json(body.variants)}});
    }
    for (const Slot& slot : wardrobe.slots) {
        const std::string match = slot.match == none         ? ""
                                  : slot.match == Slot::body ? "body"
                                                             : wardrobe.slots[slot.match].name;
        lists["slots"].push_back(
            {{"name", slot.name}, {"optional", slot.optional}, {"match", match}});
    }
    for (const Garment& garment : wardrobe.garments) {
        lists["parts"].push_back({{"slot", wardrobe.slots[garment.slot].name},
                                  {"name", garment.name},
                                  {"weight", decimal(garment.weight)},
                                  {"fits", names_json(wardrobe.bodies, &garment.fits)},
                                  {"fills", names_json(wardrobe.slots, &garment.fills)},
                                  {"variants", names_json(garment.variants)}});
    }
    for (const auto& list : lists.items()) add_table(list.key(), list.value(), outcome.listing);
    outcome.json["wardrobe"] = std::move(lists);
}

Outcome inspect_wardrobe(const WardrobeFile& read, const std::string& file) {
    const Wardrobe& wardrobe = read.wardrobe;
    Outcome outcome{{{"kind", "wardrobe"}}};
    outcome.listing = fmt::format("{}: a wardrobe of {}, {} and {}\n", file,
                                  counted(wardrobe.bodies.size(), "body", "bodies"),
                                  counted(wardrobe.slots.size(), "slot"),
                                  counted(wardrobe.garments.size(), "part"));
    add_wardrobe(wardrobe, outcome);
    add_troubles(find_troubles(read), outcome);
    return outcome;
}

Json character_json(const Character& character) {
    Json out{{"name", character.name},
             {"encoding", encoding_name(character.encoding)},
             {"error_mm", decimal(1000.0F * character.error)},
             {"tolerance_mm", decimal(1000.0F * character.tolerance)},
             {"parts", Json::array()},
             {"sockets", Json::array()},
             {"clips", clips_json(character.clips)}};
    for (const Part& part : character.parts) {
        std::size_t triangles = 0;
        for (const Surface& surface : part.surfaces) triangles += surface.index_count / 3;
        out["parts"].push_back(
            {{"name", part.name}, {"triangles", triangles}, {"holder", part.holder}});
    }
    for (const Socket& socket : character.sockets)
        out["sockets"].push_back({{"name", socket.name}});
    return out;
}

Outcome inspect_crowd(const BakedCrowd& crowd, const std::string& file) {
    const std::size_t vertices = crowd.mesh.positions.size();
    Outcome outcome{{{"kind", "crowd"},
                     {"vertices", vertices},
                     {"triangles", crowd.mesh.indices.size() / 3},
                     {"animation_bytes", 4 * crowd.animation.size()},
                     {"faces", crowd.faces ? crowd.faces->columns * crowd.faces->rows : 0},
                     {"materials", materials_json(crowd.materials, crowd.images)}}};
    std::string& text = outcome.listing;
    text = fmt::format(
        "{}: a baked crowd of {}; {}, {} of animation, {}\n", file,
        counted(crowd.characters.size(), "character"), counted(vertices, "vertex", "vertices"),
        size_text(4 * crowd.animation.size()), counted(outcome.json["faces"], "face"));
    add_table("materials", outcome.json["materials"], text);
    if (!crowd.wardrobe.bodies.empty()) add_wardrobe(crowd.wardrobe, outcome);
    const Json* previous = nullptr;
    Json characters = Json::array();
    for (const Character& character : crowd.characters)
        characters.push_back(character_json(character));
    for (const Json& c : characters) {
        const std::string name = c["name"];
        text += fmt::format("\n{}: {} encoding, error {:.3g} mm of {:.4g} mm allowed\n", name,
                            c["encoding"].get<std::string>(), c["error_mm"].get<double>(),
                            c["tolerance_mm"].get<double>());
        for (const char* list : {"parts", "sockets", "clips"}) {
            if (previous != nullptr && (*previous)[list] == c[list]) {
                text += fmt::format("\n{} of {}: as above\n", list, name);
            } else {
                add_table(fmt::format("{} of {}", list, name), c[list], text);
            }
        }
        previous = &c;
    }
    outcome.json["characters"] = std::move(characters);
    return outcome;
}

Outcome inspect_field(const Field& field, const std::string& file) {
    const FieldSetup& setup = field.setup();
    std::vector<std::size_t> counts(setup.species.size());
    for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
        for (const PlantRun& run : field.cell(c).runs) counts[run.species] += run.count;
    }
    Outcome outcome{{{"kind", "field"},
                     {"plants", field.size()},
                     {"cells", field.cell_count()},
                     {"ground", Json::array()},
                     {"layers", Json::array()},
                     {"species", Json::array()}}};
    constexpr std::array roles{"paintable", "blocking", "ignored"};
    for (const GroundSource& ground : setup.ground)
        outcome.json["ground"].push_back(
            {{"file", ground.file}, {"role", roles[static_cast<std::size_t>(ground.role)]}});
    for (const Layer& layer : setup.layers) {
        outcome.json["layers"].push_back({{"name", layer.name},
                                          {"density", decimal(layer.density)},
                                          {"spacing", decimal(layer.spacing)},
                                          {"clearance", decimal(layer.clearance)}});
    }
    for (std::size_t s = 0; s < counts.size(); ++s) {
        const Species& species = setup.species[s];
        outcome.json["species"].push_back({{"name", species.name},
                                           {"layer", setup.layers[species.layer].name},
                                           {"plants", counts[s]},
                                           {"model", species.model}});
    }
    outcome.listing = fmt::format("{}: a field of {} in {}\n", file, counted(field.size(), "plant"),
                                  counted(field.cell_count(), "cell"));
    for (const char* list : {"ground", "layers", "species"})
        add_table(list, outcome.json[list], outcome.listing);
    return outcome;
}

}  // namespace

Result<Outcome> run(const InspectArguments& arguments, const Context& context) {
    const std::filesystem::path path = arguments.file;
    if (is_world_file(path)) return inspect_world(arguments, context);
    if (!arguments.world.build.empty() || !arguments.world.map.empty())
        context.warnings.emplace_back("--build and --world-map apply only to a world");
    if (is_wardrobe_file(path)) {
        return read_wardrobe(path).map(
            [&](const WardrobeFile& file) { return inspect_wardrobe(file, arguments.file); });
    }
    if (is_field_file(path)) {
        return read_field(path, context.executor).map([&](const Field& field) {
            return inspect_field(field, arguments.file);
        });
    }
    if (is_crowd_file(path)) {
        return read_crowd(path).map(
            [&](const BakedCrowd& crowd) { return inspect_crowd(crowd, arguments.file); });
    }
    context.executor.report({"Reading", 0.0F, 0.9F});
    return read_sources({&path, 1}, context.executor, context.warnings, arguments.source)
        .and_then([&](const std::vector<Model>& models) {
            return inspect_model(models[0], arguments.file);
        });
}

}  // namespace populace::cli
