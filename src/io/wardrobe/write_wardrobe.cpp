#include <utility>

#include "core/fail.h"
#include "core/names.h"
#include "io/json_writer.h"
#include "io/paths.h"
#include "io/wardrobe/wardrobe_format.h"

// Whatever has its default value is left out.
namespace populace {
namespace {

namespace fs = std::filesystem;
using io::bytes_of;
using io::JsonText;

constexpr std::string_view schema_name = "wardrobe.schema.json";
constexpr std::string_view schema =
#include "wardrobe_schema.inc"
    ;

template <class Item>
Result<void> check_sources(const std::vector<Item>& items, const std::vector<PartSource>& sources,
                           std::string_view kind) {
    if (items.size() != sources.size()) {
        return fail(fmt::format("there are {} {}, but {} sources for them", items.size(), kind,
                                sources.size()),
                    "give each one source");
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        const PartSource& source = sources[i];
        if (source.variants.size() > items[i].variants.size()) {
            return fail(fmt::format("'{}' has {} variants, but materials for {}", items[i].name,
                                    items[i].variants.size(), source.variants.size()),
                        "name each variant in the wardrobe");
        }
        for (const std::string& entry : source.map) {
            if (entry.find('=') != std::string::npos) continue;
            return fail(fmt::format("the map of '{}' has '{}'", items[i].name, entry),
                        "write PART_JOINT=SKELETON_JOINT");
        }
    }
    return {};
}

class WardrobeWriter {
public:
    WardrobeWriter(const WardrobeFile& file, fs::path folder)
        : file_(file), wardrobe_(file.wardrobe), folder_(std::move(folder)) {}

    [[nodiscard]] JsonText root() const {
        JsonText out = JsonText::object();
        out.add("$schema", JsonText::text(schema_name));
        out.add("version", JsonText::number(io::wardrobe_version));
        add_path("skeleton", file_.skeleton, out);
        JsonText animations = JsonText::list();
        for (const fs::path& file : file_.animations) animations.add(path(file));
        out.add_unless_empty("animations", std::move(animations));
        if (file_.hide_covered) out.add("hide_covered", JsonText::boolean(true));
        if (file_.faces) out.add("faces", faces(*file_.faces));
        JsonText bodies = JsonText::list();
        for (std::size_t b = 0; b < file_.bodies.size(); ++b) bodies.add(body(b));
        out.add("bodies", std::move(bodies));
        JsonText slots = JsonText::list();
        for (const Slot& each : wardrobe_.slots) slots.add(slot(each));
        out.add_unless_empty("slots", std::move(slots));
        JsonText parts = JsonText::list();
        for (std::size_t g = 0; g < file_.garments.size(); ++g) parts.add(part(g));
        out.add_unless_empty("parts", std::move(parts));
        return out;
    }

private:
    [[nodiscard]] JsonText path(const fs::path& file) const {
        return JsonText::text(io::path_text(file, folder_));
    }

    void add_path(std::string_view key, const fs::path& file, JsonText& out) const {
        if (!file.empty()) out.add(key, path(file));
    }

    static JsonText named(const std::string& name) {
        JsonText out = JsonText::object();
        out.add("name", JsonText::text(name));
        return out;
    }

    template <class Items>
    static JsonText names(const Items& items, std::span<const std::uint32_t> indices) {
        JsonText out = JsonText::list();
        for (const std::uint32_t index : indices) out.add(JsonText::text(items[index].name));
        return out;
    }

    template <int Size>
    static JsonText numbers(const glm::vec<Size, float>& values) {
        JsonText out = JsonText::list();
        for (int i = 0; i < Size; ++i) out.add(JsonText::number(values[i]));
        return out;
    }

    [[nodiscard]] JsonText faces(const FaceSource& source) const {
        JsonText out = JsonText::object();
        add_path("sheet", source.sheet, out);
        out.add("columns", JsonText::number(static_cast<float>(source.columns)));
        out.add("rows", JsonText::number(static_cast<float>(source.rows)));
        out.add("material", JsonText::text(source.material));
        out.add("area", numbers(source.area));
        return out;
    }

    [[nodiscard]] JsonText slot(const Slot& source) const {
        if (!source.optional && source.empty_weight == 1 && source.match == none) {
            return JsonText::text(source.name);
        }
        JsonText out = named(source.name);
        if (source.optional || source.empty_weight != 1)
            out.add("optional", JsonText::boolean(source.optional));
        if (source.empty_weight != 1)
            out.add("empty_weight", JsonText::number(source.empty_weight));
        if (source.match != none)
            out.add("match", JsonText::text(source.match == Slot::body
                                                ? "body"
                                                : wardrobe_.slots[source.match].name));
        return out;
    }

    [[nodiscard]] JsonText body(std::size_t index) const {
        JsonText out = named(wardrobe_.bodies[index].name);
        add_path("file", file_.bodies[index].file, out);
        add_wearable(wardrobe_.bodies[index], file_.bodies[index], out);
        return out;
    }

    [[nodiscard]] JsonText part(std::size_t index) const {
        const Garment& garment = wardrobe_.garments[index];
        JsonText out = named(garment.name);
        out.add("slot", JsonText::text(wardrobe_.slots[garment.slot].name));
        add_path("file", file_.garments[index].file, out);
        out.add_unless_empty("fits", names(wardrobe_.bodies, garment.fits));
        out.add_unless_empty("fills", names(wardrobe_.slots, garment.fills));
        add_wearable(garment, file_.garments[index], out);
        return out;
    }

    template <class Item>
    void add_wearable(const Item& item, const PartSource& source, JsonText& out) const {
        if (item.weight != 1) out.add("weight", JsonText::number(item.weight));
        JsonText map = JsonText::object();
        for (const std::string_view entry : source.map) {
            const std::size_t equals = entry.find('=');
            map.add(entry.substr(0, equals), JsonText::text(entry.substr(equals + 1)));
        }
        out.add_unless_empty("map", std::move(map));
        JsonText variants = JsonText::list();
        for (std::size_t v = 0; v < item.variants.size(); ++v) {
            JsonText variant = named(item.variants[v].name);
            const float weight = item.variants[v].weight;
            if (weight != 1) variant.add("weight", JsonText::number(weight));
            if (v < source.variants.size()) {
                variant.add_unless_empty("materials", materials(source.variants[v]));
            }
            variants.add(std::move(variant));
        }
        out.add_unless_empty("variants", std::move(variants));
    }

    [[nodiscard]] JsonText materials(std::span<const MaterialChange> changes) const {
        JsonText all = JsonText::object();
        for (const MaterialChange& change : changes) {
            JsonText out = JsonText::object();
            if (const auto& color = change.base_color) {
                out.add("base_color", color->a == 1 ? numbers(glm::vec3(*color)) : numbers(*color));
            }
            if (change.metallic) out.add("metallic", JsonText::number(*change.metallic));
            if (change.roughness) out.add("roughness", JsonText::number(*change.roughness));
            if (change.emissive) out.add("emissive", numbers(*change.emissive));
            add_path("base_color_map", change.base_color_map, out);
            add_path("normal_map", change.normal_map, out);
            add_path("rough_metal_map", change.rough_metal_map, out);
            add_path("emissive_map", change.emissive_map, out);
            all.add(change.material, std::move(out));
        }
        return all;
    }

    const WardrobeFile& file_;
    const Wardrobe& wardrobe_;
    fs::path folder_;
};

Result<std::vector<io::PlannedFile>> encode(const WardrobeFile& file, const fs::path& path) {
    if (lower_case(path.filename().string()) == schema_name) {
        return fail("that name is kept for the schema", "choose another, such as wardrobe.json");
    }
    POPULACE_TRY(validate(file.wardrobe));
    POPULACE_TRY(check_sources(file.wardrobe.bodies, file.bodies, "bodies"));
    POPULACE_TRY(check_sources(file.wardrobe.garments, file.garments, "garments"));
    const fs::path folder = path.parent_path();
    std::vector<std::byte> bytes = bytes_of(WardrobeWriter(file, folder).root().str());
    if (const Result<WardrobeFile> again = io::parse_wardrobe(bytes, folder); !again) {
        return fail("it was not written, since it would be refused at " + again.error().cause,
                    again.error().remedy);
    }
    return std::vector<io::PlannedFile>{{folder / schema_name, bytes_of(schema)},
                                        {path, std::move(bytes)}};
}

}  // namespace

Result<std::vector<io::PlannedFile>> io::encode_wardrobe(const WardrobeFile& file,
                                                         const fs::path& path) {
    return in_file(path.string(), encode(file, path));
}

Result<void> write_wardrobe(const WardrobeFile& file, const fs::path& path) {
    const Result<std::vector<io::PlannedFile>> files = io::encode_wardrobe(file, path);
    POPULACE_TRY(files);
    return io::write_files(*files);
}

}  // namespace populace
