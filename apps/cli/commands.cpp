#include "commands.h"

#include <algorithm>

#include <fmt/format.h>

#include "foliage.h"
#include "populace/field_io.h"
#include "populace/image_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "text.h"
#include "world.h"

namespace populace::cli {
namespace {

Json lods_json(const Character& character) {
    Json lods = Json::array();
    for (std::size_t lod = 0; lod < character.lods.size(); ++lod) {
        std::size_t triangles = 0;
        for (const Part& part : character.parts) {
            for (const Surface& surface : part.surfaces) triangles += surface.lods[lod].count / 3;
        }
        lods.push_back(
            {{"error_mm", decimal(1000.0F * character.lods[lod])}, {"triangles", triangles}});
    }
    return lods;
}

/// The ground speed of each clip that has one.
Json walks_json(const Character& character) {
    Json walks = Json::array();
    for (const BakedClip& clip : character.clips) {
        if (clip.travel != glm::vec2(0.0F))
            walks.push_back({{"clip", clip.name},
                             {"speed", decimal(glm::length(clip.travel) / clip.duration)}});
    }
    return walks;
}

Outcome bake_outcome(const BakedCrowd& crowd, const std::string& output) {
    Outcome outcome;
    Json characters = Json::array();
    float error = 0.0F;
    std::string encoding = encoding_name(crowd.characters[0].encoding);
    for (const Character& c : crowd.characters) {
        error = std::max(error, c.error);
        if (encoding != encoding_name(c.encoding)) encoding = "mixed";
        const std::uint32_t joints = crowd.joint_count(c);
        characters.push_back({{"name", c.name},
                              {"encoding", encoding_name(c.encoding)},
                              {"error_mm", decimal(1000.0F * c.error)},
                              {"tolerance_mm", decimal(1000.0F * c.tolerance)},
                              {"clip_count", c.clips.size()},
                              {"part_count", c.parts.size()},
                              {"joint_count", joints},
                              {"unused_joints", c.unused_joints},
                              {"influences", c.influences},
                              {"lods", lods_json(c)},
                              {"walks", walks_json(c)}});
        const std::size_t unused = c.unused_joints.size();
        outcome.summary += fmt::format(
            "{}: {} encoding, {}, {}{}; error {:.3g} mm of {:.4g} mm allowed\n", c.name,
            encoding_name(c.encoding), counted(c.clips.size(), "clip"), counted(joints, "joint"),
            unused > 0 ? fmt::format(" ({} more move nothing)", unused) : "", 1000.0F * c.error,
            1000.0F * c.tolerance);
    }
    std::error_code unknown;
    const std::size_t file_bytes = std::filesystem::file_size(output, unknown);
    const std::size_t animation_bytes = 4 * crowd.animation.size();
    outcome.json = {{"output", output},
                    {"error_mm", decimal(1000.0F * error)},
                    {"encoding", encoding},
                    {"animation_bytes", animation_bytes},
                    {"file_bytes", file_bytes},
                    {"vertices", crowd.mesh.positions.size()},
                    {"material_count", crowd.materials.size()},
                    {"characters", characters}};
    outcome.summary += fmt::format("wrote {}: {}, of which animation is {}; {}, {}\n", output,
                                   size_text(file_bytes), size_text(animation_bytes),
                                   counted(crowd.mesh.positions.size(), "vertex", "vertices"),
                                   counted(crowd.materials.size(), "material"));
    return outcome;
}

Outcome model_outcome(const Model& model, const std::string& output) {
    std::size_t triangles = 0;
    for (const Mesh& mesh : model.meshes) triangles += mesh.indices.size() / 3;
    const std::string clips = model.clips.empty() ? "" : ", " + counted(model.clips.size(), "clip");
    return {{{"output", output}, {"triangles", triangles}, {"clip_count", model.clips.size()}},
            fmt::format("wrote {}: {}{}\n", output, counted(triangles, "triangle"), clips)};
}

Outcome dress_outcome(const DressFilesReport& report, const std::string& output) {
    const Model& model = report.model;
    Outcome outcome = model_outcome(model, output);
    outcome.json["draw_calls"] = model.meshes.size();
    outcome.json["material_count"] = model.materials.size();
    outcome.summary.insert(outcome.summary.size() - 1,
                           ", " + counted(model.meshes.size(), "draw call"));
    outcome.json["hidden_triangles"] = report.hidden_triangles;
    if (!report.body.empty()) {
        outcome.summary.insert(0,
                               fmt::format("{}: {} hidden\n", report.body,
                                           counted(report.hidden_triangles, "covered triangle")));
    }
    return outcome;
}

Outcome split_outcome(const WardrobeFile& file, const std::string& output) {
    Json parts = Json::array();
    for (std::size_t g = 0; g < file.garments.size(); ++g) {
        const Garment& garment = file.wardrobe.garments[g];
        parts.push_back({{"name", garment.name},
                         {"slot", file.wardrobe.slots[garment.slot].name},
                         {"file", file.garments[g].file.string()}});
    }
    return {{{"output", output}, {"parts", parts}},
            fmt::format("wrote {}: skeleton.glb, {} and wardrobe.json\n", output,
                        counted(parts.size(), "part"))};
}

std::string subjects_of(const RenderFileReport& report) {
    std::string characters = counted(report.members, "character");
    if (!report.field) return characters;
    return (report.members > 0 ? characters + ", " : "") + counted(report.frame.plants, "plant") +
           " in view";
}

void add_passes(const FrameReport& frame, Outcome& outcome) {
    for (const PassReport& pass : frame.passes) {
        outcome.json["passes"][pass.name] = {{"draw_calls", pass.draw_calls},
                                             {"triangles", pass.triangles},
                                             {"ms", pass.milliseconds}};
        if (pass.draw_calls == 0 && &pass != frame.passes.data()) continue;
        outcome.summary += fmt::format("  {:<8}{:>14}{:>22}{:>10.1f} ms\n", pass.name,
                                       counted(pass.draw_calls, "draw"),
                                       counted(pass.triangles, "triangle"), pass.milliseconds);
    }
}

Outcome render_outcome(const RenderFileReport& report, const std::string& output) {
    const FrameReport& frame = report.frame;
    Outcome outcome{
        {{"output", output},
         {"members", report.members},
         {"frames", report.frames},
         {"draw_calls", frame.draw_calls},
         {"triangles", frame.triangles},
         {"frame_ms", frame.milliseconds},
         {"device", report.device}},
        fmt::format("wrote {}: {}, {}, {} with the ground; {:.1f} ms a frame on {}\n", output,
                    subjects_of(report), counted(frame.triangles, "triangle"),
                    counted(frame.draw_calls, "draw call"), frame.milliseconds, report.device)};
    add_passes(frame, outcome);
    if (const auto& field = report.field) {
        Json& json = outcome.json;
        const glm::dvec3& eye = field->eye;
        const glm::dvec3& at = field->look_at;
        json["plants"] = field->plants;
        json["plants_drawn"] = frame.plants;
        json["eye"] = {eye.x, eye.y, eye.z};
        json["look_at"] = {at.x, at.y, at.z};
        outcome.summary +=
            fmt::format("seen with --eye={:.2f},{:.2f},{:.2f} --look-at={:.2f},{:.2f},{:.2f}\n",
                        eye.x, eye.y, eye.z, at.x, at.y, at.z);
    }
    return outcome;
}

void set_quality(const RenderArguments& arguments, RendererOptions& renderer) {
    renderer.foliage = arguments.no_foliage ? FoliageQuality::off : arguments.quality;
    if (arguments.quality == FoliageQuality::high) return;
    const bool low = arguments.quality == FoliageQuality::low;
    if (is_field_file(arguments.file)) {
        renderer.shadow_side = 0;
    } else {
        renderer.shadow_side = low ? 1024 : 2048;
        if (low) renderer.samples = 1;
    }
}

}  // namespace

void warn_of_idle_source(const SourceOptions& source, const std::string& file,
                         const Context& context) {
    if (!source.animations.empty() || !source.map.empty() || !source.read.exclude.empty() ||
        !source.read.textures.empty() || source.read.heightmap != HeightmapOptions{})
        context.warnings.push_back(
            file + ": it is not a model, so the flags for reading one have no effect");
}

Result<Outcome> run(const BakeArguments& arguments, const Context& context) {
    BakeFilesOptions options = arguments.options;
    if (!arguments.face_sheet.empty()) {
        Result<Image> sheet = read_image(arguments.face_sheet);
        if (!sheet) return tl::unexpected<Error>(sheet.error());
        options.bake.faces.emplace(arguments.faces).sheet = std::move(*sheet);
    }
    return bake_files(arguments.characters, arguments.output, context.executor, context.warnings,
                      options)
        .map([&](const BakedCrowd& crowd) { return bake_outcome(crowd, arguments.output); });
}

Result<Outcome> run(const PoseArguments& arguments, const Context& context) {
    return pose_file(arguments.file, arguments.output, context.executor, context.warnings,
                     arguments.options)
        .map([&](const Model& model) { return model_outcome(model, arguments.output); });
}

Result<Outcome> run(const ExportArguments& arguments, const Context& context) {
    if (arguments.format) return run_export_folder(arguments, *arguments.format, context);
    if (const ExportFolderOptions& idle = arguments.folder;
        !idle.character.empty() || !idle.clips.empty() || idle.outfit.given() || idle.tolerance ||
        idle.count > 0 || idle.frames_per_second > 0.0F || idle.image != VatImage::exr)
        context.warnings.emplace_back("the flags for characters apply only to openvat and godot");
    if (is_world_file(arguments.file)) return run_export_world(arguments, context);
    if (!arguments.world.build.empty() || !arguments.world.map.empty())
        context.warnings.emplace_back("--build and --world-map apply only to a world");
    if (is_field_file(arguments.file)) return run_export_field(arguments, context);
    if (!arguments.hide.empty()) context.warnings.emplace_back("--hide applies only to a field");
    return export_model(arguments.file, arguments.output, context.executor, context.warnings,
                        arguments.source)
        .map([&](const Model& model) { return model_outcome(model, arguments.output); });
}

Result<Outcome> run(const SplitArguments& arguments, const Context& context) {
    return split_file(arguments.file, arguments.output, context.executor, context.warnings,
                      arguments.source)
        .map([&](const WardrobeFile& file) { return split_outcome(file, arguments.output); });
}

Result<Outcome> run(const DressArguments& arguments, const Context& context) {
    // One --wear may be followed by several choices, which the parser takes for files.
    std::vector<std::filesystem::path> inputs = arguments.inputs;
    DressFilesOptions options = arguments.options;
    std::erase_if(inputs, [&](const std::filesystem::path& word) {
        std::error_code absent;
        const bool choice = !options.outfit.wear.empty() &&
                            word.string().find('=') != std::string::npos &&
                            !std::filesystem::exists(word, absent);
        if (choice) options.outfit.wear.push_back(word.string());
        return choice;
    });
    return dress_files(inputs, arguments.output, context.executor, context.warnings, options)
        .map([&](const DressFilesReport& report) {
            return dress_outcome(report, arguments.output);
        });
}

Result<Outcome> run(const RenderArguments& arguments, const Context& context) {
    RenderFileOptions options = arguments.options;
    set_quality(arguments, options.renderer);
    options.renderer.time_passes = true;
    if (is_world_file(arguments.file)) warn_of_idle_source(options.source, arguments.file, context);
    return render_file(arguments.file, arguments.output, context.executor, context.warnings,
                       options)
        .map([&](const RenderFileReport& report) {
            return render_outcome(report, arguments.output);
        });
}

}  // namespace populace::cli
