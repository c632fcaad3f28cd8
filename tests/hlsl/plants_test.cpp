#include "core/random.h"
#include "kernel.h"
#include "populace/plant_mesh.h"
#include "render/textures.h"
#include "support/any_plant.h"

namespace populace::test {
namespace {

/// `wind_image()` as a GPU filters it, in double precision.
glm::dvec4 noise_at(const Image& noise, const glm::dvec2& uv) {
    const glm::dvec2 at = uv * static_cast<double>(noise.width) - 0.5;
    const glm::dvec2 share = glm::fract(at);
    const auto texel = [&](double right, double down) {
        const glm::uvec2 cell(
            glm::mod(glm::floor(at) + glm::dvec2(right, down), 1.0 * noise.width));
        return glm::dvec4(noise.pixels[cell.y * noise.width + cell.x]) / 255.0;
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x),
                    glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

struct Breeze {
    glm::vec2 direction{0.6F, -0.8F};
    float strength = 0.0F;
    glm::vec2 travel{0.0F};

    /// The formulas of shaders/foliage.glsl, by hand.
    [[nodiscard]] glm::vec3 move(const Image& noise, const glm::dvec3& root,
                                 const glm::dvec3& point, double weight, double sway,
                                 double height) const {
        const glm::dvec2 air(travel);
        const double gust =
            glm::smoothstep(0.3, 0.8, noise_at(noise, (glm::dvec2(root.x, root.z) - air) / 64.0).r);
        const glm::dvec4 eddy =
            noise_at(noise, (glm::dvec2(point.x, point.z) + 0.7 * (point.y - root.y) - air) / 16.0);
        const glm::dvec2 push = glm::dvec2(direction) * (0.1 + 0.8 * gust) +
                                (2.0 * glm::dvec2(eddy.g, eddy.r) - 1.0) * (0.35 + 0.6 * gust);
        const glm::dvec3 way(push.x, -0.35 * weight * glm::dot(push, push), push.y);
        return way * (strength * weight * sway * height) /
               (std::max(glm::length(way), 1.0) * std::sqrt(std::max(height, 1.0)));
    }
};

/// Runs PopulacePlantVertex_float over 200 plants of any looks, whose model is a cloud of points.
struct PlantsProbe {
    struct Instance {
        glm::vec3 root;
        Plant plant;
    };

    PlantsProbe() {
        for (std::uint32_t i = 0; i < 200; ++i) {
            const Plant plant = any_plant(i);
            plants.push_back({glm::vec3(-4.0F, 0.0F, 2.0F) + plant.offset(), plant});
        }
        for (std::uint32_t v = 0; v < 16; ++v) {
            Random random(4, v);
            const float rise = static_cast<float>(v) / 15.0F;
            const glm::vec3 position{random.between(-1, 1), rise * height, random.between(-1, 1)};
            vertices.emplace_back(
                glm::vec4(position, rise), glm::vec4(glm::normalize(position), v % 2),
                glm::vec4(0.2F, rise, 0.6F, 1.0F), glm::vec4(0.3F, rise, 0.8F * rise, 0));
        }
    }

    [[nodiscard]] std::vector<Probed> run(const Breeze& wind) {
        // One that is never drawn comes first, so that populace_first_plant matters.
        std::vector<Instance> padded = plants;
        padded.insert(padded.begin(), Instance{});
        kernel.bind("populace_plants", storage_of(padded));
        kernel.set("populace_first_plant", 1);
        kernel.bind("populace_plant_vertices", storage_of(vertices));
        kernel.set("populace_eye", eye);
        kernel.set("populace_thinning", glm::vec3(thinning.from, thinning.until, thinning.density));
        kernel.set("populace_species",
                   glm::vec4(species.sink, species.color_variation, species.sway, height));
        kernel.set("populace_wind", glm::vec3(wind.direction, wind.strength));
        kernel.set("populace_wind_travel", wind.travel);
        glBindTextureUnit(0, must(render::upload_image(noise, {}, false)));
        return kernel.probe(vertices.size(), plants.size());
    }

    /// Where the CPU puts a vertex in still air, in Populace's space.
    [[nodiscard]] glm::vec3 placed(const Instance& one, const glm::mat4& vertex) const {
        const glm::vec3 whole(one.plant.transform(species).matrix() *
                              glm::vec4(glm::vec3(vertex[0]), 1));
        return one.root + (whole - one.plant.offset()) * growth(one);
    }

    [[nodiscard]] float growth(const Instance& one) const {
        return thinning.growth(one.plant, glm::distance(one.root, eye));
    }

    std::unique_ptr<render::Context> context = must(render::Context::create());
    Kernel kernel{hlsl_tests + "probe.hlsl", "Probe", "PLANTS"};
    Image noise = wind_image();
    Species species{.sink = 0.03F, .color_variation = 0.4F, .sway = 0.2F};
    float height = 1.4F;
    glm::vec3 eye{1.0F, 2.0F, 3.0F};
    Thinning thinning{9.0F, 22.0F, 0.9F};
    std::vector<Instance> plants;
    std::vector<glm::mat4> vertices;
};

glm::vec3 in_unity(const glm::vec3& point) {
    return to_unity * glm::vec4(point, 1.0F);
}

}  // namespace

TEST(HlslPlants, ArePlacedTintedAndThinnedAsOnTheCpu) {
    PlantsProbe probe;
    const std::vector<Probed> drawn = probe.run({});
    float position = 0.0F;
    float looks = 0.0F;
    int shrinking = 0;
    const Probed* got = drawn.data();
    for (const auto& one : probe.plants) {
        shrinking += probe.growth(one) > 0.0F && probe.growth(one) < 1.0F ? 1 : 0;
        for (const glm::mat4& vertex : probe.vertices) {
            const glm::vec3 normal =
                glm::mat3(to_unity) * (one.plant.rotation() * glm::vec3(vertex[1]));
            const glm::vec4 color = vertex[2] * glm::vec4(one.plant.tint(probe.species), 1.0F);
            keep_worst(position, glm::distance(got->position, in_unity(probe.placed(one, vertex))));
            keep_worst(looks, glm::distance(got->normal, normal));
            keep_worst(looks, glm::distance(got->color, color));
            keep_worst(looks, glm::distance(got->uv, {vertex[3].x, 1.0F - vertex[3].y}));
            keep_worst(looks, std::abs(got->trait - vertex[1].w));
            keep_worst(looks, std::abs(got->face_uv.x - vertex[3].z));  // Its openness.
            ++got;
        }
    }
    EXPECT_LT(position, 2e-4F);
    EXPECT_LT(looks, 1e-4F);
    EXPECT_GT(shrinking, 5);
}

TEST(HlslPlants, SwayAsOnTheCpu) {
    PlantsProbe probe;
    for (const Breeze& wind : {Breeze{.strength = 1.0F}, Breeze{{-1, 0}, 0.6F, {41.3F, 7.9F}}}) {
        const std::vector<Probed> drawn = probe.run(wind);
        float worst = 0.0F;
        float most = 0.0F;
        const Probed* got = drawn.data();
        for (const auto& one : probe.plants) {
            for (const glm::mat4& vertex : probe.vertices) {
                const glm::vec3 still = probe.placed(one, vertex);
                const glm::vec3 move =
                    wind.move(probe.noise, one.root, still, vertex[0].w * probe.growth(one),
                              probe.species.sway, probe.height * one.plant.scale());
                keep_worst(worst, glm::distance(got->position, in_unity(still + move)));
                keep_worst(most, glm::length(move));
                ++got;
            }
        }
        // A texture's filter works in 256ths, and the gusts are steep in it.
        EXPECT_LT(worst, 0.02F * most);
        EXPECT_GT(most, 0.1F);
    }
}

}  // namespace populace::test
