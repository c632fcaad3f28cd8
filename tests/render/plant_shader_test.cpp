#include "meadow.h"
#include "render/context.h"
#include "render/field_pass.h"
#include "render/targets.h"
#include "render/textures.h"
#include "support/any_plant.h"

namespace populace::test {
namespace {

struct Shaded {
    glm::vec3 position;
    glm::vec3 color;
};

/// Runs shaders/plant.vert over every vertex of 200 plants of any looks, and reads the results
/// back.
struct PlantProbe {
    PlantProbe() {
        for (std::uint32_t i = 0; i < 200; ++i) must(meadow.field.apply({{{{}, 0, any_plant(i)}}}));
    }

    [[nodiscard]] const Species& species() const { return meadow.field.setup().species[0]; }
    [[nodiscard]] std::span<const Plant> plants() const { return meadow.field.cell(0).plants; }
    [[nodiscard]] const std::vector<PlantVertex>& vertices() const {
        return meadow.plants[0].vertices;
    }

    [[nodiscard]] std::vector<Shaded> run(const Wind& wind, float pixel_angle) const {
        using namespace render;
        const std::unique_ptr<Context> context = must(Context::create());
        const Targets targets = must(Targets::create(meadow.options));
        targets.begin_picture();
        bind_texture(Unit::noise, must(upload_image(wind_image(), {}, false)));
        PlantPool pool;
        must(pool.require(meadow.field, std::array{0U}));
        const Program program = must(
            Program::link("plant.vert", "plant.frag", "#define WIND\n", {"v_position", "v_color"}));
        render::Shot({eye}, {}, wind, meadow.options).set(program, 0);
        set_species(program, species(), thinning);
        program.set("u_pixel", glm::vec2(pixel_angle, 0.0F));
        program.set("u_cover_area", glm::vec4(1e6F));
        upload_plant(meadow.plants[0]);
        glVertexAttrib3f(0, 0, 0, 0);
        glVertexAttribI1ui(1, pool.first(0));

        std::vector<Shaded> out(plants().size() * vertices().size());
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_ARRAY_BUFFER));
        fill_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, out, GL_STREAM_READ);
        glEnable(GL_RASTERIZER_DISCARD);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArraysInstanced(GL_POINTS, 0, static_cast<GLsizei>(vertices().size()),
                              static_cast<GLsizei>(plants().size()));
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                           static_cast<GLsizeiptr>(out.size() * sizeof(Shaded)), out.data());
        must(check_gl("probing"));
        return out;
    }

    Meadow meadow{sample_plant(samples::plant_names()[0]),
                  {.sink = 0.03F, .color_variation = 0.4F, .sway = 0.2F}};
    glm::vec3 eye{1.0F, 2.0F, 3.0F};
    Thinning thinning{9.0F, 22.0F, 0.9F};
};

}  // namespace

TEST(PlantShader, PlacesTintsThinsAndPrunesAsTheCpuDoesWithinTheBounds) {
    const PlantProbe probe;
    constexpr float pixel_angle = 0.002F;
    const std::vector<Shaded> shaded = probe.run({.strength = 0.0F}, pixel_angle);
    const Box& bounds = probe.species().bounds;
    float worst = 0.0F;
    float worst_color = 0.0F;
    int shrinking = 0;
    int pruned = 0;
    const Shaded* got = shaded.data();
    for (const Plant& plant : probe.plants()) {
        const float distance = glm::distance(plant.offset(), probe.eye);
        const float growth = probe.thinning.growth(plant, distance);
        const glm::mat4 matrix = plant.transform(probe.species()).matrix();
        shrinking += growth > 0.0F && growth < 1.0F ? 1 : 0;
        for (const PlantVertex& vertex : probe.vertices()) {
            const glm::vec3 local = vertex.at(distance * pixel_angle / plant.scale());
            pruned += glm::distance(local, vertex.position) > 0.01F ? 1 : 0;
            const glm::vec3 whole(matrix * glm::vec4(glm::clamp(local, bounds.min, bounds.max), 1));
            const glm::vec3 color = vertex.color * plant.tint(probe.species());
            worst = std::max(worst,
                             glm::distance(got->position, glm::mix(plant.offset(), whole, growth)));
            worst_color = std::max(worst_color, glm::distance(got->color, color));
            ++got;
        }
    }
    EXPECT_LT(worst, 2e-4F);
    EXPECT_LT(worst_color, 1e-5F);
    EXPECT_GT(shrinking, 5);
    EXPECT_GT(pruned, 1000);
}

TEST(PlantShader, WindMovesNoVertexPastItsSwayAndRootsNotAtAll) {
    PlantProbe probe;
    probe.thinning = {1e3F, 1e4F};
    const std::vector<Shaded> calm = probe.run({.strength = 0.0F}, 0.0F);
    float most = 0.0F;
    int roots = 0;
    for (const double time : {0.0, 3.7, 1e6}) {
        const std::vector<Shaded> blown = probe.run({.time = time}, 0.0F);
        for (std::size_t i = 0; i < calm.size(); ++i) {
            const float limit = probe.species().sway * probe.species().bounds.size().y *
                                probe.plants()[i / probe.vertices().size()].scale();
            const float moved = glm::distance(calm[i].position, blown[i].position);
            most = std::max(most, moved / limit);
            if (probe.vertices()[i % probe.vertices().size()].position.y > 0.0F) continue;
            ASSERT_EQ(moved, 0.0F);
            ++roots;
        }
    }
    EXPECT_LE(most, 1.001F);
    EXPECT_GT(most, 0.6F);
    EXPECT_GT(roots, 0);
}

}  // namespace populace::test
