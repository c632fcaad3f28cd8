#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "core/fail.h"
#include "core/maps.h"
#include "core/names.h"
#include "geometry/rebind.h"
#include "io/files.h"
#include "io/image_codec.h"
#include "io/wardrobe/wardrobe_format.h"
#include "io/write_linked.h"
#include "populace/dress_files.h"
#include "populace/internal/stages.h"
#include "project/file_names.h"
#include "project/output_folder.h"
#include "project/outputs.h"
#include "project/pieces.h"
#include "project/sources.h"

namespace populace {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;
using Plan = std::vector<io::PlannedFile>;

std::string_view without_extension(std::string_view name) {
    const std::string lower = lower_case(name);
    for (const std::string_view end : {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"}) {
        if (lower.ends_with(end)) return name.substr(0, name.size() - end.size());
    }
    return name;
}

/// Moves the images' content into `plan`, once for equal bytes, and returns each image's file name.
/// Another picture that is already in the folder, perhaps the source's own, keeps its name.
Result<std::vector<std::string>> plan_textures(std::vector<Image>& images, const fs::path& folder,
                                               Executor& executor, Plan& plan) {
    std::vector<Result<Bytes>> encoded(images.size());
    executor.for_each(images.size(), [&](std::size_t i, unsigned) {
        const io::ImageFormat format = io::sniff_image(images[i].encoded);
        const bool ready = format == io::ImageFormat::png || format == io::ImageFormat::jpeg;
        encoded[i] = ready ? std::move(images[i].encoded) : io::as_png(images[i]);
    });
    project::FileNames names;
    std::vector<std::string> files;
    const auto first = std::ssize(plan);
    for (std::size_t i = 0; i < images.size(); ++i) {
        POPULACE_TRY(encoded[i]);
        Bytes& bytes = *encoded[i];
        const auto same = std::find_if(plan.begin() + first, plan.end(),
                                       [&](const io::PlannedFile& f) { return f.bytes == bytes; });
        if (same != plan.end()) {
            files.push_back(same->path.filename().string());
            continue;
        }
        const char* extension = io::sniff_image(bytes) == io::ImageFormat::jpeg ? ".jpg" : ".png";
        std::string& file = files.emplace_back();
        do {
            file = names.take(without_extension(images[i].name), extension);
        } while (!io::free_or_same(folder / file, bytes));
        plan.push_back({folder / file, std::move(bytes)});
    }
    return files;
}

Result<Bytes> encode_part(const Model& model, std::uint32_t node,
                          std::span<const std::string> textures, const fs::path& path) {
    Model piece = project::piece_of(model, node);
    std::vector<std::string> links;
    std::map<std::string_view, std::uint32_t> places;
    for (Material& material : piece.materials) {
        for (const MapSlot& slot : map_slots) {
            std::optional<Texture>& map = material.*slot.map;
            if (!map) continue;
            const auto [place, fresh] = places.try_emplace(textures[map->image], links.size());
            if (fresh) {
                links.push_back("../textures/" + textures[map->image]);
                // One texel stands in for the picture, which is only linked.
                piece.images.push_back({model.images[map->image].name, 1, 1, {glm::u8vec4(0)}});
            }
            map->image = place->second;
        }
    }
    return io::encode_model(piece, path, links);
}

/// Every file to write, the wardrobe last.
Result<Plan> plan_split(Model& model, const fs::path& directory, Executor& executor) {
    const std::vector<std::uint32_t> parts = project::part_nodes(model);
    WardrobeFile file{project::wardrobe_of(model, parts), directory / "skeleton.glb"};
    POPULACE_TRY(validate(file.wardrobe));
    file.bodies.push_back({file.skeleton});
    project::FileNames names;
    for (const Garment& garment : file.wardrobe.garments) {
        file.garments.push_back({directory / "parts" / names.take(garment.name, ".gltf")});
    }

    Plan plan;
    const auto textures = plan_textures(model.images, directory / "textures", executor, plan);
    POPULACE_TRY(textures);
    const auto path_of = [&](std::size_t i) {
        return i == 0 ? file.skeleton : file.garments[i - 1].file;
    };
    std::vector<Result<Bytes>> models(1 + parts.size());
    executor.for_each(models.size(), [&](std::size_t i, unsigned) {
        models[i] = i == 0 ? io::encode_model(skeleton_of(model), path_of(i))
                           : encode_part(model, parts[i - 1], *textures, path_of(i));
    });
    for (std::size_t i = 0; i < models.size(); ++i) {
        POPULACE_TRY(models[i]);
        plan.push_back({path_of(i), std::move(*models[i])});
    }
    Result<Plan> last = io::encode_wardrobe(file, directory / "wardrobe.json");
    POPULACE_TRY(last);
    std::move(last->begin(), last->end(), std::back_inserter(plan));
    return plan;
}

/// Plans a copy of a wardrobe that is about to be replaced, and may have been edited.
void keep_old_wardrobe(Plan& plan, Warnings& warnings) {
    const fs::path path = plan.back().path;
    Result<Bytes> old = io::read_file(path);
    if (!old || *old == plan.back().bytes) return;
    fs::path copy;
    for (int n = 1; copy.empty() || !io::free_or_same(copy, *old); ++n)
        copy = path.parent_path() / fmt::format("wardrobe.old{}.json", n);
    warnings.push_back(fmt::format("{}: the one that was there is kept as {}", path.string(),
                                   copy.filename().string()));
    std::vector<std::string> changed;
    for (const io::PlannedFile& file : std::span(plan).first(plan.size() - 1)) {
        if (file.path.extension() != ".json" && !io::free_or_same(file.path, file.bytes))
            changed.push_back(file.path.lexically_relative(path.parent_path()).string());
    }
    if (!changed.empty()) {
        warnings.back() += fmt::format(". It may no longer fit, since this split replaced {}",
                                       quoted_list(changed));
    }
    plan.insert(plan.begin(), {copy, std::move(*old)});
}

void warn_of_leftovers(const fs::path& directory, const Plan& plan, Warnings& warnings) {
    std::set<fs::path> written;
    for (const io::PlannedFile& file : plan) written.insert(file.path);
    std::vector<std::string> others;
    for (const char* folder : {"parts", "textures"}) {
        for (const std::string& name : io::names_in(directory / folder)) {
            if (name.starts_with('.') || written.contains(directory / folder / name)) continue;
            others.push_back(fmt::format("{}/{}", folder, name));
        }
    }
    if (others.empty()) return;
    warnings.push_back(
        fmt::format("{}: files that the new wardrobe does not use were left alone: {}",
                    directory.string(), quoted_list(others)));
}

}  // namespace

Result<WardrobeFile> split_file(const fs::path& character, const fs::path& directory,
                                Executor& executor, Warnings& warnings,
                                const SourceOptions& options) {
    const std::span<const fs::path> inputs(&character, 1);
    Stages stages(executor);
    Result<Model> model =
        project::read_source(character, stages.next("Reading", 0.4), warnings, options);
    POPULACE_TRY(model);
    stages.next("Splitting", 0.8);
    Result<Plan> plan = project::with_paths(plan_split(*model, directory, executor), inputs);
    POPULACE_TRY(plan);
    POPULACE_TRY(io::parse_wardrobe(plan->back().bytes, directory));
    for (const io::PlannedFile& file : *plan) {
        // A texture replaces only its own bytes, so it harms no source.
        if (file.path.extension() == ".png" || file.path.extension() == ".jpg") continue;
        POPULACE_TRY(project::check_output(file.path, {".glb", ".gltf", ".json"}, inputs, options));
    }
    stages.next("Writing", 1.0);
    Warnings kept;
    keep_old_wardrobe(*plan, kept);
    for (const io::PlannedFile& file : *plan)
        POPULACE_TRY(project::check_inside(directory, file.path));
    POPULACE_TRY(io::write_files(*plan));
    warnings.insert(warnings.end(), kept.begin(), kept.end());
    warn_of_leftovers(directory, *plan, warnings);
    return io::parse_wardrobe(plan->back().bytes, directory);
}

}  // namespace populace
