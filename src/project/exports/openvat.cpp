#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/names.h"
#include "crowd/wearing.h"
#include "geometry/mesh_edit.h"
#include "io/engines/godot_import.h"
#include "io/engines/openvat_info.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/world_files.h"
#include "project/exports/frame_rates.h"
#include "project/exports/troupe.h"
#include "project/exports/vat_figure.h"
#include "project/exports/vat_texture.h"
#include "project/file_names.h"
#include "project/wardrobe_models.h"
#include "world/habits.h"

namespace populace::project {
namespace {

/// Turns one character in one outfit into a mesh, a texture and their JSON.
class VatMaker {
public:
    VatMaker(const BakedCrowd& crowd, const Character& who, VatFigure figure, ExportJob& job)
        : who_(who),
          job_(job),
          model_(std::move(figure.model)),
          performer_(crowd, who, std::move(figure.vertices), job.executor),
          rest_(performer_.size()) {
        performer_.pose({0, 0.0F}, 0, rest_);
    }

    /// The names of its files start with `stem`.
    Result<void> make(const std::string& stem) {
        const Result<std::vector<Sampling>> samplings = choose_samplings();
        POPULACE_TRY(samplings);
        const VatTexture texture(performer_, *samplings, rest_, job_.options);
        POPULACE_TRY(judge(texture, *samplings));
        POPULACE_TRY(add_mesh(texture, stem + ".glb"));
        const bool exr = job_.options.image == VatImage::exr;
        auto image = (exr ? io::encode_exr : io::encode_deep_png)(texture.image(), job_.executor);
        POPULACE_TRY(image);
        const std::string name = stem + (exr ? "_vat.exr" : "_vat.png");
        job_.add(name, std::move(*image));
        job_.add(name + ".import", io::godot::data_import);
        job_.add(stem + "-remap_info.json", io::openvat_info(texture.range(), list(*samplings)));
        job_.report.animation_bytes += 8 * texture.image().texels.size();
        return add_loose_maps(model_, stem, job_);
    }

private:
    [[nodiscard]] float tolerance() const {
        return job_.options.tolerance.value_or(who_.tolerance);
    }

    Result<std::vector<Sampling>> choose_samplings() {
        const ExportFolderOptions& options = job_.options;
        const std::size_t room = vat_room(rest_.size(), options);
        if (options.frames_per_second > 0.0F)
            return sample_at(performer_.clips(), options.frames_per_second, room);
        Result<std::vector<Sampling>> samplings = sample_plainly(performer_.clips(), room);
        POPULACE_TRY(samplings);
        const Box range = vat_range(performer_, *samplings, rest_);
        const float spare = error_to_spare(who_, options, vat_rounding(range, options.image));
        refine_rates(performer_, *samplings, 0.95F * spare, room);
        return samplings;
    }

    /// Measures the texture as a shader would play it.
    Result<void> judge(const VatTexture& texture, std::span<const Sampling> samplings) {
        const std::vector<float> errors = performer_.measure(
            samplings, [&](std::size_t s, std::uint32_t frame, std::span<PosedVertex> out) {
                texture.decode(frames_in(samplings.first(s)) + frame, out);
            });
        const auto worst = std::ranges::max_element(errors);
        const Sampling& sampling = samplings[worst - errors.begin()];
        const std::string& clip = who_.clips[sampling.clip].name;
        if (!std::isfinite(*worst)) {
            return fail(fmt::format("clip '{}' of {} is not finite", clip, who_.name),
                        "the file is damaged, so bake it again");
        }
        report_error(who_, *worst, "OpenVAT",
                     fmt::format(", in '{}' at {:.4g} frames a second; {}", clip, sampling.rate,
                                 remedy(texture, samplings, *worst)),
                     job_);
        return {};
    }

    [[nodiscard]] const char* remedy(const VatTexture& texture, std::span<const Sampling> samplings,
                                     float added) const {
        const ExportFolderOptions& options = job_.options;
        const float rounding = vat_rounding(texture.range(), options.image);
        if (added > rounding + error_to_spare(who_, options, rounding)) {
            if (options.frames_per_second > 0.0F) return "raise --fps, or leave it out";
            return 2 * frames_in(samplings) > vat_room(rest_.size(), options)
                       ? "the texture is full, so choose fewer --clips or raise --max-animation-mib"
                       : "it moves too suddenly for even frames to follow";
        }
        return options.image == VatImage::exr && rounding > tolerance() / 4
                   ? "EXR's half floats are coarse, and --image png is finer"
                   : "the bake took most of that, so bake with a smaller --tolerance";
    }

    std::vector<io::VatClip> list(std::span<const Sampling> samplings) {
        std::vector<io::VatClip> clips;
        std::vector<PosedVertex> first(rest_.size());
        std::vector<PosedVertex> last(rest_.size());
        for (const Sampling& sampling : samplings) {
            const BakedClip& clip = who_.clips[sampling.clip];
            performer_.pose({sampling.clip, 0.0F}, 0, first);
            performer_.pose({sampling.clip, clip.duration}, 0, last);
            const float near = 0.01F * glm::length(clip.bounds.size());
            const bool loops = std::ranges::equal(first, last, [&](const auto& a, const auto& b) {
                return glm::distance(a.position, b.position) <= near;
            });
            clips.push_back({clip.name, sampling.frames, sampling.rate, loops});
        }
        return clips;
    }

    Result<void> add_mesh(const VatTexture& texture, const std::string& name) {
        std::size_t vertex = 0;
        for (Mesh& mesh : model_.meshes) {
            take_pose(std::span(rest_).subspan(vertex, mesh.positions.size()), mesh);
            std::vector<glm::vec2>& texels = mesh.uvs.emplace_back(mesh.positions.size());
            for (glm::vec2& uv : texels) uv = texture.uv(vertex++);
        }
        return io::encode_model(model_, job_.directory / name).map([&](auto&& bytes) {
            job_.add(name, std::forward<decltype(bytes)>(bytes));
            job_.add(name + ".import", io::godot::model_import);
        });
    }

    const Character& who_;
    ExportJob& job_;
    Model model_;
    Performer performer_;
    std::vector<PosedVertex> rest_;  ///< The first frame, which is what the mesh holds.
};

void warn_of_losses(const Character& who, const Model& model, ExportJob& job) {
    const auto warn = [&](const std::string& text) {
        job.warnings.push_back(who.name + ": " + text);
    };
    if (!who.bodies.empty() && !job.options.outfit.given())
        warn("OpenVAT holds one outfit, here the default; choose another with --body and --wear");
    for (const std::vector<std::uint32_t>& props : props_by_hand(who.parts)) {
        std::vector<std::string> names;
        for (const std::uint32_t part : props) {
            if (who.parts[part].garment == none) names.push_back(who.parts[part].name);
        }
        if (names.size() > 1)
            warn(fmt::format("one hand holds {}; --exclude leaves some out", quoted_list(names)));
    }
    const auto has_face = [](const Part& part) {
        return std::ranges::any_of(part.surfaces, [](const auto& s) { return !!s.face_area; });
    };
    if (std::ranges::any_of(who.parts, has_face)) warn("OpenVAT has no place for its face sheet");
    if (model.meshes.size() > 1) {
        warn(fmt::format("it has {} materials, and each needs the OpenVAT shader",
                         model.meshes.size()));
    }
}

/// Unity's importer takes the first model, texture and JSON that it finds in a folder.
void warn_of_strays(const std::filesystem::path& folder, ExportJob& job) {
    for (const std::string& name : io::names_in(folder)) {
        const auto ends = [&](const char* tail) { return name.ends_with(tail); };
        const auto ours = [&](const io::PlannedFile& file) { return file.path == folder / name; };
        if (std::ranges::any_of(std::array{".json", "_vat.png", "_vat.exr", ".glb", ".fbx"},
                                ends) &&
            std::ranges::none_of(job.files, ours)) {
            job.warnings.push_back(fmt::format(
                "{}: Unity's importer may take it for part of this export; move it away",
                (folder / name).string()));
        }
    }
}

/// Leaves only the wearer, if the options choose an outfit.
Result<std::optional<Outfit>> chosen_outfit(BakedCrowd& crowd, OutfitOptions options) {
    if (!options.given()) return std::nullopt;
    const auto dressed = std::ranges::find_if(
        crowd.characters, [](const Character& who) { return !who.bodies.empty(); });
    if (dressed == crowd.characters.end()) {
        return fail("it has no outfits for --wear and --body to choose from",
                    "bake a wardrobe.json, or make one with `populace split`");
    }
    if (options.body.empty()) options.body = crowd.wardrobe.bodies[dressed->bodies[0]].name;
    Result<Outfit> outfit = outfit_from(crowd.wardrobe, options);
    POPULACE_TRY(outfit);
    const Result<std::uint32_t> wearer = crowd.find_wearer(*outfit);
    POPULACE_TRY(wearer);
    crowd.characters = {crowd.characters[*wearer]};
    return std::move(*outfit);
}

}  // namespace

Result<void> plan_openvat(ExportJob& job) {
    if (is_world_file(job.input) || is_field_file(job.input)) {
        return fail("OpenVAT holds characters, and this is a field or a world",
                    "give a crowd, such as one in the casts folder of a built world");
    }
    Result<BakedCrowd> crowd = read_troupe(job);
    POPULACE_TRY(crowd);
    const Result<std::optional<Outfit>> chosen = chosen_outfit(*crowd, job.options.outfit);
    POPULACE_TRY(chosen);
    FileNames names;
    for (const Character& who : crowd->characters) {
        const Result<Outfit> outfit = chosen->has_value() ? **chosen : first_outfit(*crowd, who);
        POPULACE_TRY(outfit);
        VatFigure figure = vat_figure(*crowd, who, *outfit);
        if (figure.vertices.empty())
            return fail(who.name + " shows no triangles", "exclude less, or choose another outfit");
        warn_of_losses(who, figure.model, job);
        const std::string name = names.take(who.name, "");
        const bool alone = crowd->characters.size() == 1;
        POPULACE_TRY(VatMaker(*crowd, who, std::move(figure), job)
                         .make(alone ? name : fmt::format("{0}/{0}", name)));
        warn_of_strays(alone ? job.directory : job.directory / name, job);
    }
    job.report.members = crowd->characters.size();
    return {};
}

}  // namespace populace::project
