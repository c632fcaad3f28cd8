#pragma once

#include <span>
#include <vector>

#include "populace/baked_crowd.h"
#include "populace/draw_list.h"
#include "render/buffers.h"

namespace populace::render {

/// A crowd's one vertex buffer and one index buffer, and the calls that draw ranges of them.
class CrowdMesh {
public:
    explicit CrowdMesh(const BakedCrowd& baked);

    /// Uploads a frame's instance order and draws.
    void upload(const DrawList& list);

    /// Submits `count` of that list's draws from `first` on, and returns how many calls it took.
    [[nodiscard]] std::uint32_t submit(const DrawList& list, std::size_t first,
                                       std::size_t count) const;

    /// Runs every vertex once, as a point of the instance at that place in the order.
    void draw_points(std::size_t order_index) const;

private:
    void start_order_at(std::size_t index) const;

    GLuint vertex_array_;
    GLuint order_ = 0;
    GLuint indirect_ = 0;  ///< Zero if the driver cannot draw many ranges in one call.
    GLsizei vertex_count_;
    std::vector<Command> commands_;
};

}  // namespace populace::render
