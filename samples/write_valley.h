#pragma once

#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/world_files.h"
#include "samples/valley_project.h"
#include "samples/write_village.h"

namespace populace::samples {

/// Writes those of the demo's files that `folder` lacks, so edits are kept. Its caller links
/// `populace::project`.
[[nodiscard]] inline Result<void> write_valley(const std::filesystem::path& folder) {
    Result<void> result;
    const auto write = [&](const std::string& name, const auto& writer) {
        std::error_code absent;
        if (result && !std::filesystem::exists(folder / name, absent))
            result = writer(folder / name);
    };
    write("villagers/wardrobe.json", [](const std::filesystem::path& path) {
        return write_village(village_wardrobe(path.parent_path()), path);
    });
    ValleyProject project = valley_project();
    project.others["world.schema.json"] = world_schema();
    for (const auto& model : project.models)
        write(model.first, [&](const auto& path) { return write_model(model.second, path); });
    for (const auto& image : project.images)
        write(image.first, [&](const auto& path) { return write_image(image.second, path); });
    for (const auto& other : project.others) {
        write(other.first, [&](const auto& path) {
            return write_bytes(std::as_bytes(std::span(other.second)), path);
        });
    }
    return result;
}

}  // namespace populace::samples
