#include "meadow.h"

namespace populace::test {
namespace {

Model painted_blade(glm::vec3 (*paint)(const glm::vec3& position)) {
    Model model = blade(glm::vec3(1.0F));
    Mesh& mesh = model.meshes[0];
    for (const glm::vec3& position : mesh.positions) mesh.colors.emplace_back(paint(position), 1);
    return model;
}

/// A blade with a quarter of it left, in specks.
Model speckled_blade() {
    Model model = blade({1, 0, 0});
    model.images = {solid_image(128, {0, 0, 0, 0})};
    for (std::size_t i = 0; i < model.images[0].pixels.size(); ++i) {
        if (Random(1, i / 256 * 64 + i % 128 / 2).below(4) == 0)
            model.images[0].pixels[i] = glm::u8vec4(255);
    }
    model.materials[0].base_color_map = Texture{};
    model.materials[0].alpha_mode = AlphaMode::mask;
    return model;
}

float area_at(const PlantMesh& mesh, std::uint32_t level, float pixel_size) {
    float sum = 0.0F;
    for (const PlantSurface& surface : mesh.surfaces) {
        const IndexRange range = surface.levels[level];
        for (std::uint32_t i = range.first; i < range.first + range.count; i += 3) {
            const auto at = [&](int k) {
                return mesh.vertices[mesh.indices[i + k]].at(pixel_size);
            };
            sum += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
        }
    }
    return sum;
}

}  // namespace

TEST(PlantMesh, LevelsShedMostTrianglesAndEachKeepsTheAreaOfTheOneBefore) {
    for (const std::string_view name : samples::plant_names()) {
        const PlantMesh mesh = sample_plant(name);
        const auto last = static_cast<std::uint32_t>(mesh.levels.size() - 1);
        EXPECT_GT(mesh.triangles(last), 0) << name;
        EXPECT_LE(mesh.triangles(last), std::max(mesh.triangles(0) / 4, 24U)) << name;
        for (std::uint32_t level = 1; level <= last; ++level) {
            const float size = mesh.levels[level];
            EXPECT_EQ(mesh.level_at(size), level);
            EXPECT_GT(area_at(mesh, level, size), 0.69F * area_at(mesh, level - 1, size)) << name;
        }
    }
}

TEST(PlantMesh, WindGoesByARampOfGreyOrRedAndOtherwiseByHeight) {
    const auto grey = [](const glm::vec3& p) { return glm::vec3(p.x > 0 ? p.y : 0.0F); };
    const auto red = [](const glm::vec3& p) { return glm::vec3(p.x > 0 ? p.y : 0.0F, 0, 0); };
    for (const PlantMesh& mesh :
         {plant_mesh_of(painted_blade(grey)), plant_mesh_of(painted_blade(red))}) {
        for (const PlantVertex& v : mesh.vertices) {
            EXPECT_FLOAT_EQ(v.wind, v.position.x > 0 ? v.position.y * v.position.y : 0.0F);
            EXPECT_GT(v.color.g, 0.3F) << "weights do not paint it black";
        }
    }
    const auto plain = [](const glm::vec3& p) { return glm::vec3(1.0F - p.y, 0.5F, 0.1F); };
    const PlantMesh mesh = plant_mesh_of(painted_blade(plain));
    for (const PlantVertex& v : mesh.vertices) {
        EXPECT_FLOAT_EQ(v.wind, v.position.y * v.position.y);
        EXPECT_EQ(v.color, plain(v.position));
    }
}

TEST(PlantMesh, ABoulderStandsStillAndAPostSways) {
    const auto sways = [](const glm::vec3& size) {
        const PlantMesh mesh = plant_mesh_of(model_of(box_mesh({}, size)));
        return std::ranges::max(mesh.vertices, {}, &PlantVertex::wind).wind > 0.0F;
    };
    EXPECT_FALSE(sways({2, 1, 2}));
    EXPECT_TRUE(sways({0.2F, 1, 0.2F}));
}

TEST(PlantMesh, OnlyAnImageWithHolesIsTested) {
    Model model = speckled_blade();
    EXPECT_EQ(plant_mesh_of(model).surfaces[0].alpha_cutoff, 0.5F);
    model.images = {solid_image(8, glm::u8vec4(255))};
    EXPECT_EQ(plant_mesh_of(model).surfaces[0].alpha_cutoff, 0.0F);
}

TEST(PlantMesh, SaysWhatItCannotUse) {
    Model model = speckled_blade();
    model.materials[0].normal_map = Texture{};
    Warnings warnings;
    must(make_plant_mesh(model, warnings));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("normal map")));
    for (glm::vec3& position : model.meshes[0].positions) position.x = 0.0F;
    EXPECT_THAT(message_of(make_plant_mesh(model, warnings)), HasSubstr("any area"));
}

TEST(PlantPicture, CutOutsKeepTheirCoverageInTheDistance) {
    Meadow meadow(plant_mesh_of(speckled_blade()),
                  {.ground_blend = 0, .sway = 0, .thin_from = 1e3F});
    meadow.plant({});
    meadow.options.samples = 1;
    for (const float distance : {2.0F, 6.0F, 14.0F}) {
        meadow.camera = {{0, 0.5F, distance}, {0, 0.5F, 0}};
        const auto red = std::ranges::count_if(meadow.take().pixels,
                                               [](glm::u8vec4 p) { return p.r > 2 * p.g; });
        const float side = 64 / (distance * std::tan(0.3F));
        EXPECT_NEAR(static_cast<float>(red) / (side * side), 0.25F, 0.09F) << distance;
    }
}

TEST(PlantPicture, NothingPopsAsTheLevelChanges) {
    for (const std::string_view name : {samples::plant_names()[0], samples::plant_names().back()}) {
        Meadow meadow(sample_plant(name), {.thin_from = 1e5F});
        meadow.plant({});
        const PlantMesh& mesh = meadow.plants[0];
        const glm::vec3 way = glm::normalize(glm::vec3(0.3F, 0.3F, 1.0F));
        const auto seen_from = [&](float distance) {
            meadow.camera = {way * distance, mesh.bounds.center(), 0.6F, 0.05F, 1e4F};
            return meadow.take();
        };
        int switches = 0;
        for (const float pixel_size : std::span(mesh.levels).subspan(1)) {
            const float distance = pixel_size * 64 / std::tan(0.3F);
            const Image before = seen_from(0.9995F * distance);
            const std::uint64_t triangles = meadow.report.triangles;
            const Image after = seen_from(1.0005F * distance);
            switches += meadow.report.triangles < triangles ? 1 : 0;
            // Edges shift by under a pixel, so no two by two pixels change all at once.
            int blocks = 0;
            const auto changed = [&](std::size_t i) {
                return glm::distance(glm::vec3(before.pixels[i]), glm::vec3(after.pixels[i])) > 64;
            };
            for (std::size_t i = 0; i + 129 < before.pixels.size(); ++i)
                blocks += changed(i) && changed(i + 1) && changed(i + 128) && changed(i + 129);
            EXPECT_EQ(blocks, 0) << name << " at " << distance << " m";
        }
        EXPECT_GE(switches, 3) << name;
    }
}

}  // namespace populace::test
