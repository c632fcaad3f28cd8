// Stochastic pruning: Cook, Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate
// Detail" (2007).
#include "foliage/lod/pruning.h"

#include <algorithm>
#include <array>

#include "core/random.h"

namespace populace::foliage {
namespace {

/// Pieces of one material and of much the same size, which can stand in for each other.
using Family = std::vector<const Piece*>;

constexpr std::size_t smallest_family = 6;

std::vector<Family> families_of(std::span<const Piece> pieces) {
    Family all;
    for (const Piece& piece : pieces) all.push_back(&piece);
    std::ranges::stable_sort(all, {}, [](const Piece* piece) {
        return std::tuple(piece->surface, piece->thin, piece->width());
    });
    std::vector<Family> families;
    for (const Piece* piece : all) {
        const Piece* first = families.empty() ? nullptr : families.back().front();
        if (first == nullptr || first->surface != piece->surface || first->thin != piece->thin ||
            piece->width() > (piece->thin ? 4.0F : 2.0F) * first->width()) {
            families.emplace_back();
        }
        families.back().push_back(piece);
    }
    return families;
}

/// Reorders them so that any prefix is spread evenly through space.
void interleave(std::span<const Piece*> pieces) {
    if (pieces.size() < 2) return;
    Box box;
    for (const Piece* piece : pieces) box.add(piece->center);
    const glm::vec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::stable_sort(pieces, {}, [&](const Piece* piece) { return piece->center[axis]; });
    // From either end, or the first of every part would lie in the same corner.
    if (Random(pieces.size(), pieces[0]->vertices[0]).below(2) == 1) std::ranges::reverse(pieces);
    const std::size_t half = (pieces.size() + 1) / 2;
    interleave(pieces.first(half));
    interleave(pieces.subspan(half));
    const Family halves(pieces.begin(), pieces.end());
    for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i] = halves[i / 2 + i % 2 * half];
}

/// Points each vertex away from the middle of the surface around it. A card then grows all ways,
/// and a blade only wider. Returns the power of the width with which the area grows.
float set_spread(const Piece& piece, PlantMesh& mesh) {
    const float reach = 3.0F * piece.width();
    const bool card = reach > 0.8F * piece.length();
    const std::size_t stride = 1 + piece.specks.size() / 512;
    for (const std::uint32_t v : piece.vertices) {
        PlantVertex& vertex = mesh.vertices[v];
        glm::vec4 sum(0.0F);
        for (std::size_t s = 0; s < piece.specks.size() && !card; s += stride) {
            const Speck& speck = piece.specks[s];
            const float gap = glm::distance(speck.position, vertex.position) / reach;
            sum += glm::vec4(speck.position, 1.0F) * speck.area * std::max(1.0F - gap * gap, 0.0F);
        }
        const glm::vec3 middle = sum.w > 0.0F ? glm::vec3(sum) / sum.w : vertex.position;
        vertex.spread = vertex.position - (card ? piece.center : middle);
    }
    float doubled = 0.0F;
    const auto grown = [&](std::size_t i) {
        return mesh.vertices[piece.indices[i]].position + mesh.vertices[piece.indices[i]].spread;
    };
    for (std::size_t i = 0; i < piece.indices.size(); i += 3)
        doubled += area_of(grown(i), grown(i + 1), grown(i + 2));
    return std::clamp(std::log2(doubled / piece.area), 0.7F, 2.0F);
}

/// The shape that a family would sweep if it were spun about its upright axis.
class Crown {
public:
    explicit Crown(const Family& family) {
        glm::vec4 sum(0.0F);
        for (const Piece* piece : family) {
            box_.add(piece->box);
            sum += glm::vec4(piece->center, 1.0F) * piece->area;
        }
        axis_ = glm::vec2(sum.x, sum.z) / sum.w;
        for (const Piece* piece : family) {
            for (const Speck& speck : piece->specks) {
                const glm::vec3& at = speck.position;
                float& radius = radii_[std::lround(ring_at(at.y))];
                radius = std::max(radius, speck.color.a * glm::distance({at.x, at.z}, axis_));
            }
        }
    }

    [[nodiscard]] const Box& box() const { return box_; }

    /// `point`, or one near it that is inside.
    [[nodiscard]] glm::vec3 hold(const glm::vec3& point) const {
        const float ring = ring_at(point.y);
        const auto below = std::min(static_cast<std::size_t>(ring), radii_.size() - 2);
        const float radius =
            glm::mix(radii_[below], radii_[below + 1], ring - static_cast<float>(below));
        const glm::vec2 out = glm::vec2(point.x, point.z) - axis_;
        const glm::vec2 held =
            axis_ + out * std::min(1.1F * radius / (glm::length(out) + 1e-9F), 1.0F);
        return {held.x, std::clamp(point.y, box_.min.y, box_.max.y), held.y};
    }

private:
    [[nodiscard]] float ring_at(float y) const {
        return 6 * std::clamp((y - box_.min.y) / (box_.size().y + 1e-9F), 0.0F, 1.0F);
    }

    Box box_;
    glm::vec2 axis_{0.0F};
    std::array<float, 7> radii_{};
};

/// Draws a card inward as it grows to `most` times its width, so that its crown keeps its outline.
void keep_outline(const Piece& piece, const Crown& crown, float most, PlantMesh& mesh) {
    if (piece.length() > 4.0F * piece.width() || most < 1.01F) return;
    const Box& box = crown.box();
    const glm::vec3 outward = (piece.center - box.center()) / (0.5F * box.size() + 1e-9F);
    for (const std::uint32_t v : piece.vertices) {
        PlantVertex& vertex = mesh.vertices[v];
        const glm::vec3 spread = vertex.spread - outward * (0.14F * piece.width());
        const glm::vec3 grown = vertex.position + spread * (most - 1.0F);
        // The corners of a cut-out are empty, and may stick out.
        const glm::vec3 held =
            glm::mix(grown, crown.hold(grown), std::min(0.45F + piece.opacity, 1.0F));
        vertex.spread = (held - vertex.position) / (most - 1.0F);
    }
}

void set_course(const Piece& piece, const glm::vec3& course, PlantMesh& mesh) {
    glm::vec3 pivot = piece.center;
    const bool rooted = piece.box.min.y < 0.05F * piece.box.max.y;
    for (const std::uint32_t v : piece.vertices) {
        if (rooted && mesh.vertices[v].position.y < pivot.y) pivot = mesh.vertices[v].position;
    }
    for (const std::uint32_t v : piece.vertices) {
        PlantVertex& vertex = mesh.vertices[v];
        vertex.pivot = pivot;
        vertex.grow_from = course.x;
        vertex.grow_until = course.y;
        vertex.gone_at = course.z;
    }
}

void prune_family(Family family, PlantMesh& mesh) {
    const Crown crown(family);
    const glm::vec3 size = crown.box().size();
    float area = 0.0F;
    float solid = 0.0F;
    float power = 0.0F;
    for (const Piece* piece : family) {
        area += piece->area;
        solid += piece->area * piece->opacity;
        power += piece->area * set_spread(*piece, mesh);
    }
    power /= area;
    const float width = family[family.size() / 2]->width();
    const float across = std::max(size.x, size.z);

    // Growth starts when what the eye can pick out is a few pixels wide. A card with holes shows
    // several leaves, so it is larger by then.
    const float pixels = glm::mix(4.0F, 6.0F, power - 1.0F) / std::max(solid / area, 0.33F);
    const float from = width / pixels;
    const float fewest = glm::mix(12.0F, 2.5F, solid / area);
    const float most =
        std::max(std::min(std::pow(static_cast<float>(family.size()) / fewest, 1 / power),
                          0.6F * across / width),
                 1.0F);
    const float until = from * std::pow(most, 1 / growth_power);

    // Once they can grow no more, a dense crown still has leaves to spare.
    const float layers = 0.5F * solid / (0.7F * across * size.y + 1e-12F);
    const float share_at_most = std::pow(most, -power);
    const float spare = std::max(layers / 2.2F, 1.0F);

    // The topmost piece stays, since the tip of a tree makes its outline.
    interleave(family);
    const auto top =
        std::ranges::max_element(family, {}, [](const Piece* p) { return p->box.max.y; });
    std::rotate(family.begin(), top, top + 1);
    float before = 0.0F;
    for (const Piece* piece : family) {
        const float rank = (before + 0.5F * piece->area) / area;
        float half_gone = from * std::pow(rank, -1 / (power * growth_power));
        if (rank < share_at_most) half_gone = until * share_at_most / rank;
        const bool stays = before == 0.0F || rank * spare < share_at_most;
        keep_outline(*piece, crown, most, mesh);
        set_course(*piece, {from, until, stays ? PlantVertex().gone_at : half_gone / 0.82F}, mesh);
        before += piece->area;
    }
}

}  // namespace

void plan_pruning(std::span<const Piece> pieces, PlantMesh& mesh) {
    float whole = 0.0F;
    for (const Piece& piece : pieces) whole += piece.area * piece.opacity;
    for (const Family& family : families_of(pieces)) {
        if (family.size() >= smallest_family) {
            prune_family(family, mesh);
            continue;
        }
        // Too few to stand in for each other: minor ones go once they are well under a pixel wide.
        float area = 0.0F;
        for (const Piece* piece : family) area += piece->area * piece->opacity;
        for (const Piece* piece : family) {
            if (area < 0.15F * whole) set_course(*piece, {1, 1, 1.5F * piece->width()}, mesh);
        }
    }
}

}  // namespace populace::foliage
