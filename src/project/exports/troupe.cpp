#include "project/exports/troupe.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/names.h"
#include "io/paths.h"
#include "populace/crowd_io.h"
#include "populace/internal/file_io.h"
#include "project/bake_sources.h"
#include "project/sources.h"

namespace populace::project {
namespace {

/// The stem that `split` gives every wardrobe, and so the name of its character.
constexpr std::string_view unnamed_wardrobe = "wardrobe";

Result<void> keep_character(BakedCrowd& crowd, const std::string& name) {
    if (name.empty()) return {};
    const Result<std::uint32_t> index = crowd.find_character(name);
    POPULACE_TRY(index);
    crowd.characters = {crowd.characters[*index]};
    if (crowd.characters[0].bodies.empty()) crowd.wardrobe = {};
    return {};
}

Result<void> drop_parts(BakedCrowd& crowd, std::span<const std::string> globs, Warnings& warnings) {
    for (const std::string& glob : globs) {
        std::size_t dropped = 0;
        for (Character& who : crowd.characters) {
            dropped +=
                std::erase_if(who.parts, [&](const Part& p) { return glob_match(glob, p.name); });
            if (who.parts.empty())
                return fail(fmt::format("--exclude leaves nothing of {}", who.name),
                            "exclude less");
        }
        if (dropped == 0) warnings.push_back(fmt::format("--exclude '{}' matches no part", glob));
    }
    return {};
}

/// Frames add their error to the bake's, so this bakes again, finer, if that has left them little.
template <class Bake>
Result<BakedCrowd> bake_with_room(ExportJob& job, const Bake& bake_with) {
    const bool for_godot = job.options.format == FolderFormat::godot;
    BakeOptions options{
        .tolerance = job.options.tolerance, .clips = job.options.clips, .lods = for_godot};
    Result<BakedCrowd> crowd = bake_with(options, job.warnings);
    POPULACE_TRY(crowd);
    options.tolerance.reset();
    for (const Character& who : crowd->characters) {
        if (who.error > who.tolerance / 4 && !(for_godot && who.encoding == Encoding::vertex))
            options.tolerance = std::min(options.tolerance.value_or(HUGE_VALF), who.tolerance / 4);
    }
    if (!options.tolerance) return crowd;
    Warnings repeated;
    Result<BakedCrowd> finer = bake_with(options, repeated);
    // Some clips cannot be held that closely. The error is then reported as it is.
    if (!finer) return crowd;
    for (std::size_t c = 0; c < finer->characters.size(); ++c)
        finer->characters[c].tolerance = crowd->characters[c].tolerance;
    return finer;
}

Result<BakedCrowd> narrowed(Result<BakedCrowd> crowd, const ExportJob& job) {
    POPULACE_TRY(crowd);
    POPULACE_TRY(keep_character(*crowd, job.options.character));
    for (Character& who : crowd->characters) {
        if (who.name == unnamed_wardrobe) who.name = export_name(job.input);
    }
    return crowd;
}

}  // namespace

std::string export_name(const std::filesystem::path& input) {
    std::string stem = io::model_stem(input.string());
    if (stem != unnamed_wardrobe || !is_wardrobe_file(input)) return stem;
    std::error_code error;
    const std::filesystem::path folder = absolute(input, error).lexically_normal().parent_path();
    return folder.has_filename() ? folder.filename().string() : stem;
}

Result<BakedCrowd> read_troupe(ExportJob& job) {
    const ExportFolderOptions& options = job.options;
    if (!is_crowd_file(job.input)) {
        const auto bake_with = [&](const BakeOptions& baking, Warnings& warnings) {
            return bake_sources({&job.input, 1}, job.directory, job.executor, warnings,
                                {options.source, baking});
        };
        return narrowed(bake_with_room(job, bake_with), job);
    }
    SourceOptions others = options.source;
    others.read.exclude.clear();
    Result<BakedCrowd> crowd = narrowed(read_baked(job.input, job.warnings, others), job);
    POPULACE_TRY(crowd);
    POPULACE_TRY(drop_parts(*crowd, options.source.read.exclude, job.warnings));
    POPULACE_TRY(keep_clips(*crowd, options.clips, job.warnings));
    return crowd;
}

Result<BakedCrowd> bake_troupe(const Model& model, ExportJob& job) {
    const auto bake_with = [&](const BakeOptions& baking, Warnings& warnings) {
        return bake({&model, 1}, job.executor, warnings, baking);
    };
    return narrowed(bake_with_room(job, bake_with), job);
}

Result<void> keep_clips(BakedCrowd& crowd, std::span<const std::string> patterns,
                        Warnings& warnings) {
    if (patterns.empty()) return {};
    std::vector<std::string> names;
    for (const Character& who : crowd.characters) {
        for (const BakedClip& clip : who.clips) {
            if (std::ranges::count(names, clip.name) == 0) names.push_back(clip.name);
        }
    }
    // A clip may have `*` or `?` in its name, so an exact match comes first.
    const auto selects = [&](const std::string& pattern, const std::string& name) {
        return std::ranges::count(names, pattern) > 0 ? pattern == name : glob_match(pattern, name);
    };
    for (const std::string& pattern : patterns) {
        if (std::ranges::none_of(names, [&](const auto& name) { return selects(pattern, name); }))
            return tl::unexpected(no_such_name({}, "clip", pattern, names));
    }
    for (Character& who : crowd.characters) {
        std::erase_if(who.clips, [&](const BakedClip& clip) {
            return std::ranges::none_of(patterns,
                                        [&](const auto& one) { return selects(one, clip.name); });
        });
        if (who.clips.empty())
            warnings.push_back(who.name + ": it has none of those clips, and is left out");
    }
    std::erase_if(crowd.characters, [](const Character& who) { return who.clips.empty(); });
    return {};
}

float error_to_spare(const Character& who, const ExportFolderOptions& options, float rounding) {
    const float tolerance = options.tolerance.value_or(who.tolerance);
    return std::max({tolerance - who.error - rounding, tolerance / 4, rounding / 2});
}

void report_error(const Character& who, float added, std::string_view format,
                  std::string_view detail, ExportJob& job) {
    const float error = who.error + added;
    const float tolerance = job.options.tolerance.value_or(who.tolerance);
    job.report.error = std::max(job.report.error.value_or(0.0F), error);
    if (error <= tolerance) return;
    // Enough to tell the two apart.
    const int digits =
        std::clamp(2 + static_cast<int>(std::log10(error / (error - tolerance))), 3, 8);
    const auto length = [&](float metres) {
        return metres < 0.999F ? fmt::format("{:.{}g} mm", 1000 * metres, digits)
                               : fmt::format("{:.{}g} m", metres, digits);
    };
    job.warnings.push_back(fmt::format("{}: {} holds it to {}, not the {} of its tolerance{}",
                                       who.name, format, length(error), length(tolerance), detail));
}

}  // namespace populace::project
