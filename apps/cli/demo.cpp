#include <fmt/format.h>

#include "commands.h"
#include "populace/internal/stages.h"
#include "samples/write_valley.h"

namespace populace::cli {

Result<Outcome> run(const DemoArguments& arguments, const Context& context) {
    const std::filesystem::path folder = arguments.directory;
    const BuildArguments build{folder / "world.json", folder / "built"};
    Stages stages(context.executor);
    stages.next("Writing the sample", 0.07);
    Result<Outcome> built = samples::write_valley(folder).and_then([&] {
        return run(build, {stages.next({}, 0.28), context.warnings});
    });
    if (!built) return built;

    RenderArguments render{build.file, folder / "demo.png"};
    render.options.renderer = {.width = 1920, .height = 1080};
    render.options.world.build = build.output;
    return run(render, {stages.next({}, 1.0), context.warnings}).map([&](Outcome outcome) {
        outcome.json["world"] = build.file;
        outcome.summary = fmt::format("{}{}edit {}, and run this again\n", built->summary,
                                      outcome.summary, build.file);
        return outcome;
    });
}

}  // namespace populace::cli
