#pragma once

#include <map>

#include <fmt/format.h>

#include "populace/thread_pool.h"
#include "populace/world_files.h"
#include "samples/villagers.h"
#include "support/fields.h"
#include "support/figures.h"

namespace populace::test {

namespace fs = std::filesystem;

/// Rolling, with a ridge 14 m high along x = 30 and a gully along x = -30.
inline float ridge_and_gully(float x, float z) {
    return 20 + 2.5F * std::sin(x / 9) * std::cos(z / 13) +
           14 * std::exp(-(x - 30) * (x - 30) / 90) - 8 * std::exp(-(x + 30) * (x + 30) / 70);
}

/// A folder with a ground of 160 m, `tuft.glb`, `hut.glb`, `post.glb` and `person.glb`.
struct Project {
    explicit Project(int samples = 81) {
        std::string heights;
        for (int i = 0; i < samples * samples; ++i) {
            const glm::vec2 at =
                glm::vec2(i % samples, i / samples) * (160.0F / static_cast<float>(samples - 1)) -
                80.0F;
            const long value = std::lround(ridge_and_gully(at.x, at.y) / 50 * 65535);
            heights += {static_cast<char>(value & 255), static_cast<char>(value >> 8)};
        }
        write_text(folder / "land.r16", heights);
        put_box("tuft", {-0.1F, 0, -0.1F}, {0.1F, 0.3F, 0.1F});
        put_box("hut", {-3, 0, -2}, {3, 4, 2});
        put_box("post", {-0.1F, 0, -0.1F}, {0.1F, 3, 0.1F});
        Model person = samples::villager_body(0, 0);
        person.meshes = {*std::ranges::max_element(person.meshes, {}, [](const Mesh& mesh) {
            return -std::ranges::min(mesh.positions, {}, &glm::vec3::y).y;
        })};
        must(write_model(person, folder / "person.glb"));
    }

    void put_box(const std::string& name, const glm::vec3& low, const glm::vec3& high) const {
        must(write_model(model_of(box_mesh(low, high), name), folder / (name + ".glb")));
    }

    /// `members` are those of the world, besides its ground.
    void describe(const std::string& members) const {
        write_text(world,
                   R"({"ground": {"file": "land.r16", "size": [160, 160], "heights": [0, 50]},)" +
                       members + "}");
    }

    Result<BuildWorldReport> try_build(const std::string& out = "built",
                                       const BuildWorldOptions& options = {}) {
        warnings.clear();
        return build_world(world, folder / out, *executor, warnings, options);
    }

    /// The steps that were redone.
    std::vector<std::string> build(const std::string& out = "built",
                                   const BuildWorldOptions& options = {}) {
        std::vector<std::string> names;
        const BuildWorldReport report = must(try_build(out, options));
        for (const BuildWorldReport::Step& step : report.steps) {
            if (step.redone) names.push_back(step.name.substr(step.name.find('/') + 1));
        }
        return names;
    }

    MapScene open(const std::string& members) {
        describe(members);
        warnings.clear();
        return must(open_map(world, *executor, warnings, {.build = folder / "built"}));
    }

    TempFolder folder;
    fs::path world = folder / "world.json";
    std::unique_ptr<Executor> executor = make_thread_pool();
    Warnings warnings;
};

inline constexpr const char* grass =
    R"("foliage": {"layers": [{"density": 2, "plants": ["tuft.glb"]}]},)";
inline constexpr const char* people =
    R"("casts": {"people": {"characters": "person.glb", "clips": ["idle", "walk"]}},)";

/// The triangles of a model, for vertical lines to meet. It shares no code with the builder.
class Plumb {
public:
    explicit Plumb(const Model& model, const std::string& material = {}) {
        for (const Mesh& mesh : model.meshes) {
            if (!material.empty() && model.materials[mesh.material].name != material) continue;
            glm::dmat4 matrix(1.0);
            for (std::uint32_t n = mesh.node; n != none; n = model.nodes[n].parent)
                matrix = glm::dmat4(model.nodes[n].rest.matrix()) * matrix;
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                glm::dmat3 t;
                for (int k = 0; k < 3; ++k)
                    t[k] = matrix * glm::dvec4(mesh.positions[mesh.indices[i + k]], 1);
                const glm::ivec3 low(glm::floor(glm::min(t[0], glm::min(t[1], t[2])) / 2.0));
                const glm::ivec3 high(glm::floor(glm::max(t[0], glm::max(t[1], t[2])) / 2.0));
                for (int x = low.x; x <= high.x; ++x) {
                    for (int z = low.z; z <= high.z; ++z) bins_[{x, z}].push_back(triangles.size());
                }
                triangles.push_back(t);
            }
        }
    }

    [[nodiscard]] std::optional<double> top(const glm::dvec3& p) const {
        std::optional<double> best;
        const auto bin = bins_.find(
            {static_cast<int>(std::floor(p.x / 2)), static_cast<int>(std::floor(p.z / 2))});
        if (bin == bins_.end()) return best;
        for (const std::size_t index : bin->second) {
            const glm::dvec3 a = triangles[index][0], b = triangles[index][1] - a,
                             c = triangles[index][2] - a;
            const double area = b.x * c.z - b.z * c.x;
            const double u = ((p.x - a.x) * c.z - (p.z - a.z) * c.x) / area;
            const double v = (b.x * (p.z - a.z) - b.z * (p.x - a.x)) / area;
            if (std::abs(area) > 1e-9 && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)
                best = std::max(best.value_or(-1e18), a.y + u * b.y + v * c.y);
        }
        return best;
    }

    /// Points all over the triangles, some 30 cm apart.
    [[nodiscard]] std::vector<glm::dvec3> samples() const {
        std::vector<glm::dvec3> points;
        for (const glm::dmat3& t : triangles) {
            const double area = glm::length(glm::cross(t[1] - t[0], t[2] - t[0])) / 2;
            for (int i = 0; i <= static_cast<int>(10 * area); ++i) {
                glm::dvec2 w = glm::fract(glm::dvec2(0.7549, 0.5698) * (i + 1.0));
                if (w.x + w.y > 1) w = 1.0 - w;
                points.push_back(t * glm::dvec3(w, 1 - w.x - w.y));
            }
        }
        return points;
    }

    std::vector<glm::dmat3> triangles;

private:
    std::map<std::pair<int, int>, std::vector<std::size_t>> bins_;
};

}  // namespace populace::test
