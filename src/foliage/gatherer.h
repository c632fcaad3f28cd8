#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "foliage/level_kernels.h"
#include "populace/executor.h"
#include "populace/field.h"

namespace populace::foliage {

/// Checks pixel sizes as `PlantMesh::levels` has them.
[[nodiscard]] Result<void> check_levels(std::span<const float> levels);

/// Also for a view that does not thin.
[[nodiscard]] Thinning thinning_in(const FieldView& view, const Species& species);

/// The transform of a plant whose root lies there, shrunk to `growth`.
[[nodiscard]] glm::mat4 matrix_of(const Plant& plant, const Species& species, const glm::vec3& root,
                                  float growth);

/// Copies the plants that a view sees into one array, by species and level of detail, for a host
/// that draws plain instances. It allocates only when a list must grow.
class Gatherer {
public:
    struct Instance {
        glm::vec3 root;  ///< From the view's origin.
        Plant plant;
    };

    struct Draw {
        std::uint32_t species;
        std::uint32_t level;
        std::uint32_t first;
        std::uint32_t count;
        Thinning thinning;
    };

    struct Sight {
        FieldView view;
        float pixel_angle = 0.0F;   ///< In radians.
        float shadow_texel = 0.0F;  ///< A shadow map's texel, in metres.
    };

    /// `field` must outlive it, and keep its species.
    explicit Gatherer(const Field& field);

    [[nodiscard]] Result<void> set_levels(std::uint32_t species, std::span<const float> levels);

    void gather(const Sight& sight, Executor& executor);

    [[nodiscard]] std::span<const Instance> instances() const {
        return {instances_.data(), count_};
    }
    [[nodiscard]] std::span<const Draw> draws() const { return draws_; }

    /// For the instances from `first` on, which must exist. `tints` is empty, or as long.
    void write_matrices(std::size_t first, std::span<glm::mat4> matrices,
                        std::span<glm::vec4> tints) const;

private:
    /// A range, with its cell looked up.
    struct Run {
        std::span<const Plant> onward;  ///< From its first plant to the cell's last.
        glm::vec3 corner;
        std::uint32_t count;
    };

    /// Runs of one species, for one task.
    struct Batch {
        std::uint32_t species = 0;
        std::span<const Run> runs;
        std::size_t first_plant = 0;  ///< Into `verdicts_`.

        /// Each level's count, and then where its plants go.
        std::array<std::uint32_t, max_levels> places{};
    };

    void sort_runs();
    void cut_batches();
    void fetch_ahead(const Run& run) const;
    void judge(Batch& batch);
    void lay_out();
    void copy(const Batch& batch);
    [[nodiscard]] Thinning thinning_of(std::uint32_t species) const;

    const Field* field_;
    std::vector<std::vector<float>> levels_;
    Sight sight_;
    std::vector<PlantRange> ranges_;
    std::vector<Run> runs_;            ///< By species.
    std::vector<std::uint32_t> ends_;  ///< Of each species' runs.
    std::vector<Batch> batches_;
    std::vector<std::uint8_t> verdicts_;  ///< Each plant's level, or `max_levels` to drop it.
    std::vector<Instance> instances_;     ///< Never shrinks, since growing again would clear it.
    std::size_t count_ = 0;
    std::vector<Draw> draws_;
};

}  // namespace populace::foliage
