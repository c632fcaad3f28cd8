#include "foliage/lod/levels.h"

#include <algorithm>

#include <meshoptimizer.h>

namespace populace::foliage {
namespace {

/// How far simplifying may move a surface, in pixels.
constexpr float allowed_error = 0.7F;

/// A piece with its seams closed, since the simplifier cannot remove a vertex where seams meet.
class Reducer {
public:
    Reducer(const Piece& piece, const PlantMesh& mesh)
        : piece_(&piece), mesh_(&mesh), best_(piece.indices) {
        if (piece.indices.size() <= 6) return;
        std::vector<glm::vec3> positions;
        positions.reserve(piece.vertices.size());
        for (const std::uint32_t v : piece.vertices) positions.push_back(mesh.vertices[v].position);
        std::vector<std::uint32_t> welded = weld(positions);
        for (std::uint32_t v = 0; v < welded.size(); ++v) {
            const bool first = welded[v] == v;
            welded[v] = first ? static_cast<std::uint32_t>(twins_.size()) : welded[welded[v]];
            if (first) twins_.emplace_back();
            twins_[welded[v]].push_back(piece.vertices[v]);
        }
        for (const std::uint32_t index : piece.indices) {
            corners_.push_back(
                welded[std::ranges::lower_bound(piece.vertices, index) - piece.vertices.begin()]);
        }
    }

    /// Its triangles at a pixel size, which must not be less than in the last call.
    std::span<const std::uint32_t> at(float pixel_size) {
        const PlantVertex& any = mesh_->vertices[piece_->vertices[0]];
        if (pixel_size >= any.gone_at) return {};
        if (corners_.empty() || pixel_size == 0.0F || best_.size() == 3) return best_;
        const std::vector<glm::vec3> positions = positions_at(pixel_size);
        const float scale = meshopt_simplifyScale(&positions[0].x, positions.size(), 12);
        const std::size_t fewest = piece_->thin ? 6 : 24;
        std::vector<std::uint32_t> fewer(corners_.size());
        // A piece that is itself about a pixel wide would collapse, so hold back until it does not.
        for (std::size_t target = fewest; target < best_.size(); target += target / 6 * 3) {
            const std::span result(
                fewer.data(), meshopt_simplify(fewer.data(), corners_.data(), corners_.size(),
                                               &positions[0].x, positions.size(), 12, target,
                                               allowed_error * pixel_size / scale, 0, nullptr));
            if (result.size() >= best_.size()) break;
            if (area(result, positions) < 0.7F * area(corners_, positions)) continue;
            best_.clear();
            for (std::size_t i = 0; i < result.size(); i += 3) reopen(result.subspan(i, 3));
            break;
        }
        return best_;
    }

private:
    /// As grown, but not as shrunk.
    [[nodiscard]] std::vector<glm::vec3> positions_at(float pixel_size) const {
        std::vector<glm::vec3> positions;
        positions.reserve(twins_.size());
        for (const std::vector<std::uint32_t>& twins : twins_) {
            PlantVertex vertex = mesh_->vertices[twins[0]];
            vertex.gone_at = PlantVertex().gone_at;
            positions.push_back(vertex.at(pixel_size));
        }
        return positions;
    }

    static float area(std::span<const std::uint32_t> corners, std::span<const glm::vec3> at) {
        float sum = 0.0F;
        for (std::size_t i = 0; i < corners.size(); i += 3)
            sum += area_of(at[corners[i]], at[corners[i + 1]], at[corners[i + 2]]);
        return sum;
    }

    /// Of the vertices at a triangle's corners, takes those that lie on one side of any seam.
    void reopen(std::span<const std::uint32_t> corners) {
        const std::vector<PlantVertex>& all = mesh_->vertices;
        const auto some = [&](int k) {
            const std::vector<std::uint32_t>& twins = twins_[corners[k]];
            return std::span(twins).first(std::min<std::size_t>(twins.size(), 8));
        };
        const auto gap = [&](std::uint32_t a, std::uint32_t b) {
            return glm::distance(all[a].uv, all[b].uv) +
                   0.05F * glm::distance(all[a].normal, all[b].normal);
        };
        glm::uvec3 chosen(some(0)[0], some(1)[0], some(2)[0]);
        float least = std::numeric_limits<float>::max();
        for (const std::uint32_t a : some(0)) {
            for (const std::uint32_t b : some(1)) {
                for (const std::uint32_t c : some(2)) {
                    const float sum = gap(a, b) + gap(b, c) + gap(c, a);
                    if (sum < least) chosen = {a, b, c};
                    least = std::min(least, sum);
                }
            }
        }
        best_.insert(best_.end(), {chosen.x, chosen.y, chosen.z});
    }

    const Piece* piece_;
    const PlantMesh* mesh_;
    std::vector<std::uint32_t> best_;
    std::vector<std::uint32_t> corners_;             ///< Into `twins_`.
    std::vector<std::vector<std::uint32_t>> twins_;  ///< The vertices at each position.
};

}  // namespace

void build_levels(std::span<const Piece> pieces, PlantMesh& mesh) {
    std::vector<Reducer> reducers;
    reducers.reserve(pieces.size());
    for (const Piece& piece : pieces) reducers.emplace_back(piece, mesh);
    const float size = glm::length(mesh.bounds.size());
    std::size_t last_count = 0;
    for (int step = 0; step <= 19; ++step) {
        const float pixel_size = step == 0 ? 0.0F : size * std::exp2(0.5F * (step - 21.0F));
        std::vector<std::vector<std::uint32_t>> level(mesh.surfaces.size());
        std::size_t count = 0;
        for (std::size_t p = 0; p < pieces.size(); ++p) {
            const std::span<const std::uint32_t> indices = reducers[p].at(pixel_size);
            std::vector<std::uint32_t>& list = level[pieces[p].surface];
            list.insert(list.end(), indices.begin(), indices.end());
            count += indices.size();
        }
        if (step > 0 && 5 * count > 4 * last_count) continue;
        last_count = count;
        mesh.levels.push_back(pixel_size);
        for (std::size_t s = 0; s < level.size(); ++s) {
            std::vector<std::uint32_t>& list = level[s];
            mesh.surfaces[s].levels.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                                               static_cast<std::uint32_t>(list.size())});
            mesh.indices.insert(mesh.indices.end(), list.begin(), list.end());
        }
    }
}

}  // namespace populace::foliage
