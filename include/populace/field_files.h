#pragma once

#include <filesystem>
#include <vector>

#include "populace/executor.h"
#include "populace/field.h"
#include "populace/model.h"

// From file to file, like pipelines.h.
namespace populace {

/// A field with the models that it names. They are still: no skins, morphs or clips.
struct FieldScene {
    Field field;
    std::vector<Model> plants;  ///< For each species, in its own space, with its clump merged.
    std::vector<Model> ground;  ///< Of every role. Each node is a root, and is only translated.
};

/// Reads a `.foliage` and its models. Each species' `bounds` become those of its model.
[[nodiscard]] Result<FieldScene> read_field_scene(const std::filesystem::path& path,
                                                  Executor& executor, Warnings& warnings);

}  // namespace populace
