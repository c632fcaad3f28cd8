#include "populace/dress_files.h"

#include "core/fail.h"
#include "core/names.h"
#include "dress/bake/together.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "project/outputs.h"
#include "project/sources.h"
#include "project/wardrobe_models.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

/// What is to be put together.
struct Fitting {
    const Model* base = nullptr;      ///< Has the skeleton and clips.
    std::vector<dress::Loose> parts;  ///< The body first, with or without meshes.
    bool hide_covered = false;
};

std::size_t triangles_in(const Model& model) {
    std::size_t count = 0;
    for (const Mesh& mesh : model.meshes) count += mesh.indices.size() / 3;
    return count;
}

Result<DressFilesReport> put_together(Fitting fitting, Stages& stages, Warnings& warnings,
                                      const DressFilesOptions& options) {
    stages.next("Dressing", 0.7);
    std::vector<const Model*> models;
    for (dress::Loose& part : fitting.parts) {
        models.push_back(part.model);
        if (part.model == fitting.base) continue;
        part.map.insert(part.map.end(), options.source.map.begin(), options.source.map.end());
    }
    const Result<Model> skeleton = project::skeleton_for(*fitting.base, models, warnings);
    POPULACE_TRY(skeleton);

    const bool bodiless = fitting.parts[0].model->meshes.empty();
    if (bodiless && fitting.hide_covered)
        warnings.push_back(project::no_skin_warning(*fitting.parts[0].model));
    const bool atlas = options.atlas && options.mode == DressMode::merged;
    if (!atlas && options.max_texture_side != DressFilesOptions().max_texture_side)
        warnings.emplace_back("without an atlas, --max-texture-side has no effect");
    if (bodiless && fitting.parts.size() > 1) fitting.parts.erase(fitting.parts.begin());
    const auto parts = dress::prepare_loose(*skeleton, fitting.parts, stages, warnings,
                                            {.atlas = atlas,
                                             .hide_covered = fitting.hide_covered && !bodiless,
                                             .max_texture_side = options.max_texture_side});
    POPULACE_TRY(parts);
    Result<Avatar> avatar = Avatar::create(*skeleton, options.mode);
    POPULACE_TRY(avatar);
    POPULACE_TRY(avatar->set_body(parts->front()));
    for (std::uint32_t p = 1; p < parts->size(); ++p)
        POPULACE_TRY(avatar->wear(p - 1, (*parts)[p]));
    DressFilesReport report{avatar->to_model()};
    if (fitting.hide_covered && !bodiless) report.body = fitting.parts[0].model->name;
    for (const dress::Loose& part : fitting.parts)
        report.hidden_triangles += triangles_in(*part.model);
    report.hidden_triangles -= triangles_in(report.model);
    return report;
}

Result<DressFilesReport> dress_models(std::span<const fs::path> inputs, Stages& stages,
                                      Warnings& warnings, const DressFilesOptions& options) {
    if (options.outfit.given()) {
        return in_file<DressFilesReport>(
            inputs[0].string(),
            fail("--wear and --body choose from a wardrobe, and this is a model",
                 "give a wardrobe.json, or list the parts' files after the base"));
    }
    const auto models = project::read_models(inputs, 1, stages, warnings, options.source);
    POPULACE_TRY(models);
    Fitting fitting{&models->front(), {}, options.hide_covered};
    for (const Model& model : *models) fitting.parts.push_back({&model});
    if (models->size() > 1 && fitting.base->meshes.empty())
        fitting.parts.erase(fitting.parts.begin());
    return project::with_paths(put_together(std::move(fitting), stages, warnings, options), inputs);
}

Result<DressFilesReport> dress_wardrobe(const fs::path& path, const fs::path& output,
                                        Stages& stages, Warnings& warnings,
                                        const DressFilesOptions& options) {
    const Result<WardrobeFile> file = read_wardrobe(path);
    POPULACE_TRY(file);
    const std::vector<fs::path> files = project::files_of(*file);
    POPULACE_TRY(project::check_not_a_source(output, files));
    const Result<Outfit> outfit = project::outfit_from(file->wardrobe, options.outfit);
    POPULACE_TRY(outfit);
    auto opened = project::open_wardrobe(*file, &*outfit, stages, warnings, options.source);
    POPULACE_TRY(opened);

    if (file->faces)
        warnings.push_back(fmt::format("{}: its faces show only in a baked crowd", path.string()));
    Fitting fitting{
        &opened->rig_of(outfit->body.index), {}, options.hide_covered || file->hide_covered};
    const auto add = [&](Model& model, const PartSource& source, const Choice& choice) {
        fitting.parts.push_back({&model, source.map});
        if (source.variants.empty() || model.meshes.empty()) return Result<void>();
        return project::with_paths(
            project::apply_variant(model, source.variants[choice.variant], warnings), files);
    };
    const Choice& body = outfit->body;
    POPULACE_TRY(add(opened->bodies[body.index], file->bodies[body.index], body));
    for (const Choice& choice : outfit->slots) {
        if (choice.index == none) continue;
        Model& garment = opened->garments[choice.index];
        if (garment.meshes.empty() && !options.source.read.exclude.empty()) continue;
        POPULACE_TRY(add(garment, file->garments[choice.index], choice));
    }
    return project::with_paths(put_together(std::move(fitting), stages, warnings, options), files);
}

}  // namespace

Result<DressFilesReport> dress_files(std::span<const fs::path> inputs, const fs::path& output,
                                     Executor& executor, Warnings& warnings,
                                     const DressFilesOptions& options) {
    if (inputs.empty()) return fail("there is nothing to dress", "give a base model or a wardrobe");
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, inputs, options.source));
    const bool wardrobe = inputs.size() == 1 && is_wardrobe_file(inputs[0]);
    Stages stages(executor);
    stages.next("Reading", 0.25);
    Result<DressFilesReport> dressed = in_file(
        inputs[0].string(), wardrobe ? dress_wardrobe(inputs[0], output, stages, warnings, options)
                                     : dress_models(inputs, stages, warnings, options));
    POPULACE_TRY(dressed);
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_model(dressed->model, output));
    return dressed;
}

}  // namespace populace
