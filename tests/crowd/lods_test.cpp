#include <glm/gtc/matrix_transform.hpp>

#include "foliage/bake/triangle.h"
#include "geometry/join.h"
#include "populace/crowd.h"
#include "samples/villagers.h"
#include "support/figures.h"

namespace populace::test {
namespace {

/// The crowd with that level in place of its full detail.
BakedCrowd at_level(BakedCrowd crowd, std::size_t level) {
    for (Part& part : crowd.characters[0].parts) {
        for (Surface& surface : part.surfaces) {
            surface.first_index = surface.lods[level].first;
            surface.index_count = surface.lods[level].count;
        }
        std::erase_if(part.surfaces,
                      [](const Surface& surface) { return surface.index_count == 0; });
    }
    std::erase_if(crowd.characters[0].parts,
                  [](const Part& part) { return part.surfaces.empty(); });
    return crowd;
}

/// The farthest that one of about 150 vertices of `full` lies from `coarse`.
double stray_of(const Model& full, const Model& coarse) {
    const std::vector<glm::vec3> points = positions_of(full);
    double worst = 0;
    for (std::size_t p = 0; p < points.size(); p += points.size() / 150 + 1) {
        double least = 1e9;
        for (const Mesh& mesh : coarse.meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const foliage::Triangle t{mesh.positions[mesh.indices[i]],
                                          mesh.positions[mesh.indices[i + 1]],
                                          mesh.positions[mesh.indices[i + 2]]};
                least = std::min(least, glm::distance(t.nearest(points[p]), glm::dvec3(points[p])));
            }
        }
        worst = std::max(worst, least);
    }
    return worst;
}

std::size_t triangles_in(const DrawList& list, std::uint32_t view) {
    std::size_t count = 0;
    for (const Draw& draw : list.draws)
        count += draw.view == view ? draw.index_count / 3 * draw.instance_count : 0;
    return count;
}

}  // namespace

TEST(Lods, EachStaysWithinItsErrorInPosesThatItWasNotJudgedIn) {
    const BakedCrowd baked = bake_one(samples::villager({}), {.lods = true});
    const Character& who = baked.characters[0];
    ASSERT_GE(who.lods.size(), 6);
    for (const std::size_t level : {std::size_t{0}, who.lods.size() / 2, who.lods.size() - 1}) {
        const Moment moment{must(who.find_clip(level == 0 ? "wave" : "run")), 0.31F};
        const double stray = stray_of(must(freeze(baked, 0, moment)),
                                      must(freeze(at_level(baked, level), 0, moment)));
        EXPECT_THAT(stray / who.lods[level], AllOf(testing::Gt(0.2), testing::Lt(1.1))) << level;
    }
    const auto count = [](const BakedCrowd& crowd) {
        return positions_of(must(freeze(crowd, 0, {0, 0.0F}))).size();
    };
    EXPECT_LT(8 * count(at_level(baked, who.lods.size() - 1)), count(baked));
}

TEST(Lods, AnElbowThatIsFlatAtRestIsKeptForWhenItBends) {
    const BakedCrowd baked = bake_one(arm(), {.lods = true});
    const Character& who = baked.characters[0];
    ASSERT_FALSE(who.lods.empty());
    const Moment bent{must(who.find_clip("bend")), 1.0F};
    EXPECT_LE(stray_of(must(freeze(baked, 0, bent)), must(freeze(at_level(baked, 0), 0, bent))),
              who.lods[0]);
}

TEST(Lods, NoTriangleStraddlesASeam) {
    Mesh left = sheet_mesh(9, 9), right = left;
    for (glm::vec3& position : right.positions) position.x += 1;
    for (glm::vec2& uv : left.uvs[0]) uv *= 0.25F;
    for (glm::vec2& uv : right.uvs[0]) uv = 0.75F + 0.25F * uv;
    const std::array<const Mesh*, 2> halves{&left, &right};
    Model model = model_of(join_meshes(halves));
    model.images = {solid_image(8, {255, 0, 0, 255})};
    model.materials[0].base_color_map = Texture{};
    model.clips = {{"still"}};
    const BakedCrowd baked = bake_one(model, {.lods = true});
    ASSERT_FALSE(baked.characters[0].lods.empty());
    const Mesh coarse = must(freeze(at_level(baked, 0), 0, {0, 0.0F})).meshes[0];
    EXPECT_LE(coarse.indices.size(), 3 * 8);
    for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
        Box box;
        for (int k = 0; k < 3; ++k) box.add(coarse.positions[coarse.indices[i + k]]);
        EXPECT_TRUE(box.max.x <= 1 || box.min.x >= 1);
    }
}

TEST(Lods, AreChosenBySizeOnScreenWithHysteresisAndShadowsAreCoarser) {
    const BakedCrowd baked =
        bake_one(samples::villager_body(0, 0), {.clips = {"idle"}, .lods = true});
    Crowd crowd = must(Crowd::create(baked, 1));
    const MemberId id = must(crowd.add({}));
    const glm::mat4 all = glm::ortho(-9.0F, 9.0F, -9.0F, 9.0F, -9.0F, 9.0F);
    DrawList list;
    SerialExecutor executor;
    const auto from = [&](float distance, float pixel_angle = 1e-3F) {
        must(crowd.collect(std::array{all, all}, list, executor, {{0, 0, distance}, pixel_angle}));
        return triangles_in(list, 0);
    };
    const std::size_t full = from(500, 0);
    EXPECT_EQ(from(3), full);
    float edge = 20;
    const std::size_t fine = from(edge);
    while (from(edge) == fine) edge *= 1.005F;
    const std::size_t coarse = from(edge);
    EXPECT_LT(coarse, fine);
    EXPECT_LT(triangles_in(list, 1), coarse);
    EXPECT_EQ(from(0.95F * edge), coarse);
    EXPECT_EQ(from(0.85F * edge), fine);
    EXPECT_EQ(from(0.95F * edge), fine);
    const std::size_t far = from(150);
    must(crowd.move(id, {.scale = 2}));
    EXPECT_GT(from(150), far);
    EXPECT_EQ(from(0.5F), full);
}

}  // namespace populace::test
