#include "samples/nature/nature.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/testing.h"

namespace populace::test {
namespace {

using namespace samples;

std::size_t triangles_in(const Model& model) {
    std::size_t indices = 0;
    for (const Mesh& mesh : model.meshes) indices += mesh.indices.size();
    return indices / 3;
}

/// How many sets of triangles touch no other set at a vertex.
std::size_t pieces_in(const Mesh& mesh) {
    std::vector<std::uint32_t> leaders(mesh.positions.size());
    std::map<std::tuple<float, float, float>, std::uint32_t> firsts;
    for (std::uint32_t v = 0; v < leaders.size(); ++v) {
        const glm::vec3& p = mesh.positions[v];
        leaders[v] = firsts.try_emplace({p.x, p.y, p.z}, v).first->second;
    }
    const auto leader_of = [&](std::uint32_t v) {
        while (leaders[v] != v) v = leaders[v];
        return v;
    };
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        leaders[leader_of(mesh.indices[i])] = leader_of(mesh.indices[i - i % 3]);
    }
    std::set<std::uint32_t> pieces;
    for (const std::uint32_t index : mesh.indices) pieces.insert(leader_of(index));
    return pieces.size();
}

void expect_sound_surface(const Mesh& mesh) {
    for (const glm::vec3& normal : mesh.normals) ASSERT_NEAR(glm::length(normal), 1.0F, 1e-5F);
    for (const glm::vec4& color : mesh.colors) ASSERT_EQ(color, glm::clamp(color, 0.0F, 1.0F));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        const auto normal = [&](std::size_t k) { return mesh.normals[mesh.indices[i + k]]; };
        const glm::vec3 face = glm::cross(at(1) - at(0), at(2) - at(0));
        ASSERT_GT(glm::dot(face, normal(0) + normal(1) + normal(2)), 0.0F) << "triangle " << i / 3;
    }
}

void expect_same_model(const Model& a, const Model& b) {
    ASSERT_EQ(a.meshes.size(), b.meshes.size());
    for (std::size_t i = 0; i < a.meshes.size(); ++i) {
        const auto data = [](const Mesh& m) {
            return std::tie(m.indices, m.positions, m.normals, m.colors, m.uvs);
        };
        EXPECT_TRUE(data(a.meshes[i]) == data(b.meshes[i])) << a.name;
    }
    ASSERT_EQ(a.images.size(), b.images.size());
    for (std::size_t i = 0; i < a.images.size(); ++i) {
        EXPECT_TRUE(a.images[i].pixels == b.images[i].pixels) << a.name;
    }
}

TEST(Nature, EachPlantIsValidAndRootedAtItsOrigin) {
    for (const std::string_view name : plant_names()) {
        SCOPED_TRACE(name);
        const Model model = must(plant_model(name));
        EXPECT_EQ(model.name, name);
        must(validate(model));
        Box whole;
        Box buried;
        for (const Mesh& mesh : model.meshes) {
            expect_sound_surface(mesh);
            for (const glm::vec3& position : mesh.positions) {
                whole.add(position);
                if (position.y < 0.0F) buried.add(position);
            }
        }
        EXPECT_LT(whole.min.y, -0.01F);
        EXPECT_GT(whole.min.y, -0.5F);
        EXPECT_GT(whole.max.y, -whole.min.y);
        EXPECT_LT(glm::length(buried.center() * glm::vec3(1, 0, 1)), 0.25F * whole.size().x);
    }
}

TEST(Nature, PlantsKeepToTheirBudgets) {
    const std::map<std::string_view, std::size_t> budgets{{"grass", 60},    {"tall_grass", 60},
                                                          {"oak", 2500},    {"birch", 2500},
                                                          {"cherry", 2500}, {"spruce", 2500}};
    for (const std::string_view name : plant_names()) {
        EXPECT_LE(triangles_in(must(plant_model(name))),
                  budgets.contains(name) ? budgets.at(name) : 600)
            << name;
    }
}

TEST(Nature, GrassIsSeparateOpaqueBladesThatAreLitLikeTheGround) {
    for (const auto& [name, each] : {std::pair("grass", 3), {"tall_grass", 5}}) {
        const Model model = must(plant_model(name));
        EXPECT_EQ(model.materials.at(0).alpha_mode, AlphaMode::opaque);
        EXPECT_EQ(pieces_in(model.meshes.at(0)) * each, triangles_in(model));
        for (const glm::vec3& normal : model.meshes[0].normals) EXPECT_GT(normal.y, 0.9F);
    }
}

TEST(Nature, LeavesAreSeparateCardsThatNoEdgeCutsOff) {
    for (const std::string_view name : {"bush", "rose_bush", "oak", "birch", "cherry", "spruce"}) {
        SCOPED_TRACE(name);
        const Model model = must(plant_model(name));
        const Mesh& leaves = model.meshes.back();
        const Material& material = model.materials.at(leaves.material);
        EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
        EXPECT_TRUE(material.double_sided);
        EXPECT_GE(pieces_in(leaves) * (name == "spruce" ? 8 : 2), leaves.indices.size() / 3);

        const Image& image = model.images.at(material.base_color_map.value_or(Texture{none}).image);
        std::size_t solid = 0;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (image.pixels[i].a < 128) continue;
            ++solid;
            const std::size_t x = i % image.width;
            const std::size_t y = i / image.width;
            ASSERT_TRUE(x > 1 && y > 1 && x + 2 < image.width && y + 2 < image.height);
        }
        EXPECT_GT(solid, image.pixels.size() / 6);
    }
}

TEST(Nature, IsTheSameEachTime) {
    for (const std::string_view name : plant_names()) {
        expect_same_model(must(plant_model(name)), must(plant_model(name)));
    }
    expect_same_model(valley_model(600.0F, 20), valley_model(600.0F, 20));
}

TEST(Nature, AnUnknownPlantIsAnErrorThatListsTheOthers) {
    EXPECT_THAT(message_of(plant_model("palm")), AllOf(HasSubstr("'palm'"), HasSubstr("oak")));
}

TEST(Nature, TheValleysMeshFollowsItsHeights) {
    const Model model = valley_model(400.0F, 50);
    must(validate(model));
    const Mesh& mesh = model.meshes.at(0);
    expect_sound_surface(mesh);
    EXPECT_EQ(triangles_in(model), 2 * 50 * 50);
    EXPECT_EQ(mesh.positions.front().x, -200.0F);
    EXPECT_EQ(mesh.positions.back().z, 200.0F);
    for (const glm::vec3& p : mesh.positions) ASSERT_EQ(p.y, valley_height(p.x, p.z));
}

TEST(Nature, TheValleyHasALevelFloorAmongHills) {
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const auto height_at = [&](float radius) {
            const float angle = glm::radians(static_cast<float>(degrees));
            return valley_height(radius * std::cos(angle), radius * std::sin(angle));
        };
        for (int step = 0; step < 10; ++step) {
            const float radius = valley_floor_radius * static_cast<float>(step) / 10.0F;
            EXPECT_NEAR(height_at(radius + 0.1F * valley_floor_radius), height_at(radius), 0.5F);
        }
        EXPECT_GT(height_at(0.5F * valley_size), height_at(0.0F) + 10.0F) << degrees;
    }
}

}  // namespace
}  // namespace populace::test
