#include <cmath>

#include "core/fail.h"
#include "core/names.h"
#include "populace/crowd_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/model_files.h"
#include "project/bake_sources.h"
#include "project/outputs.h"
#include "project/sources.h"
#include "project/wardrobe_models.h"

namespace populace {
namespace {

Result<Model> freeze_on_gpu(const BakedCrowd& baked, std::uint32_t character,
                            const std::optional<Outfit>& outfit, const Moment& moment,
                            Executor& executor) {
    Result<Crowd> crowd = Crowd::create(baked, 1);
    POPULACE_TRY(crowd);
    const Result<MemberId> member = crowd->add(
        {.character = character, .playback = {moment.clip, moment.time, 0.0F, Ending::hold}});
    POPULACE_TRY(member);
    if (outfit) POPULACE_TRY(crowd->dress(*member, *outfit));
    Result<Renderer> renderer =
        Renderer::create(baked, {.width = 1, .height = 1, .samples = 1, .shadow_side = 0});
    POPULACE_TRY(renderer);
    return renderer->freeze(*crowd, *member, executor);
}

Result<std::uint32_t> pick_character(const BakedCrowd& baked, const PoseFileOptions& options) {
    if (!options.character.empty()) return baked.find_character(options.character);
    if (baked.characters.size() == 1 || options.outfit.given()) return 0;
    return fail(fmt::format("it has {} characters", baked.characters.size()),
                fmt::format("choose among {} with --character",
                            quoted_list(names_of(baked.characters), 8)));
}

Result<Outfit> pick_outfit(const BakedCrowd& baked, const Character& who, OutfitOptions options) {
    if (who.bodies.empty()) {
        return fail(fmt::format("{} has no outfits for --wear and --body to choose from", who.name),
                    "bake a wardrobe.json, or make one with `populace split`");
    }
    if (options.body.empty()) options.body = baked.wardrobe.bodies[who.bodies[0]].name;
    return project::outfit_from(baked.wardrobe, options);
}

Result<Model> pose_crowd(const BakedCrowd& baked, const PoseFileOptions& options,
                         Executor& executor) {
    Result<std::uint32_t> character = pick_character(baked, options);
    POPULACE_TRY(character);
    std::optional<Outfit> outfit;
    if (options.outfit.given()) {
        Result<Outfit> chosen = pick_outfit(baked, baked.characters[*character], options.outfit);
        POPULACE_TRY(chosen);
        character = baked.find_wearer(outfit.emplace(std::move(*chosen)));
        POPULACE_TRY(character);
    }
    const Result<std::uint32_t> clip = baked.characters[*character].find_clip(options.clip);
    POPULACE_TRY(clip);
    const Moment moment{*clip, options.time};
    if (options.gpu) return freeze_on_gpu(baked, *character, outfit, moment, executor);
    return outfit ? freeze(baked, *outfit, moment) : freeze(baked, *character, moment);
}

Result<Model> pose_model(const Model& model, const PoseFileOptions& options, Executor& executor,
                         Warnings& warnings) {
    if (!options.character.empty()) {
        POPULACE_TRY(find_name({}, "character", options.character, std::span(&model, 1)));
    }
    const Result<std::uint32_t> clip = find_name(model.name, "clip", options.clip, model.clips);
    POPULACE_TRY(clip);
    if (!options.gpu && !options.outfit.given()) return freeze(model, {*clip, options.time});
    const Result<BakedCrowd> baked =
        bake({&model, 1}, executor, warnings, {.clips = {options.clip}});
    POPULACE_TRY(baked);
    return pose_crowd(*baked, options, executor);
}

Result<Model> pose_any(const std::filesystem::path& input, const std::filesystem::path& output,
                       const PoseFileOptions& options, Executor& executor, Warnings& warnings) {
    if (is_wardrobe_file(input) || is_crowd_file(input)) {
        const Result<BakedCrowd> baked =
            is_wardrobe_file(input)
                ? project::bake_sources({&input, 1}, output, executor, warnings,
                                        {options.source, {.clips = {options.clip}}})
                : project::read_baked(input, warnings, options.source);
        POPULACE_TRY(baked);
        return pose_crowd(*baked, options, executor);
    }
    const Result<Model> model = project::read_source(input, executor, warnings, options.source);
    POPULACE_TRY(model);
    return pose_model(*model, options, executor, warnings);
}

}  // namespace

Result<Model> pose_file(const std::filesystem::path& input, const std::filesystem::path& output,
                        Executor& executor, Warnings& warnings, const PoseFileOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, options.source));
    if (!std::isfinite(options.time))
        return fail("the time is NaN or infinite", "give it in seconds");
    Stages stages(executor);
    stages.next("Posing", 0.8);
    Result<Model> posed =
        project::with_paths(pose_any(input, output, options, stages, warnings), {&input, 1});
    POPULACE_TRY(posed);
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_model(*posed, output));
    return posed;
}

}  // namespace populace
