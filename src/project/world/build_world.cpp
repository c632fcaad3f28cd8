
#include "core/fail.h"
#include "core/names.h"
#include "io/paths.h"
#include "io/world/world_reader.h"
#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "project/bake_sources.h"
#include "project/file_names.h"
#include "project/outputs.h"
#include "project/sources.h"
#include "project/world/gatherings.h"
#include "project/world/map_steps.h"
#include "project/world/whereabouts.h"

namespace populace {
namespace project {
namespace {

namespace fs = std::filesystem;

Result<Files> bake_cast(const world::CastPlan& cast, const fs::path& output, Executor& executor,
                        Warnings& warnings) {
    const std::vector<fs::path> characters(cast.characters.begin(), cast.characters.end());
    return bake_sources(characters, output, executor, warnings, bake_options_of(cast))
        .and_then([&](const BakedCrowd& crowd) { return io::encode_crowd(crowd, output); })
        .map([&](std::vector<std::byte>&& bytes) {
            return Files{{output, std::move(bytes)}};
        });
}

class WorldBuild {
public:
    WorldBuild(const fs::path& world, const fs::path& directory, const world::Plan& plan,
               Executor& executor)
        : world_(world), directory_(directory), plan_(plan), stages_(executor), executor_(stages_) {
        FileNames casts;
        for (const world::CastPlan& cast : plan.casts)
            cast_files_.push_back("casts/" + casts.take(cast.name, ".glb"));
        FileNames folders;
        static_cast<void>(folders.take("casts", ""));
        for (const world::MapPlan& map : plan.maps)
            folders_.push_back(folders.take(map.map.name, ""));
    }

    /// Chooses the maps of those names, or all, and the casts that they need.
    Result<void> choose(std::span<const std::string> wanted) {
        std::vector<std::string> names;
        names.reserve(plan_.maps.size());
        for (const world::MapPlan& map : plan_.maps) names.push_back(map.map.name);
        for (const std::string& name : wanted) {
            if (std::ranges::count(names, name) == 0)
                return tl::unexpected(no_such_name(world_.string(), "map", name, names));
        }
        std::set<std::uint32_t> casts;
        for (std::uint32_t c = 0; c < plan_.casts.size() && wanted.empty(); ++c) add_cast(c, casts);
        for (std::size_t m = 0; m < names.size(); ++m) {
            if (!wanted.empty() && std::ranges::count(wanted, names[m]) == 0) continue;
            const std::uint32_t cast = plan_.maps[m].cast;
            if (cast != none) add_cast(cast, casts);
            const auto map =
                std::make_shared<MapSteps>(plan_.maps[m],
                                           MapSteps::Places{world_, directory_, folders_[m],
                                                            cast != none ? cast_files_[cast] : ""},
                                           executor_);
            for (Batch& batch : map->batches()) batches_.emplace_back(std::move(batch), map);
            report_.maps.push_back(map->file("map.json"));
        }
        return {};
    }

    Result<BuildWorldReport> run(const BuildWorldOptions& options, Warnings& warnings) {
        Builder builder(world_, directory_, options.force, executor_);
        for (std::size_t b = 0; b < batches_.size(); ++b) {
            // A map's ground is let go with its last batch.
            const auto taken = std::move(batches_[b]);
            const std::vector<Step>& steps = taken.first.steps;
            stages_.next("Building " + steps[0].name, 1.0, b, batches_.size());
            const Result<std::vector<bool>> redone = builder.run(taken.first, warnings);
            POPULACE_TRY(redone);
            for (std::size_t s = 0; s < steps.size(); ++s)
                report_.steps.push_back({steps[s].name, (*redone)[s]});
        }
        if (options.maps.empty()) builder.remove_other_steps(warnings);
        report_.removed = builder.removed();
        if (options.depfile.empty()) return report_;
        std::set<std::string> sources = builder.sources();
        sources.insert(io::path_text(world_, "."));
        std::vector<fs::path> taken(sources.begin(), sources.end());
        taken.insert(taken.end(), builder.outputs().begin(), builder.outputs().end());
        if (!check_not_a_source(options.depfile, taken)) {
            return in_file<BuildWorldReport>(
                options.depfile.string(),
                fail("the build reads or writes that file", "give --depfile another name"));
        }
        POPULACE_TRY(io::write_depfile(report_.maps, sources, options.depfile));
        // Make and Ninja go by dates, and a map may have kept its bytes.
        std::error_code ignored;
        for (const fs::path& map : report_.maps)
            fs::last_write_time(map, fs::file_time_type::clock::now(), ignored);
        return report_;
    }

private:
    void add_cast(std::uint32_t index, std::set<std::uint32_t>& added) {
        if (!added.insert(index).second) return;
        const std::string& file = cast_files_[index];
        const auto make = [this, index, output = directory_ / file](Executor& executor,
                                                                    Warnings& warnings) {
            const world::CastPlan& cast = plan_.casts[index];
            return Whereabouts(world_, cast.line, "cast", cast.name)
                .of(bake_cast(cast, output, executor, warnings));
        };
        batches_.emplace_back(
            Batch{{{file.substr(0, file.rfind('.')), plan_.casts[index].recipe, make}}}, nullptr);
    }

    const fs::path& world_;
    const fs::path& directory_;
    const world::Plan& plan_;
    Stages stages_;
    io::LoggingExecutor executor_;
    std::vector<std::string> cast_files_;
    std::vector<std::string> folders_;
    std::vector<std::pair<Batch, std::shared_ptr<MapSteps>>> batches_;
    BuildWorldReport report_;
};

}  // namespace
}  // namespace project

std::string_view world_schema() {
    return io::world_schema_text();
}

Result<BuildWorldReport> build_world(const std::filesystem::path& world,
                                     const std::filesystem::path& directory, Executor& executor,
                                     Warnings& warnings, const BuildWorldOptions& options) {
    std::error_code absent;
    if (directory.empty() || (std::filesystem::exists(directory, absent) &&
                              !std::filesystem::is_directory(directory, absent))) {
        return in_file<BuildWorldReport>(directory.string(),
                                         fail("it is not a folder", "name a folder to build in"));
    }
    const Result<world::Plan> plan = io::read_world(world);
    POPULACE_TRY(plan);
    project::WorldBuild build(world, directory, *plan, executor);
    POPULACE_TRY(build.choose(options.maps));
    return build.run(options, warnings);
}

}  // namespace populace
