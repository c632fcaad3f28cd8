#pragma once

#include <vector>

#include "populace/field.h"
#include "render/program.h"

namespace populace::render {

/// The records of the cells that have been seen, as they are, in one texture.
class PlantPool {
public:
    /// Uploads those of the cells that are new or have changed. That may move the others.
    [[nodiscard]] Result<void> require(const Field& field, std::span<const std::uint32_t> cells);

    void release() { glDeleteTextures(1, &texture_); }

    /// These are for a cell that the last call required: where its plants start,
    [[nodiscard]] std::uint32_t first(std::uint32_t cell) const { return slots_[cell].first; }

    /// and the largest scale among them.
    [[nodiscard]] float largest(std::uint32_t cell) const { return slots_[cell].largest; }

    /// How many records it has ever sent to the GPU.
    [[nodiscard]] std::uint64_t uploaded() const { return uploaded_; }

private:
    struct Slot {
        std::uint32_t first = none;
        std::uint32_t room = 0;
        std::uint64_t revision = 0;
        float largest = 1.0F;
    };

    [[nodiscard]] Result<void> start_again(std::size_t needed);
    void upload(const CellView& cell, Slot& slot);

    GLuint texture_ = 0;
    std::size_t capacity_ = 0;
    std::size_t used_ = 0;
    std::uint64_t uploaded_ = 0;
    std::vector<Slot> slots_;
};

}  // namespace populace::render
