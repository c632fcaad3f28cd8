#include "crowd/bake/lods.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <meshoptimizer.h>

#include "crowd/bake/simplifier.h"
#include "crowd/bake/vertex_poser.h"
#include "geometry/join.h"
#include "populace/internal/stages.h"

namespace populace::baking {
namespace {

constexpr std::size_t judged_poses = 10;

/// The error of the first level, as a share of the character's size. Each next one allows more.
constexpr float finest_error = 1.0F / 200;
constexpr float error_step = 1.4F;

using Moments = std::vector<std::pair<const BakedClip*, float>>;

/// The first frame, and then the moments that differ most in shape from those chosen before.
Moments choose_moments(const BakedCrowd& crowd, const Character& who, float& size) {
    const std::vector<std::uint32_t> probes = thinned(vertices_of(crowd, who), 96);
    VertexPoser poser(crowd, who);
    Moments moments;
    std::vector<std::vector<float>> shapes;
    std::vector<float> sizes;
    for (const BakedClip& clip : who.clips) {
        for (int step = 0; step <= 8; ++step) {
            poser.set(
                clip,
                moments.emplace_back(&clip, clip.duration * static_cast<float>(step) / 8).second);
            const std::vector<glm::vec3> at = poser.positions(probes);
            Box box;
            std::vector<float>& shape = shapes.emplace_back();
            for (std::size_t p = 0; p < at.size(); ++p) {
                box.add(at[p]);
                for (const std::size_t skip : {1, 17})
                    shape.push_back(glm::distance(at[p], at[(p + skip) % at.size()]));
            }
            sizes.push_back(std::max({box.size().x, box.size().y, box.size().z}));
        }
    }
    std::ranges::sort(sizes);
    size = sizes[sizes.size() / 2];

    Moments chosen;
    std::vector<float> novelty(moments.size(), std::numeric_limits<float>::max());
    for (std::size_t next = 0; chosen.size() < judged_poses && novelty[next] > 0.0F;) {
        chosen.push_back(moments[next]);
        for (std::size_t m = 0; m < moments.size(); ++m) {
            float sum = 0.0F;
            for (std::size_t i = 0; i < shapes[m].size(); ++i)
                sum += std::abs(shapes[m][i] - shapes[next][i]);
            novelty[m] = std::min(novelty[m], sum);
        }
        next = std::ranges::max_element(novelty) - novelty.begin();
    }
    return chosen;
}

using Levels = std::vector<std::vector<Simplifier::Corner>>;

Levels simplify_surface(const BakedCrowd& crowd, const Character& who, const Part& part,
                        const Surface& surface, const Moments& moments,
                        std::span<const float> errors) {
    std::vector<std::uint32_t> sources;
    const Mesh mesh = cut_out(
        crowd.mesh, std::span(crowd.mesh.indices).subspan(surface.first_index, surface.index_count),
        sources);
    VertexPoser poser(crowd, who);
    std::vector<std::vector<glm::vec3>> poses;
    for (const auto& [clip, time] : moments) {
        poser.set(*clip, time);
        poses.push_back(poser.positions(sources));
    }
    // A region of skin must still meet its neighbours, whichever of them show.
    const bool is_region =
        std::ranges::any_of(part.surfaces, [](const Surface& s) { return !s.covered_by.empty(); });
    Simplifier simplifier(mesh, PosedPoints(mesh, poses), is_region);
    Levels levels;
    for (const float error : errors) {
        for (Simplifier::Corner& corner : levels.emplace_back(simplifier.within(error)))
            corner = {sources[corner.place], sources[corner.look]};
    }
    return levels;
}

/// Appends levels to a crowd's mesh, and a vertex for each corner of a seam that has moved.
class LevelWriter {
public:
    explicit LevelWriter(BakedCrowd& crowd) : crowd_(crowd), mesh_(crowd.mesh) {}

    IndexRange add(const Surface& surface, std::span<const Simplifier::Corner> corners) {
        const std::size_t first = mesh_.indices.size();
        for (const Simplifier::Corner& corner : corners)
            mesh_.indices.push_back(vertex_for(corner));
        std::uint32_t* own = mesh_.indices.data() + first;
        if (!corners.empty() && crowd_.materials[surface.material].alpha_mode != AlphaMode::blend)
            meshopt_optimizeVertexCache(own, own, corners.size(), mesh_.positions.size());
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(corners.size())};
    }

private:
    std::uint32_t vertex_for(const Simplifier::Corner& corner) {
        if (corner.place == corner.look) return corner.look;
        const auto [found, fresh] =
            added_.try_emplace({corner.place, corner.look}, mesh_.positions.size());
        if (!fresh) return found->second;
        const auto copy = [](auto& values, std::size_t vertex, std::size_t width = 1) {
            for (std::size_t i = 0; i < width && !values.empty(); ++i)
                values.push_back(values[vertex * width + i]);
        };
        copy(mesh_.positions, corner.place), copy(crowd_.columns, corner.place);
        copy(mesh_.joints, corner.place, mesh_.influences),
            copy(mesh_.weights, corner.place, mesh_.influences);
        copy(mesh_.normals, corner.look), copy(mesh_.tangents, corner.look);
        copy(mesh_.uvs[0], corner.look), copy(mesh_.colors, corner.look);
        return found->second;
    }

    BakedCrowd& crowd_;
    Mesh& mesh_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> added_;
};

void add_lods(BakedCrowd& crowd, Character& who, Executor& executor) {
    float size = 0.0F;
    const Moments moments = choose_moments(crowd, who, size);
    if (!std::isnormal(size * finest_error)) return;
    std::vector<float> errors{size * finest_error};
    while (errors.size() < Character::max_lods) errors.push_back(errors.back() * error_step);

    std::vector<std::pair<const Part*, Surface*>> surfaces;
    std::size_t last_count = 0;
    for (Part& part : who.parts) {
        for (Surface& surface : part.surfaces) {
            surfaces.emplace_back(&part, &surface);
            last_count += surface.index_count;
        }
    }
    std::vector<Levels> levels(surfaces.size());
    for_each_reporting(executor, surfaces.size(), [&](std::size_t s, unsigned) {
        levels[s] =
            simplify_surface(crowd, who, *surfaces[s].first, *surfaces[s].second, moments, errors);
    });
    LevelWriter writer(crowd);
    for (std::size_t level = 0; level < errors.size(); ++level) {
        std::size_t count = 0;
        for (const Levels& own : levels) count += own[level].size();
        if (count == 0 || 10 * count > 9 * last_count) continue;
        last_count = count;
        who.lods.push_back(errors[level]);
        for (std::size_t s = 0; s < surfaces.size(); ++s) {
            Surface& surface = *surfaces[s].second;
            surface.lods.push_back(writer.add(surface, levels[s][level]));
        }
    }
}

}  // namespace

void add_lods(BakedCrowd& crowd, Executor& executor) {
    Stages stages(executor);
    for (std::size_t c = 0; c < crowd.characters.size(); ++c)
        add_lods(crowd, crowd.characters[c], stages.next({}, 1.0, c, crowd.characters.size()));
}

}  // namespace populace::baking
