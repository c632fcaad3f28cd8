#include "geometry/atlas/atlas.h"

#include <rapidcheck.h>

#include <random>

#include "core/maps.h"
#include "support/shading.h"
#include "support/testing.h"
#include "support/thread_executor.h"

namespace populace::test {
namespace {

/// One 8-bit step of sRGB near white, in linear light.
constexpr double one_step = 0.009;

Image flat(std::uint32_t width, std::uint32_t height, glm::u8vec4 color) {
    return {"flat", width, height, std::vector(std::size_t{width} * height, color)};
}

/// Blue stays high, so that it also serves as a normal map.
Image noise(std::uint32_t width, std::uint32_t height, unsigned seed) {
    std::mt19937 random(seed);
    Image image = flat(width, height, {});
    for (auto& pixel : image.pixels) pixel = {random(), random(), random() | 192U, random()};
    return image;
}

/// Smooth, also across its edges, so that resampling changes it little.
Image waves(std::uint32_t width, std::uint32_t height, double phase) {
    Image image = flat(width, height, {});
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const double u = std::sin(6.2832 * (x + 0.5) / width + phase);
            const double v = std::sin(6.2832 * (y + 0.5) / height + phase);
            image.pixels[y * width + x] = {128 + 90 * u, 128 + 90 * v, 220 + 30 * u * v, 255};
        }
    }
    return image;
}

/// A model of one quad, with UVs from `low` to `high`.
Model quad(Material material, std::vector<Image> images = {}, glm::vec2 low = glm::vec2(0.0F),
           glm::vec2 high = glm::vec2(1.0F)) {
    const Mesh mesh{.name = "quad",
                    .indices = {0, 1, 2, 2, 1, 3},
                    .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
                    .normals = std::vector(4, glm::vec3(0, 0, 1)),
                    .uvs = {{low, {high.x, low.y}, {low.x, high.y}, high}}};
    return {"model", {{}}, {}, {mesh}, {std::move(material)}, std::move(images)};
}

Model textured(Image image, float low = 0.0F, float high = 1.0F, Texture texture = {}) {
    return quad({.name = "cloth", .base_color_map = texture}, {std::move(image)}, glm::vec2(low),
                glm::vec2(high));
}

Model colored(glm::vec4 color) {
    Model model = quad({.name = "paint", .base_color = color});
    model.meshes[0].uvs.clear();
    return model;
}

glm::dvec2 uv_at(const Mesh& mesh, double s, double t) {
    if (mesh.uvs.empty()) return glm::dvec2(0.0);
    const std::vector<glm::dvec2> uv(mesh.uvs[0].begin(), mesh.uvs[0].end());
    return glm::mix(glm::mix(uv[0], uv[1], s), glm::mix(uv[2], uv[3], s), t);
}

struct Built {
    explicit Built(std::vector<Model> models, const AtlasOptions& options = {})
        : before(models), after(std::move(models)) {
        SerialExecutor executor;
        atlas = must(build_atlas(after, executor, warnings, options));
    }

    /// The share of points on the quads that changed by more than `tolerance`.
    [[nodiscard]] double changed(double tolerance = one_step, double brightest = 1.0) const {
        constexpr std::array steps{0.0003, 0.0917, 0.2371, 0.4123, 0.5871, 0.7393, 0.8819, 0.9997};
        double points = 0.0;
        double differing = 0.0;
        for (std::size_t m = 0; m < before.size(); ++m) {
            for (std::size_t i = 0; i < before[m].meshes.size(); ++i) {
                const Mesh& old = before[m].meshes[i];
                const Mesh& now = after[m].meshes[i];
                for (std::size_t k = 0; k < 64; ++k, ++points) {
                    const Surface a =
                        surface_at(before[m].materials[old.material], before[m].images,
                                   uv_at(old, steps[k % 8], steps[k / 8]));
                    const Surface b = surface_at(atlas.materials.at(now.material), atlas.images,
                                                 uv_at(now, steps[k % 8], steps[k / 8]));
                    if (!(difference(a, b, brightest) <= tolerance)) ++differing;
                }
            }
        }
        return differing / points;
    }

    [[nodiscard]] std::uint32_t area() const { return atlas.images.at(0).pixels.size(); }

    std::vector<Model> before;
    std::vector<Model> after;
    Warnings warnings;
    Atlas atlas;
};

Image halved(const Image& image) {
    Image out = flat(image.width / 2, image.height / 2, {});
    for (std::size_t i = 0; i < out.pixels.size(); ++i) {
        const glm::u8vec4* p = &image.pixels[i / out.width * 2 * image.width + i % out.width * 2];
        out.pixels[i] = (glm::uvec4(p[0]) + glm::uvec4(p[1]) + glm::uvec4(p[image.width]) +
                         glm::uvec4(p[image.width + 1])) /
                        4U;
    }
    return out;
}

/// With `resampled`, each map has its own size and transform, and a smooth image.
Model random_quad(unsigned seed, bool resampled) {
    std::mt19937 random(seed);
    const auto real = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 10000) / 10000.0F;
    };
    const auto transform = [&] {
        return Texture{.offset = {real(-3, 3), real(-3, 3)},
                       .rotation = random() % 2 == 0 ? 0.0F : real(-3, 3),
                       .scale = {real(0.7F, 1.2F), random() % 4 == 0 ? -1.0F : 1.0F}};
    };
    Material m{.base_color = {real(0, 1), real(0, 1), real(0, 1), real(0, 1)},
               .metallic = real(0, 1),
               .roughness = real(0, 1),
               .emissive = {real(0, 3), real(0, 3), 0.0F},
               .occlusion_strength = real(0, 1),
               .alpha_mode = random() % 4 == 0 ? AlphaMode::blend : AlphaMode::opaque};
    if (resampled) m.normal_scale = real(0.2F, 1.5F);
    const Texture shared = transform();
    const glm::uvec2 size{1 + random() % 24, 1 + random() % 24};
    std::vector<Image> images;
    for (const MapSlot& slot : map_slots) {
        if (random() % 2 == 0) continue;
        Texture map = resampled && random() % 2 == 0 ? transform() : shared;
        map.image = images.size();
        map.wrap_u = static_cast<Wrap>(random() % 3);
        map.wrap_v = static_cast<Wrap>(random() % 3);
        m.*slot.map = map;
        const glm::uvec2 own{48 + random() % 48, 48 + random() % 48};
        images.push_back(resampled ? waves(own.x, own.y, real(0, 6))
                                   : noise(size.x, size.y, random()));
    }
    const glm::vec2 low{real(-6, 6), real(-6, 6)};
    const glm::vec2 extent{real(0, 1), real(0, 1)};
    return quad(m, images, low, low + extent * (resampled ? 0.7F : 2.2F));
}

bool random_quads_look_the_same(bool resampled, double tolerance) {
    return rc::check([&] {
        const unsigned seed = *rc::gen::resize(100, rc::gen::arbitrary<unsigned>());
        const Built built({random_quad(seed, resampled), random_quad(seed + 1, resampled),
                           random_quad(seed + 2, resampled)});
        RC_ASSERT(built.atlas.materials.size() <= 2U);
        RC_ASSERT(built.changed(tolerance, 3.0) == 0.0);
    });
}

}  // namespace

TEST(Atlas, MapsOnOneGridAreCopiedExactly) {
    EXPECT_TRUE(random_quads_look_the_same(false, one_step));
}

TEST(Atlas, MapsOfOtherSizesAndTransformsAreResampled) {
    EXPECT_TRUE(random_quads_look_the_same(true, 0.04));
}

TEST(Atlas, NothingBleedsDownToTheLastMip) {
    Built built({textured(flat(37, 50, {255, 0, 0, 255})), textured(flat(64, 64, {0, 255, 0, 255})),
                 colored({0, 0, 1, 1}), textured(flat(48, 15, {0, 255, 255, 255}), -0.3F, 1.2F)});
    Image& image = built.atlas.images.at(0);
    EXPECT_EQ(image.width % 16 + image.height % 16, 0U);
    for (int mip = 0; mip <= atlas_last_mip; ++mip, image = halved(image)) {
        EXPECT_EQ(built.changed(1e-4), 0.0) << "mip " << mip;
    }
    EXPECT_GT(built.changed(), 0.0);
}

TEST(Atlas, TilesCoverOnlyWhatIsUsed) {
    const auto area = [](float low, float high) {
        const Built built(
            {textured(noise(128, 128, 1), low, high), textured(noise(128, 128, 2), low, high)});
        EXPECT_EQ(built.changed(), 0.0);
        EXPECT_THAT(built.warnings, IsEmpty());
        return built.area();
    };
    EXPECT_EQ(area(0.0F, 1.0F), 2U * 144 * 144);
    EXPECT_EQ(area(0.25F, 0.5F), 2U * 48 * 48);
    EXPECT_EQ(area(-0.001F, 1.0F), 2U * 160 * 160);
    EXPECT_EQ(area(5.0F, 6.0F), 2U * 144 * 144);
    EXPECT_EQ(area(0.0F, 4.0F), 2U * 528 * 528);
}

TEST(Atlas, EqualLooksShareATileWhereverTheirUvsLie) {
    Model renamed = textured(noise(64, 64, 1), 40.0F, 42.0F, {.scale = {0.5F, 0.5F}});
    renamed.materials[0].name = "other";
    renamed.materials[0].double_sided = true;
    renamed.materials.emplace_back();
    const Built built({textured(noise(64, 64, 1)), renamed, textured(noise(64, 64, 2))});
    EXPECT_EQ(built.area(), 2U * 80 * 80);
    EXPECT_EQ(built.changed(), 0.0);
    EXPECT_TRUE(built.atlas.materials.at(0).double_sided);
    EXPECT_EQ(built.atlas.places[1][1].material, none);
    const glm::vec2 corner = built.atlas.places[1][0].uv_matrix * glm::vec3(1.0F);
    EXPECT_LT(glm::distance(corner, built.after[1].meshes[0].uvs[0][3]), 1e-6F);
}

TEST(Atlas, ALoneMaterialKeepsItsImage) {
    Image image = noise(30, 20, 1);
    image.encoded = {std::byte{42}};
    const Texture map{.wrap_u = Wrap::mirror, .offset = {0.3F, 0.1F}, .rotation = 1.0F};
    const Built built({textured(image, -9.0F, 9.0F, map), textured(image, 0.0F, 0.1F, map)});
    ASSERT_EQ(built.atlas.images.size(), 1U);
    EXPECT_EQ(built.atlas.images[0].encoded, image.encoded);
    EXPECT_EQ(built.atlas.materials.at(0).base_color_map, Texture{.wrap_u = Wrap::mirror});
    EXPECT_EQ(built.changed(), 0.0);
    EXPECT_THAT(built.warnings, IsEmpty());
}

TEST(Atlas, TilingAndBlendedMaterialsStayApartAndSayWhy) {
    Model glass = colored({1.0F, 1.0F, 1.0F, 0.5F});
    glass.materials[0].alpha_mode = AlphaMode::blend;
    const Built built({glass, textured(noise(8, 8, 1), 0.0F, 1.0F, {.scale = {1.0F, 5.0F}}),
                       textured(noise(8, 8, 2)), colored({1, 0, 0, 1})});
    ASSERT_EQ(built.atlas.materials.size(), 3U);
    EXPECT_EQ(built.atlas.materials[2].alpha_mode, AlphaMode::blend);
    EXPECT_EQ(built.changed(), 0.0);
    EXPECT_THAT(built.warnings,
                ElementsAre(AllOf(HasSubstr("model: material 'cloth'"), HasSubstr("5 times")),
                            HasSubstr("'paint': blended")));
}

TEST(Atlas, EqualValuesStayFactors) {
    std::vector models{colored({0.2F, 0.5F, 0.8F, 1.0F}), colored({1, 0, 0, 1})};
    for (Model& model : models) {
        model.materials[0].roughness = 0.3F;
        model.materials[0].emissive = {5.0F, 0.0F, 0.0F};
    }
    const Built built(models);
    ASSERT_EQ(built.atlas.images.size(), 1U);
    EXPECT_EQ(built.area(), 2U * 16 * 16);
    EXPECT_EQ(built.atlas.materials[0].alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(built.changed(), 0.0);
}

TEST(Atlas, OneCutoffKeepsEveryOutline) {
    std::vector<Model> models;
    for (const float cutoff : {0.25F, 0.5F, 0.7F, 0.0F, 2.0F}) {
        Material& material = models.emplace_back(textured(noise(16, 16, 1))).materials[0];
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff = cutoff;
        material.base_color.a = 0.9F;
    }
    models.push_back(textured(noise(16, 16, 2)));
    for (Model& model : models) model.meshes[0].colors.assign(4, glm::vec4(0.1F));
    const Built built(models);
    ASSERT_EQ(built.atlas.materials.size(), 1U);
    EXPECT_LT(built.changed(), 0.01);
    EXPECT_EQ(built.after[0].meshes[0].colors[0].a, 0.1F);
    EXPECT_EQ(built.after[5].meshes[0].colors[0], glm::vec4(0.1F, 0.1F, 0.1F, 1.0F));
}

TEST(Atlas, PixelArtStaysCrisp) {
    const Model art = textured(noise(8, 8, 1), 0.0F, 1.0F, {.nearest = true});
    const Built alike({art, colored({1, 0, 0, 1})});
    EXPECT_TRUE(alike.atlas.materials[0].base_color_map.value_or(Texture{}).nearest);
    EXPECT_EQ(alike.changed(), 0.0);

    // Only the points on the quad's very edge are within a pixel of a texel's.
    const Built mixed({art, textured(noise(8, 8, 2))});
    EXPECT_FALSE(mixed.atlas.materials[0].base_color_map.value_or(Texture{}).nearest);
    EXPECT_LE(mixed.changed(), 28.0 / 128.0);
}

TEST(Atlas, MapsThatCannotFollowAreLeftOutWithAWarning) {
    Model lit = textured(noise(8, 8, 1));
    lit.meshes[0].uvs.push_back(lit.meshes[0].uvs[0]);
    lit.materials[0].occlusion_map = Texture{.uv_set = 1};
    Model bare = textured(noise(8, 8, 2));
    bare.meshes[0].uvs.clear();
    Model bark = textured(noise(8, 8, 3), 0.0F, 9.0F);
    bark.materials[0].emissive_map = Texture{.rotation = 1.0F};

    Built built({lit, bare, bark});
    EXPECT_THAT(built.warnings, AllOf(Contains(HasSubstr("occlusion map of 'cloth' is left out")),
                                      Contains(HasSubstr("'quad', for lack of UVs")),
                                      Contains(HasSubstr("emissive map is left out"))));
    EXPECT_EQ(built.after[0].meshes[0].uvs.size(), 1U);
    built.before[0].materials[0].occlusion_map.reset();
    EXPECT_EQ(built.changed(), 0.0);
}

TEST(Atlas, TilesShrinkToFitInLinearLight) {
    Image stripes = flat(224, 224, {0, 0, 0, 255});
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = glm::u8vec4(255);
    Built built({textured(stripes), textured(waves(224, 224, 1)), textured(waves(224, 224, 2))},
                {.max_side = 150});
    EXPECT_EQ(built.area(), 128U * 128);
    EXPECT_THAT(built.warnings, ElementsAre(HasSubstr("scaled to 21")));
    built.before[0].images[0] = flat(1, 1, {188, 188, 188, 255});
    EXPECT_EQ(built.changed(0.08), 0.0);
}

TEST(Atlas, ThreadsDoNotChangeTheResult) {
    std::vector<Model> models;
    models.reserve(12);
    for (unsigned seed = 0; seed < 12; ++seed) models.push_back(random_quad(seed, seed % 2 == 0));
    const Built serial(models);
    ThreadExecutor threads(4);
    Warnings warnings;
    const Atlas atlas = must(build_atlas(models, threads, warnings));
    ASSERT_EQ(atlas.images.size(), serial.atlas.images.size());
    for (std::size_t i = 0; i < atlas.images.size(); ++i) {
        EXPECT_TRUE(atlas.images[i].pixels == serial.atlas.images[i].pixels);
    }
}

TEST(Atlas, ExtremeUvsAndTransformsStayFinite) {
    const Built built(
        {textured(noise(4, 4, 1), 3e38F, 3e38F, {.wrap_u = Wrap::clamp, .scale = {9, 9}}),
         textured(noise(4, 4, 2), 1e30F, 1e30F),
         textured(noise(4, 4, 3), 0.0F, 9.0F, {.scale = {0.0F, 0.0F}})});
    for (const Model& model : built.after) {
        for (const glm::vec2& uv : model.meshes[0].uvs[0]) EXPECT_FALSE(glm::any(glm::isinf(uv)));
    }
    EXPECT_EQ(built.atlas.materials.size(), 2U);
    EXPECT_THAT(Built({}).atlas.materials, IsEmpty());
}

TEST(Atlas, AFailureLeavesTheModelsAsTheyWere) {
    std::vector models{colored({1, 0, 0, 1}), textured(noise(4, 4, 1))};
    SerialExecutor executor;
    Warnings warnings;
    EXPECT_THAT(message_of(build_atlas(models, executor, warnings, {.max_side = 32})),
                HasSubstr("do not fit in an atlas of 32 pixels"));
    models[1].images[0] = {.name = "skin", .encoded = {std::byte{1}}};
    EXPECT_THAT(message_of(build_atlas(models, executor, warnings)),
                HasSubstr("model: image 'skin' is not decoded"));
    EXPECT_THAT(models[0].meshes[0].uvs, IsEmpty());
}

}  // namespace populace::test
