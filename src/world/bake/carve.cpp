#include "world/bake/carve.h"

#include <algorithm>
#include <unordered_map>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"

// Whether an edge is halved depends on its two ends alone, so the triangles on both sides agree.
namespace populace::world {
namespace {

/// Edges may be this much longer for each metre from the shoulder.
constexpr double coarsening = 0.2;

/// The longest edge that may cross a tunnel's wall, in metres.
constexpr double wall_edge = 0.3;

/// Farther than this from a tunnel, in metres, the height of a vertex plays no part in refining.
constexpr double distant_bore = 64.0;

/// Remembers what holds in squares of the plan, which spares most vertices any search.
class Vicinities {
public:
    const Earthworks::Vicinity& at(const glm::dvec3& point, const Earthworks& works) {
        const glm::dvec2 square = glm::floor(glm::dvec2(point.x, point.z) / side);
        auto& [key, known] = slots_[static_cast<std::uint64_t>(
                                        static_cast<std::int64_t>(square.x + 157 * square.y)) %
                                    slots_.size()];
        if (std::exchange(key, square) != square)
            works.survey(glm::dvec3(square.x + 0.5, 0, square.y + 0.5) * side, 0.71 * side, known);
        return known;
    }

private:
    static constexpr double side = 8.0;

    std::vector<std::pair<glm::dvec2, Earthworks::Vicinity>> slots_{4096, {glm::dvec2(0.5), {}}};
};

class Carver {
public:
    Carver(Mesh& mesh, const glm::dvec3& offset, const Earthworks& works)
        : mesh_(mesh), offset_(offset), works_(works) {
        reserve_large(fates_, 2 * mesh.positions.size());
        fates_.resize(mesh.positions.size());
    }

    Result<void> run(foliage::Surface& changed, Executor& executor) {
        vicinities_.resize(executor.workers());
        shape_from(0, executor);
        const std::size_t own = fates_.size();
        const std::vector<std::uint32_t> whole = std::exchange(mesh_.indices, {});
        reserve_large(mesh_.positions, 2 * own), reserve_large(mesh_.normals, 2 * own);
        reserve_large(mesh_.indices, whole.size() + whole.size() / 2);
        for (std::size_t i = 0; i < whole.size(); i += 3) {
            const std::size_t plain = i;
            while (i < whole.size() && is_plain(&whole[i])) i += 3;
            mesh_.indices.insert(mesh_.indices.end(), whole.data() + plain, whole.data() + i);
            if (i == whole.size()) break;
            refine({whole[i], whole[i + 1], whole[i + 2]});
            if (fates_.size() <= limits::vertices) continue;
            return fail(fmt::format("with its roads the ground would have more than {} vertices",
                                    limits::vertices),
                        "use shorter roads, or \"fit\": \"drape\"");
        }
        shape_from(own, executor);
        for (std::size_t v = 0; v < fates_.size(); ++v) mesh_.positions[v].y = fates_[v].y;
        finish_moved(changed);
        return {};
    }

private:
    /// What the roads do to a vertex.
    struct Fate {
        float y = 0.0F;
        float gap = 0.0F;
        float bore = 0.0F;
        bool moved = false;
        bool known = false;  ///< Otherwise only `gap` and `bore` are, and no tunnel is near.
    };

    void shape_from(std::size_t first, Executor& executor) {
        constexpr std::size_t piece = 4096;
        executor.for_each(
            (fates_.size() - first + piece - 1) / piece, [&](std::size_t index, unsigned worker) {
                const std::size_t start = first + index * piece;
                for (std::size_t v = start; v < std::min(fates_.size(), start + piece); ++v) {
                    if (!fates_[v].known)
                        fates_[v] = fate_of(static_cast<std::uint32_t>(v), worker, true);
                }
            });
    }

    /// Gives the vertices that moved new normals, and adds their triangles to `changed`.
    void finish_moved(foliage::Surface& changed) {
        std::vector<glm::vec3> normals(fates_.size(), glm::vec3(0.0F));
        std::vector<std::uint32_t> places(fates_.size(), none);
        for (std::size_t i = 0; i < mesh_.indices.size(); i += 3) {
            glm::uvec3 corners(mesh_.indices[i], mesh_.indices[i + 1], mesh_.indices[i + 2]);
            if (!fates_[corners.x].moved && !fates_[corners.y].moved && !fates_[corners.z].moved)
                continue;
            const std::vector<glm::vec3>& at = mesh_.positions;
            const glm::vec3 facing =
                glm::cross(at[corners.y] - at[corners.x], at[corners.z] - at[corners.x]);
            for (int k = 0; k < 3; ++k) {
                normals[corners[k]] += facing;
                std::uint32_t& place = places[corners[k]];
                if (place == none) {
                    place = static_cast<std::uint32_t>(changed.vertices.size());
                    changed.vertices.push_back(world_of(corners[k]));
                }
                corners[k] = place;
            }
            changed.triangles.push_back(corners);
        }
        for (std::size_t v = 0; v < fates_.size(); ++v) {
            if (fates_[v].moved && glm::length(normals[v]) > 1e-9F)
                mesh_.normals[v] = glm::normalize(normals[v]);
        }
    }

    /// A quick test for triangles that `refine` would leave as they are.
    [[nodiscard]] bool is_plain(const std::uint32_t* corners) const {
        const Fate &a = fates_[corners[0]], &b = fates_[corners[1]], &c = fates_[corners[2]];
        const auto span = [&](int axis) {
            const auto [low, high] =
                std::minmax({mesh_.positions[corners[0]][axis], mesh_.positions[corners[1]][axis],
                             mesh_.positions[corners[2]][axis]});
            return high - low;
        };
        const float across = span(0) + span(2);
        return across < 0.9F * coarsening * std::min({a.gap, b.gap, c.gap}) &&
               across + std::abs(a.y - b.y) + std::abs(b.y - c.y) <
                   std::min({a.bore, b.bore, c.bore});
    }

    [[nodiscard]] glm::dvec3 world_of(std::uint32_t v) const {
        return offset_ + glm::dvec3(mesh_.positions[v]);
    }

    [[nodiscard]] Fate fate_of(std::uint32_t v, unsigned worker, bool whole) {
        constexpr double close = 4.0;
        glm::dvec3 at = world_of(v);
        const Earthworks::Vicinity& around = vicinities_[worker].at(at, works_);
        const double gap = around.gap > close ? around.gap : works_.gap(at, around);
        if (!whole && around.bore > distant_bore)
            return {mesh_.positions[v].y, static_cast<float>(gap), static_cast<float>(around.bore)};
        const bool kept = at.y > around.untouched.min && at.y < around.untouched.max;
        const double y = kept ? at.y : works_.shape(at, around);
        const bool moved = std::abs(y - at.y) > 1e-4;
        at.y = y;
        return {moved ? static_cast<float>(y - offset_.y) : mesh_.positions[v].y,
                static_cast<float>(gap),
                static_cast<float>(around.bore > close ? around.bore : works_.bore(at)), moved,
                true};
    }

    /// Its length in plan if it must be halved, and otherwise zero.
    [[nodiscard]] float excess(std::uint32_t a, std::uint32_t b) const {
        const glm::vec3 step = mesh_.positions[a] - mesh_.positions[b];
        const float length = std::sqrt(step.x * step.x + step.z * step.z);
        const double gap = (fates_[a].gap + fates_[b].gap - length) / 2;
        const double longest =
            Earthworks::shoulder + coarsening * std::max(gap - Earthworks::shoulder, 0.0);
        if (gap < Earthworks::reach && length > longest) return length;
        const bool by_tunnel = std::max(fates_[a].bore, fates_[b].bore) <= distant_bore;
        const float rise = by_tunnel ? fates_[a].y - fates_[b].y : 0.0F;
        const float slant = std::sqrt(length * length + rise * rise);
        const bool at_wall = std::abs(fates_[a].bore) + std::abs(fates_[b].bore) < 2 * slant;
        return at_wall && slant > wall_edge && length > 0.05F ? length : 0.0F;
    }

    std::uint32_t add_between(std::uint32_t a, std::uint32_t b, float share) {
        const auto blend = [&](auto& values) {
            if (!values.empty()) values.push_back(glm::mix(values[a], values[b], share));
        };
        blend(mesh_.positions), blend(mesh_.normals), blend(mesh_.colors);
        for (std::vector<glm::vec2>& set : mesh_.uvs) blend(set);
        if (!mesh_.tangents.empty()) mesh_.tangents.push_back(mesh_.tangents[a]);
        glm::vec3& normal = mesh_.normals.back();
        normal = glm::length(normal) > 1e-3F ? glm::normalize(normal) : mesh_.normals[a];
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

    /// The middle of an edge, or where it meets a tunnel's wall. No edge is asked for both.
    std::uint32_t split(std::uint32_t a, std::uint32_t b, bool at_wall) {
        if (a > b) std::swap(a, b);
        const auto [found, fresh] = splits_.try_emplace(std::uint64_t{a} << 32U | b, 0);
        if (!fresh) return found->second;
        const Fate from = fates_[a];
        const Fate to = fates_[b];
        const float share = at_wall ? from.bore / (from.bore - to.bore) : 0.5F;
        found->second = add_between(a, b, share);
        fates_.push_back(at_wall ? Fate{glm::mix(from.y, to.y, share), from.gap, 0.0F,
                                        from.moved || to.moved, true}
                                 : fate_of(found->second, 0, false));
        return found->second;
    }

    void refine(const glm::uvec3& corners) {
        int longest = 0;
        float most = 0.0F;
        for (int k = 0; k < 3; ++k) {
            const float length = excess(corners[k], corners[(k + 1) % 3]);
            if (length > most) longest = k, most = length;
        }
        if (most == 0.0F || fates_.size() > limits::vertices) return keep_outside(corners);
        const std::uint32_t a = corners[longest], b = corners[(longest + 1) % 3],
                            c = corners[(longest + 2) % 3];
        const std::uint32_t middle = split(a, b, false);
        refine({a, middle, c});
        refine({middle, b, c});
    }

    void keep_outside(const glm::uvec3& corners) {
        std::array<std::uint32_t, 4> polygon{};
        std::size_t size = 0;
        for (int k = 0; k < 3; ++k) {
            const std::uint32_t a = corners[k], b = corners[(k + 1) % 3];
            if (fates_[a].bore > 0.0F) polygon[size++] = a;
            if ((fates_[a].bore > 0.0F) != (fates_[b].bore > 0.0F))
                polygon[size++] = split(a, b, true);
        }
        for (std::size_t k = 2; k < size; ++k) {
            for (const std::uint32_t v : {polygon[0], polygon[k - 1], polygon[k]})
                mesh_.indices.push_back(v);
        }
    }

    Mesh& mesh_;
    glm::dvec3 offset_;
    const Earthworks& works_;
    std::vector<Fate> fates_;
    std::vector<Vicinities> vicinities_;  ///< For each worker.
    std::unordered_map<std::uint64_t, std::uint32_t> splits_;
};

}  // namespace

Result<void> carve(Mesh& mesh, const glm::dvec3& offset, const Earthworks& works,
                   foliage::Surface& changed, Executor& executor) {
    return Carver(mesh, offset, works).run(changed, executor);
}

}  // namespace populace::world
