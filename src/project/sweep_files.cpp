#include "populace/sweep_files.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "core/limits.h"
#include "populace/caps.h"
#include "populace/internal/stages.h"
#include "project/outputs.h"
#include "project/profile_source.h"
#include "project/sources.h"
#include "project/swept_model.h"
#include "project/track_noise.h"
#include "sweep/bake/coarsen.h"

namespace populace {
namespace {

namespace fs = std::filesystem;

bool has_handles(CurveKind kind) {
    return kind == CurveKind::quadratic || kind == CurveKind::cubic;
}

bool is_one_point(const FileCurve& line) {
    return std::ranges::all_of(line.curve.points, [&](const CurvePoint& point) {
        return point.position == line.curve.points[0].position;
    });
}

std::string point_name(const FileCurve& line, std::uint32_t point) {
    return line.rows.empty() ? fmt::format("point {}", point + 1)
                             : fmt::format("row {}", line.rows[point]);
}

/// A line, and where its points were in the file before noise was dropped.
struct Line : FileCurve {
    std::vector<std::uint32_t> dropped;

    [[nodiscard]] std::string name_of(std::uint32_t point) const {
        for (const std::uint32_t gone : dropped) point += gone <= point ? 1 : 0;
        return point_name(*this, point);
    }
};

/// One warning for each kind of note, with its first few places.
void warn_of(std::span<const SweepNote> notes, const Line& line, const std::string& label,
             Warnings& warnings) {
    constexpr std::array texts{
        "the bend is tighter than the profile, so its inner side is collapsed",
        "the path turns straight back, so the sweep ends and starts again",
        "a point repeats the one before, so its own roll, scale or width is not used",
        "the path is steeper than 70 degrees, so the profile is not level (--skip-noise eases it)"};
    static_assert(texts.size() == static_cast<std::size_t>(SweepNote::Kind::steep) + 1);
    constexpr std::size_t most = 6;
    for (std::size_t kind = 0; kind < texts.size(); ++kind) {
        std::vector<std::string> places;
        std::size_t count = 0;
        for (const SweepNote& note : notes) {
            if (static_cast<std::size_t>(note.kind) != kind || ++count > most) continue;
            places.push_back(
                fmt::format("{} ({:.1f} m along)", line.name_of(note.point), note.distance));
        }
        if (count > most) places.push_back(fmt::format("and {} more places", count - most));
        if (count > 0)
            warnings.push_back(
                fmt::format("{}: {}, at {}", label, texts[kind], fmt::join(places, ", ")));
    }
}

class SweepJob {
public:
    SweepJob(const fs::path& path, std::vector<FileCurve> lines, Executor& executor,
             Warnings& warnings, const SweepFilesOptions& options)
        : path_(path),

          executor_(executor),
          warnings_(warnings),
          options_(options) {
        lines_.reserve(lines.size());
        for (FileCurve& line : lines) lines_.push_back({std::move(line)});
        for (Line& line : lines_) {
            const bool had_handles = has_handles(line.curve.kind);
            project::settle_kind(line.curve, options);
            const bool handles = has_handles(line.curve.kind);
            if (had_handles && !handles)
                warnings.push_back(label(line) +
                                   ": with that --curve, its Bézier handles are passed through");
            if (line.name == path.stem()) line.name = "sweep";
        }
        if (!std::ranges::all_of(lines_, is_one_point)) {
            for (const FileCurve& line : lines_) {
                if (is_one_point(line))
                    warnings.push_back(label(line) + ": it is one point, so it is left out");
            }
            std::erase_if(lines_, is_one_point);
        }
        report_.paths = lines_.size();
    }

    Result<void> skip_noise(const Section& section, const Profile& profile) {
        for (Line& line : lines_) {
            const bool usual = line.recorded && line.curve.kind == CurveKind::smooth &&
                               options_.sweep.frames == Frames::level;
            if (!options_.skip_noise.value_or(usual)) continue;
            if (has_handles(line.curve.kind)) {
                warnings_.push_back(label(line) + ": --skip-noise does not apply to Béziers");
                continue;
            }
            const std::size_t count = line.curve.points.size();
            auto dropped = in_file(
                label(line), project::drop_noise(line.curve, profile, project::width_of(section)));
            POPULACE_TRY(dropped);
            line.dropped = std::move(*dropped);
            if (const double move = project::ease_cliffs(line.curve.points); move > 0.0) {
                warnings_.push_back(
                    fmt::format("{}: heights are moved by up to {:.1f} m, to climb at 45 degrees "
                                "or less; --keep-noise keeps them",
                                label(line), move));
            }
            if (line.dropped.empty()) continue;
            warnings_.push_back(fmt::format(
                "{}: {} of {} points are jitter or spikes and are left out, from {} on; "
                "--keep-noise keeps them",
                label(line), line.dropped.size(), count, point_name(line, line.dropped[0])));
        }
        return {};
    }

    Result<io::PlannedFile> sweep(const Section& section, const Profile& profile,
                                  const fs::path& output) {
        Model looks;
        POPULACE_TRY(project::add_sweep_materials(section, options_, looks));
        project::SweptModel model(output.stem().string());
        model.use_materials(looks);
        for (const PropSource& prop : options_.props) {
            Result<Model> still = project::read_still(prop.file, executor_, warnings_);
            POPULACE_TRY(still);
            model.add_prop(std::move(*still));
        }
        for (const Line& line : lines_) {
            const Result<SweepPlan> plan = plan_line(profile, line, options_.sweep);
            POPULACE_TRY(plan);
            warn_of(plan->notes, line, label(line), warnings_);
            POPULACE_TRY(count(*plan));
            const bool tangents = options_.tangents || !options_.normal_maps.empty();
            POPULACE_TRY(model.add(line.name, sweeper_, *plan, true, tangents, executor_));
            POPULACE_TRY(add_props(*plan, model));
        }
        return model.encode(output);
    }

    Result<io::PlannedFile> collide(const Section& section) {
        const float each = options_.collision_tolerance / 2;
        const Result<Profile> profile = coarsen(section, each).and_then([&](const Section& coarse) {
            return Profile::create(coarse, options_.profile);
        });
        POPULACE_TRY(profile);
        SweepOptions coarse = options_.sweep;
        coarse.tolerance = each;
        coarse.segments = 0;
        project::SweptModel model(options_.collision.stem().string());
        model.use_materials({.materials = {{"collision"}}});
        for (const FileCurve& line : lines_) {
            const Result<SweepPlan> plan = plan_line(*profile, line, coarse);
            POPULACE_TRY(plan);
            report_.collision_triangles += plan->index_count / 3;
            POPULACE_TRY(model.add(line.name, sweeper_, *plan, false, false, executor_));
        }
        return model.encode(options_.collision);
    }

    [[nodiscard]] const SweepFilesReport& report() const { return report_; }

private:
    [[nodiscard]] std::string label(const FileCurve& line) const {
        return lines_.size() == 1 ? path_.string()
                                  : fmt::format("{}: line '{}'", path_.string(), line.name);
    }

    Result<SweepPlan> plan_line(const Profile& profile, const FileCurve& line,
                                const SweepOptions& options) {
        return in_file(label(line), sweeper_.plan(profile, line.curve, options));
    }

    Result<void> count(const SweepPlan& plan) {
        report_.length += plan.length;
        report_.rings += plan.rings;
        report_.chunks += plan.ranges.back().chunk + 1;
        report_.vertices += plan.vertex_count;
        report_.triangles += plan.index_count / 3;
        const std::size_t bytes = 32 * report_.vertices + 12 * report_.triangles;
        if (bytes <= limits::file_bytes) return {};
        return in_file<void>(
            path_.string(),
            fail(fmt::format("its {} triangles would take {} bytes; the limit for a file is {}",
                             report_.triangles, bytes, limits::file_bytes),
                 "give a looser tolerance, fewer segments or a simpler profile"));
    }

    Result<void> add_props(const SweepPlan& plan, project::SweptModel& model) {
        constexpr std::size_t most_nodes = 1'000'000;
        std::vector<Transform> places;
        for (std::size_t p = 0; p < options_.props.size(); ++p) {
            const std::string file = options_.props[p].file.string();
            POPULACE_TRY(in_file(file, sweeper_.place_props(options_.props[p].options, places)));
            report_.props += places.size();
            if (report_.props > most_nodes) {
                return in_file<void>(file,
                                     fail(fmt::format("there would be {} props; the limit is {}",
                                                      report_.props, most_nodes),
                                          "give a wider spacing"));
            }
            model.place_prop(p, plan.origin, places);
        }
        return {};
    }

    const fs::path& path_;
    std::vector<Line> lines_;
    Executor& executor_;
    Warnings& warnings_;
    const SweepFilesOptions& options_;
    Sweeper sweeper_;
    SweepFilesReport report_;
};

Result<void> check_outputs(const fs::path& profile, const fs::path& path, const fs::path& output,
                           const SweepFilesOptions& options) {
    std::vector<fs::path> inputs{profile, path};
    for (const PropSource& prop : options.props) inputs.push_back(prop.file);
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, inputs, {}));
    if (options.collision.empty()) return {};
    if (project::real_place(options.collision) == project::real_place(output)) {
        return in_file<void>(output.string(), fail("the collision mesh would overwrite the sweep",
                                                   "give --collision another name"));
    }
    return project::check_output(options.collision, {".glb", ".gltf"}, inputs, {});
}

}  // namespace

Result<SweepFilesReport> sweep_files(const fs::path& profile, const fs::path& path,
                                     const fs::path& output, Executor& executor, Warnings& warnings,
                                     const SweepFilesOptions& options) {
    POPULACE_TRY(check_outputs(profile, path, output, options));
    Stages stages(executor);
    stages.next("Reading", 0.25);
    const Result<Section> section =
        in_file(profile.string(), project::section_from(profile, warnings, options));
    POPULACE_TRY(section);
    const Result<Profile> prepared =
        in_file(profile.string(), Profile::create(*section, options.profile));
    POPULACE_TRY(prepared);
    if (options.profile.inward &&
        std::ranges::count(section->outlines, true, &Outline::closed) > 1) {
        warnings.push_back(profile.string() +
                           ": its holes face inward already, and --inward turns them away");
    }
    if (options.open_profile && std::ranges::all_of(section->outlines, &Outline::closed))
        warnings.push_back(profile.string() + ": --open-profile applies only to a table");
    if (options.sweep.uv != UvMode::tile && options.sweep.tile != SweepOptions().tile)
        warnings.emplace_back("--tile applies only to --uv tile");
    const auto on_caps = [](const MaterialImage& image) { return image.material == "section"; };
    if (!options.sweep.caps && std::ranges::any_of(options.textures, on_caps))
        warnings.emplace_back("with --no-caps, nothing shows the section's texture");
    Result<std::vector<FileCurve>> lines = read_curves(path, warnings);
    POPULACE_TRY(lines);

    stages.next("Sweeping", 0.7);
    SweepJob job(path, std::move(*lines), executor, warnings, options);
    POPULACE_TRY(job.skip_noise(*section, *prepared));
    std::vector<io::PlannedFile> files;
    const auto keep = [&](io::PlannedFile&& file) { files.push_back(std::move(file)); };
    POPULACE_TRY(job.sweep(*section, *prepared, output).map(keep));
    if (!options.collision.empty()) POPULACE_TRY(job.collide(*section).map(keep));
    stages.next("Writing", 1.0);
    POPULACE_TRY(io::write_files(files));
    return job.report();
}

}  // namespace populace
