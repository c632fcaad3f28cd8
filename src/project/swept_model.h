#pragma once

#include "io/write_linked.h"
#include "populace/sweep_files.h"

namespace populace::project {

/// Gathers sweeps and their props into one model.
class SweptModel {
public:
    explicit SweptModel(std::string name) : model_{.name = std::move(name)} {}

    /// The sweeps that follow take its materials, of which the last is the caps'.
    void use_materials(const Model& looks);

    /// Adds the sweep that is planned, on a node of its own, with a child for each chunk if there
    /// are several.
    [[nodiscard]] Result<void> add(const std::string& name, Sweeper& sweeper, const SweepPlan& plan,
                                   bool uvs, bool tangents, Executor& executor);

    /// Adds a static model, and returns its number.
    std::size_t add_prop(Model prop);

    /// Stands that prop at each place, relative to `origin`.
    void place_prop(std::size_t prop, const glm::dvec3& origin, std::span<const Transform> places);

    /// Nothing may be added afterwards.
    [[nodiscard]] Result<io::PlannedFile> encode(const std::filesystem::path& path);

    /// Likewise. Each copy of a prop has meshes of its own, and unused materials stay.
    [[nodiscard]] Model take();

private:
    Model model_;
    std::vector<std::uint32_t> materials_;
    std::vector<io::Copies> props_;
};

}  // namespace populace::project
