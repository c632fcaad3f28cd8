#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "populace/executor.h"
#include "populace/model.h"

namespace populace {

/// A point in an animation. Times outside the clip hold its first or last frame.
struct Moment {
    std::uint32_t clip = none;  ///< `none` is the rest pose.
    float time = 0.0F;          ///< In seconds.
};

struct alignas(16) PosedVertex {
    glm::vec3 position;
    std::uint32_t packed_normal;  ///< Octahedral: two signed 16-bit numbers, x in the low half.

    [[nodiscard]] glm::vec3 normal() const;
};

/// Exact playback of a model on the CPU: morphs, joints and rigid meshes.
class Skinner {
public:
    /// `model` must pass `validate` and outlive the skinner.
    explicit Skinner(const Model& model);
    explicit Skinner(const Model&&) = delete;
    Skinner(Skinner&&) noexcept;
    Skinner& operator=(Skinner&&) noexcept;
    ~Skinner();

    /// The vertices of all meshes, which `skin` writes in the model's order.
    [[nodiscard]] std::size_t vertex_count() const;

    /// Writes `vertex_count()` vertices in model space for each moment, one moment after another.
    ///
    /// Allocates only the first time it meets an executor with more workers.
    [[nodiscard]] Result<void> skin(std::span<const Moment> moments, std::span<PosedVertex> out,
                                    Executor& executor);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A static copy of `model` at one moment: every mesh in model space, on a node of its own part.
[[nodiscard]] Result<Model> freeze(const Model& model, const Moment& moment);

}  // namespace populace
