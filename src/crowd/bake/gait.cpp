#include "crowd/bake/gait.h"

#include <algorithm>

#include "crowd/bake/vertex_poser.h"

// A clip with root motion travels as far as that. Any other travels as fast as the ground would
// have to move under it to keep up with whatever touches it.
namespace populace::baking {
namespace {

constexpr int gait_steps = 48;

glm::vec2 plan_of(const glm::vec3& point) {
    return {point.x, point.z};
}

glm::vec2 median_of(std::vector<glm::vec2> moves) {
    glm::vec2 median(0.0F);
    for (int axis = 0; axis < 2 && !moves.empty(); ++axis) {
        const auto middle = moves.begin() + std::ssize(moves) / 2;
        std::nth_element(
            moves.begin(), middle, moves.end(),
            [axis](const glm::vec2& a, const glm::vec2& b) { return a[axis] < b[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

/// How the lowest vertex moves in each step in which it is at the ground.
std::vector<glm::vec2> contact_moves(VertexPoser& poser, const BakedClip& clip,
                                     std::span<const std::uint32_t> feet, float height) {
    std::vector<std::pair<float, glm::vec2>> lowest;
    poser.set(clip, 0.0F);
    std::vector<glm::vec3> before = poser.positions(feet);
    for (int step = 1; step <= gait_steps; ++step) {
        poser.set(clip, clip.duration * static_cast<float>(step) / gait_steps);
        std::vector<glm::vec3> after = poser.positions(feet);
        std::size_t low = 0;
        for (std::size_t v = 1; v < feet.size(); ++v) {
            if (before[v].y + after[v].y < before[low].y + after[low].y) low = v;
        }
        lowest.emplace_back((before[low].y + after[low].y) / 2, plan_of(after[low] - before[low]));
        before = std::move(after);
    }
    std::ranges::stable_sort(lowest, {}, [](const auto& item) { return item.first; });
    const float ground = lowest[gait_steps / 8].first + 0.03F * height;
    std::vector<glm::vec2> moves;
    for (const auto& [y, move] : lowest) {
        if (y <= ground) moves.push_back(move);
    }
    return moves;
}

/// The mean of the largest group of like moves, or zero if that is small. A swinging foot may brush
/// the ground too, but never at a steady speed.
glm::vec2 steadiest(std::span<const glm::vec2> moves) {
    glm::vec3 best(0.0F);
    for (const glm::vec2& candidate : moves) {
        glm::vec3 sum(0.0F);
        for (const glm::vec2& move : moves) {
            if (glm::distance(move, candidate) <= 0.2F * glm::length(candidate) + 1e-12F)
                sum += glm::vec3(move, 1.0F);
        }
        if (sum.z > best.z) best = sum;
    }
    const bool steady = best.z >= std::max(0.25F * static_cast<float>(moves.size()), 6.0F);
    return steady ? glm::vec2(best) / best.z : glm::vec2(0.0F);
}

void measure_gait(VertexPoser& poser, const std::vector<std::uint32_t>& vertices, BakedClip& clip) {
    if (clip.duration <= 0.0F) return;
    poser.set(clip, clip.duration);
    std::vector<glm::vec3> last = poser.positions(vertices);
    poser.set(clip, 0.0F);
    const std::vector<glm::vec3> first = poser.positions(vertices);
    Box box;
    std::vector<glm::vec2> moves;
    for (std::size_t v = 0; v < first.size(); ++v) {
        box.add(first[v]);
        moves.push_back(plan_of(last[v] - first[v]));
    }
    const float height = box.size().y;
    if (const glm::vec2 moved = median_of(moves); glm::length(moved) > 0.1F * height) {
        clip.travel = clip.root_motion = moved;
        return;
    }
    std::vector<std::uint32_t> feet;
    for (std::size_t v = 0; v < first.size(); ++v) {
        if (first[v].y <= box.min.y + 0.2F * height) feet.push_back(vertices[v]);
    }
    const glm::vec2 travel =
        -steadiest(contact_moves(poser, clip, thinned(feet, 300), height)) * float{gait_steps};
    if (glm::length(travel) > 0.1F * height) clip.travel = travel;
}

}  // namespace

void measure_gaits(BakedCrowd& crowd, Executor& executor) {
    for (Character& who : crowd.characters) {
        const std::vector<std::uint32_t> vertices = thinned(vertices_of(crowd, who), 4000);
        executor.for_each(who.clips.size(), [&](std::size_t clip, unsigned) {
            VertexPoser poser(crowd, who);
            measure_gait(poser, vertices, who.clips[clip]);
        });
    }
}

}  // namespace populace::baking
