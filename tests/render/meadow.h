#pragma once

#include "core/random.h"
#include "foliage/record.h"
#include "populace/renderer.h"
#include "samples/nature/nature.h"
#include "support/figures.h"

namespace populace::test {

inline PlantMesh plant_mesh_of(const Model& model) {
    Warnings warnings;
    return must(make_plant_mesh(model, warnings));
}

inline PlantMesh sample_plant(std::string_view name) {
    return plant_mesh_of(must(samples::plant_model(name)));
}

/// A square of 1 m that stands on the middle of its lower edge, and faces +Z.
inline Model blade(const glm::vec3& color = {0.1F, 0.6F, 0.1F}) {
    Model model = model_of(sheet_mesh(2, 5), "blade");
    for (glm::vec3& position : model.meshes[0].positions) position.x -= 0.5F;
    model.materials[0].base_color = {color, 1.0F};
    return model;
}

/// A field of one species with its ground, and a renderer for it.
struct Meadow {
    explicit Meadow(PlantMesh mesh, Species species = {})
        : plants{std::move(mesh)}, field([&] {
              species.name = "plant";
              species.model = "plant.glb";
              species.bounds = plants[0].bounds;
              return must(Field::create({{}, {{.name = "all", .cell_size = 16}}, {species}}));
          }()) {}

    void plant(const glm::dvec3& root, Plant looks = {}) {
        const CellKey cell =
            foliage::Tiling::of(field.setup(), 0).place(foliage::to_steps(root), looks);
        must(field.apply({{{cell, 0, looks}}}));
    }

    /// Over a square of that side, around `camera.origin`.
    void sow(std::uint32_t count, float side) {
        for (std::uint32_t i = 0; i < count; ++i) {
            Random random(7, i);
            const double x = random.between(-side / 2, side / 2);
            const glm::dvec3 offset(x, 0.0, random.between(-side / 2, side / 2));
            plant(camera.origin + offset, {.heading = static_cast<std::uint8_t>(i)});
        }
    }

    /// A slab of 200 m around `camera.origin`, with its top at that height.
    Model& add_ground(const glm::vec3& color, float height = 0.0F) {
        Model& model = ground.emplace_back(
            model_of(box_mesh({-100, height - 0.01F, -100}, {100, height, 100}), "ground"));
        model.materials[0].base_color = {color, 1.0F};
        model.nodes[0].rest.translation = camera.origin;
        return model;
    }

    [[nodiscard]] Scene scene() const { return {nullptr, &field, plants, ground}; }

    /// The renderer lasts until it is reset.
    Image take(const Wind& wind = {}) {
        if (!renderer) renderer = must(Renderer::create(scene(), options));
        report = must(renderer->draw(camera, lighting, wind));
        return renderer->picture();
    }

    [[nodiscard]] glm::ivec3 at(const Image& picture, const glm::vec3& point) const {
        const glm::vec4 clip = camera.to_clip(1.0F) * glm::vec4(point, 1.0F);
        const glm::uvec2 pixel((glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * 64.0F);
        return picture.pixels.at(pixel.y * 128 + pixel.x);
    }

    std::vector<PlantMesh> plants;
    Field field;
    std::vector<Model> ground;
    RendererOptions options{.width = 128, .height = 128, .shadow_side = 0};
    Camera camera{{0.0F, 1.5F, 6.0F}, {0.0F, 0.5F, 0.0F}};
    Lighting lighting;
    std::optional<Renderer> renderer;
    FrameReport report;
};

/// How many pixels differ by more than so many steps of 255.
inline int pixels_apart(const Image& a, const Image& b, float steps = 12.0F) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        count += glm::distance(glm::vec3(a.pixels[i]), glm::vec3(b.pixels[i])) > steps ? 1 : 0;
    return count;
}

}  // namespace populace::test
