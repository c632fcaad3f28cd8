#pragma once

#include "io/engines/deep_image.h"
#include "populace/export_folder.h"
#include "project/exports/performer.h"

namespace populace::project {

/// The most frames of that many vertices that the options leave room for.
[[nodiscard]] std::size_t vat_room(std::size_t vertices, const ExportFolderOptions& options);

/// Holds every vertex's offset from `rest` in every frame, in Blender's axes. It has no flat side.
[[nodiscard]] Box vat_range(Performer& performer, std::span<const Sampling> samplings,
                            std::span<const PosedVertex> rest);

/// The farthest that the image's rounding can move a vertex, in metres.
[[nodiscard]] float vat_rounding(const Box& range, VatImage format);

/// OpenVAT's image: offsets in the top half, and normals in the bottom one.
class VatTexture {
public:
    /// The samplings must fit `vat_room`, and `rest` must outlive it.
    VatTexture(Performer& performer, std::span<const Sampling> samplings,
               std::span<const PosedVertex> rest, const ExportFolderOptions& options);

    [[nodiscard]] const io::DeepImage& image() const { return image_; }
    [[nodiscard]] const Box& range() const { return range_; }

    /// The centre of a vertex's texel in the first frame.
    [[nodiscard]] glm::vec2 uv(std::size_t vertex) const;

    /// The positions that a shader gets back.
    void decode(std::size_t frame, std::span<PosedVertex> out) const;

private:
    [[nodiscard]] std::size_t place(std::size_t vertex, std::size_t frame) const;
    [[nodiscard]] glm::u16vec3 texel_of(const glm::vec3& shares) const;

    std::span<const PosedVertex> rest_;
    std::size_t frames_;
    VatImage format_;
    Box range_;
    io::DeepImage image_;
};

}  // namespace populace::project
