#include "core/fail.h"

#include "populace/internal/inspect.h"
#include "populace/internal/stages.h"
#include "populace/model_files.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {

Result<Model> export_model(const std::filesystem::path& input, const std::filesystem::path& output,
                           Executor& executor, Warnings& warnings, const SourceOptions& options) {
    POPULACE_TRY(project::check_output(output, {".glb", ".gltf"}, {&input, 1}, options));
    Stages stages(executor);
    Result<std::vector<Model>> models =
        read_sources({&input, 1}, stages.next("Reading", 0.6), warnings, options);
    POPULACE_TRY(models);
    stages.next("Writing", 1.0);
    POPULACE_TRY(write_model(models->front(), output));
    return std::move(models->front());
}

}  // namespace populace
