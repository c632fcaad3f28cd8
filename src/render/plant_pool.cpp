#include "render/plant_pool.h"

#include <algorithm>

#include "core/fail.h"
#include "render/textures.h"

namespace populace::render {
namespace {

constexpr std::size_t pool_width = 4096;  // As in shaders/plant.vert.

}  // namespace

Result<void> PlantPool::start_again(std::size_t needed) {
    GLint most_rows = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most_rows);
    const std::size_t most = pool_width * static_cast<std::size_t>(most_rows);
    if (needed > most) {
        return fail(fmt::format("the cells in view hold {} plants; this driver's limit is {}",
                                needed, most),
                    "use a lower quality, or give the species a shorter `thin_until`");
    }
    std::ranges::fill(slots_, Slot{});
    used_ = 0;
    if (2 * needed <= capacity_ || capacity_ == most) return {};
    const std::size_t rows = std::min(3 * needed / pool_width + 16, most / pool_width);
    capacity_ = rows * pool_width;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32UI, pool_width, static_cast<GLsizei>(rows), 0,
                 GL_RGB_INTEGER, GL_UNSIGNED_INT, nullptr);
    return {};
}

void PlantPool::upload(const CellView& cell, Slot& slot) {
    if (slot.first == none || cell.plants.size() > slot.room) {
        slot.first = static_cast<std::uint32_t>(used_);
        slot.room = static_cast<std::uint32_t>(cell.plants.size());
        used_ += slot.room;
    }
    slot.revision = cell.revision;
    slot.largest = std::ranges::max(cell.plants, {}, &Plant::size).scale();
    uploaded_ += cell.plants.size();
    for (std::size_t done = 0; done < cell.plants.size();) {
        const std::size_t at = slot.first + done;
        const std::size_t left = cell.plants.size() - done;
        const std::size_t width = std::min(left, pool_width - at % pool_width);
        const std::size_t rows = width == pool_width ? left / pool_width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(at % pool_width),
                        static_cast<GLint>(at / pool_width), static_cast<GLsizei>(width),
                        static_cast<GLsizei>(rows), GL_RGB_INTEGER, GL_UNSIGNED_INT,
                        &cell.plants[done]);
        done += width * rows;
    }
}

Result<void> PlantPool::require(const Field& field, std::span<const std::uint32_t> cells) {
    if (texture_ == 0) texture_ = make_texture(Unit::plants, GL_TEXTURE_2D, GL_NEAREST);
    bind_texture(Unit::plants, texture_);
    slots_.resize(field.cell_count());
    std::size_t all = 0;
    std::size_t more = 0;
    for (const std::uint32_t cell : cells) {
        const std::size_t count = field.cell(cell).plants.size();
        all += count;
        if (count > slots_[cell].room) more += count;
    }
    // When it is full, the cells that are out of sight make way.
    if (used_ + more > capacity_) POPULACE_TRY(start_again(all));
    for (const std::uint32_t index : cells) {
        const CellView cell = field.cell(index);
        Slot& slot = slots_[index];
        if (slot.first == none || slot.revision != cell.revision) upload(cell, slot);
    }
    return {};
}

}  // namespace populace::render
