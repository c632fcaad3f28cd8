#include <new>
#include <utility>

#include "core/fail.h"
#include "core/names.h"
#include "core/wardrobe_rules.h"
#include "io/files.h"
#include "io/json_reader.h"
#include "io/paths.h"
#include "io/wardrobe/wardrobe_format.h"

// schemas/wardrobe.schema.json says the same for text editors.
namespace populace {
namespace {

using Json = io::LocatedJson;

constexpr float largest = 1e9F;  ///< Of a weight or an emissive colour.
constexpr std::uint32_t most_cells = 256;

class WardrobeReader {
public:
    explicit WardrobeReader(const std::filesystem::path& folder) : in_(folder) {}

    Result<WardrobeFile> read(const Json& root) {
        in_.version(root, "wardrobe", io::wardrobe_version);
        if (root.find("asset") != nullptr) {
            in_.refuse(root, "it is a glTF model, not a wardrobe",
                       "`populace split` makes a wardrobe from a model");
        }
        in_.object(root, "a wardrobe", {"bodies"},
                   {"$schema", "version", "skeleton", "animations", "hide_covered", "faces",
                    "slots", "parts"});
        read_settings(root);
        for (const Json& body : in_.list(root.find("bodies"))) read_body(body);
        bodies_ = names_of(out_.wardrobe.bodies);
        if (const Json* list = root.find("bodies"); list != nullptr && bodies_.empty()) {
            in_.mismatch(*list, "at least one body");
        }
        read_slots(root);
        for (const Json& part : in_.list(root.find("parts"))) read_part(part);
        POPULACE_TRY(in_.result());
        check_rules(root);
        POPULACE_TRY(in_.result());
        return std::move(out_);
    }

private:
    void read_settings(const Json& root) {
        if (const Json* schema = root.find("$schema")) in_.text(*schema);
        out_.skeleton = path(root, "skeleton");
        for (const Json& file : in_.list(root.find("animations"))) {
            out_.animations.push_back(in_.path(file));
        }
        if (const Json* hide = root.find("hide_covered")) out_.hide_covered = in_.boolean(*hide);
        if (const Json* faces = root.find("faces")) out_.faces = read_faces(*faces);
    }

    FaceSource read_faces(const Json& value) {
        in_.object(value, "'faces'", {"sheet"}, {"columns", "rows", "material", "area"});
        FaceSource faces{path(value, "sheet")};
        if (const Json* v = value.find("columns")) faces.columns = in_.whole(*v, 1, most_cells);
        if (const Json* v = value.find("rows")) faces.rows = in_.whole(*v, 1, most_cells);
        if (const Json* v = value.find("material")) faces.material = in_.text(*v);
        if (const Json* area = value.find("area")) {
            const std::span<const Json> sides = in_.list(area);
            for (int i = 0; i < 4 && sides.size() == 4; ++i) {
                faces.area[i] = in_.number(sides[i], 0, 1);
            }
            if (sides.size() != 4) in_.mismatch(*area, "4 numbers: left, top, right and bottom");
            if (faces.area.x == faces.area.z || faces.area.y == faces.area.w) {
                in_.refuse(*area, "'area' encloses nothing",
                           "give left, top, right and bottom, with (0, 0) at the top left");
            }
        }
        return faces;
    }

    void read_body(const Json& value) {
        if (!in_.object(value, "a body", {"file"}, {"name", "weight", "map", "variants"})) return;
        out_.bodies.push_back(read_wearable(value, out_.wardrobe.bodies.emplace_back()));
    }

    /// Without a list of slots, they are those of the parts, in the order of their first use.
    void read_slots(const Json& root) {
        std::vector<Slot>& slots = out_.wardrobe.slots;
        const std::span<const Json> listed = in_.list(root.find("slots"));
        for (const Json& slot : listed) slots.push_back(read_slot(slot));
        if (root.find("slots") == nullptr) {
            for (const Json& part : in_.list(root.find("parts"))) {
                const Json* slot = part.find("slot");
                if (slot == nullptr || index_of(slots, slot->text) != none) continue;
                slots.push_back({in_.text(*slot)});
                if (slots.size() > most_slots) break;
            }
        }
        if (slots.size() > most_slots) {
            in_.refuse(root, fmt::format("there are more slots than the limit of {}", most_slots),
                       "join parts that are always worn together");
        }
        slots_ = names_of(slots);
        for (std::size_t s = 0; s < listed.size(); ++s) {
            const Json* match = listed[s].find("match");
            if (match == nullptr) continue;
            const bool body = match->text == "body" &&
                              (index_of(slots, "body") == none || slots[s].name == "body");
            slots[s].match = body ? Slot::body : in_.one_of(*match, "slot", slots_);
        }
    }

    Slot read_slot(const Json& value) {
        if (value.kind == Json::Kind::text) return {in_.text(value)};
        if (!in_.object(value, "a slot", {"name"}, {"optional", "empty_weight", "match"}))
            return {};
        Slot slot{in_.text(*value.find("name"))};
        slot.optional = value.find("empty_weight") != nullptr;
        if (const Json* optional = value.find("optional")) slot.optional = in_.boolean(*optional);
        slot.empty_weight = weight(value, "empty_weight");
        return slot;
    }

    void read_part(const Json& value) {
        if (!in_.object(value, "a part", {"slot", "file"},
                        {"name", "fits", "fills", "weight", "map", "variants"})) {
            return;
        }
        Garment& garment = out_.wardrobe.garments.emplace_back();
        garment.slot = in_.one_of(*value.find("slot"), "slot", slots_);
        for (const Json& body : in_.list(value.find("fits"))) {
            garment.fits.push_back(in_.one_of(body, "body", bodies_));
        }
        for (const Json& slot : in_.list(value.find("fills"))) {
            garment.fills.push_back(in_.one_of(slot, "slot", slots_));
        }
        out_.garments.push_back(read_wearable(value, garment));
    }

    /// What bodies and parts have in common.
    template <class Item>
    PartSource read_wearable(const Json& value, Item& item) {
        PartSource source{path(value, "file")};
        const std::string file = source.file.string();
        const std::size_t glob = io::glob_start(file);
        const bool one_mesh = glob + 1 < file.size() && file.find_first_of("*?", glob) == file.npos;
        item.name = one_mesh ? file.substr(glob + 1)
                             : std::filesystem::path(file.substr(0, glob)).stem().string();
        if (const Json* name = value.find("name")) item.name = in_.text(*name);
        item.weight = weight(value, "weight");
        for (const Json& joint : in_.members(value.find("map"))) {
            source.map.push_back(fmt::format("{}={}", joint.key, in_.text(joint)));
        }
        for (const Json& variant : in_.list(value.find("variants"))) {
            if (!in_.object(variant, "a variant", {"name"}, {"weight", "materials"})) break;
            item.variants.push_back({in_.text(*variant.find("name")), weight(variant, "weight")});
            std::vector<MaterialChange>& changes = source.variants.emplace_back();
            for (const Json& change : in_.members(variant.find("materials"))) {
                changes.push_back(read_change(change));
            }
        }
        return source;
    }

    MaterialChange read_change(const Json& value) {
        in_.object(value, "a material", {},
                   {"base_color", "metallic", "roughness", "emissive", "base_color_map",
                    "normal_map", "rough_metal_map", "emissive_map"});
        MaterialChange change{value.key};
        if (const Json* v = value.find("base_color")) change.base_color = in_.color(*v, true);
        if (const Json* v = value.find("metallic")) change.metallic = in_.number(*v, 0, 1);
        if (const Json* v = value.find("roughness")) change.roughness = in_.number(*v, 0, 1);
        if (const Json* v = value.find("emissive")) {
            change.emissive = glm::vec3(in_.color(*v, false, largest));
        }
        change.base_color_map = path(value, "base_color_map");
        change.normal_map = path(value, "normal_map");
        change.rough_metal_map = path(value, "rough_metal_map");
        change.emissive_map = path(value, "emissive_map");
        return change;
    }

    void check_rules(const Json& root) {
        WardrobeItem item;
        const Result<void> sound = find_fault(out_.wardrobe, item);
        if (sound) return;
        const Json* list = root.find(item.kind == WardrobeItem::garment ? "parts"
                                     : item.kind == WardrobeItem::slot  ? "slots"
                                                                        : "bodies");
        if (list == nullptr) list = &root;
        const bool listed = list != &root && item.kind != WardrobeItem::whole;
        in_.refuse(listed ? list->items[item.index] : *list, sound.error().cause,
                   sound.error().remedy);
    }

    std::filesystem::path path(const Json& object, std::string_view key) {
        const Json* value = object.find(key);
        return value == nullptr ? std::filesystem::path() : in_.path(*value);
    }

    float weight(const Json& object, std::string_view key) {
        const Json* value = object.find(key);
        return value == nullptr ? 1.0F : in_.number(*value, 0, largest);
    }

    io::JsonReader in_;
    WardrobeFile out_;
    std::vector<std::string> bodies_;
    std::vector<std::string> slots_;
};

}  // namespace

Result<WardrobeFile> io::parse_wardrobe(std::span<const std::byte> bytes,
                                        const std::filesystem::path& folder) {
    try {
        const Result<Json> root = parse_located_json(bytes);
        POPULACE_TRY(root);
        return WardrobeReader(folder).read(*root);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to read it", "check that it is the right file");
    }
}

Result<WardrobeFile> read_wardrobe(const std::filesystem::path& path) {
    const Result<std::vector<std::byte>> bytes = io::read_file(path);
    POPULACE_TRY(bytes);
    return in_file(path.string(), io::parse_wardrobe(*bytes, path.parent_path()));
}

}  // namespace populace
