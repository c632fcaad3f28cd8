#include <algorithm>
#include <cmath>

#include "io/heights/height_files.h"
#include "populace/internal/file_io.h"

namespace populace::test {
namespace {

using Floats = std::vector<float>;

const glm::vec2 plot(100.0F, 60.0F);
const HeightmapOptions in_metres{plot, glm::vec2(0.0F, 65535.0F)};

/// Smooth whole numbers from 0 to `top`, which no flip or transposition preserves.
Floats hillside(int columns, int rows, float top) {
    Floats values;
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        const float wave = std::sin(0.02F * (i % columns) + 0.013F * row - 0.3F);
        values.push_back(std::round(top * (0.5F + 0.5F * wave)));
    }
    return values;
}

std::string grey_png(std::uint32_t columns, const Floats& values) {
    return png_of({columns, static_cast<std::uint32_t>(values.size() / columns), 16}, values);
}

/// With the value of an attribute, from `offset` on, overwritten.
std::string with_attribute(std::string exr, const std::string& name, std::size_t offset,
                           char value) {
    const std::size_t type = exr.find(name + '\0') + name.size() + 1;
    exr.at(exr.find('\0', type) + 5 + offset) = value;
    return exr;
}

TEST(Heightmap, BecomesAGridThatFacesUpWithNorthAtTheTop) {
    HeightFiles files;
    const Model model =
        must(files.read("a.png", grey_png(3, {0, 13107, 26214, 39321, 52428, 65535}),
                        {plot, glm::vec2(-10.0F, 40.0F)}));
    EXPECT_THAT(files.warnings, IsEmpty());
    ASSERT_EQ(model.meshes.size(), 1);
    const Mesh& mesh = model.meshes[0];
    EXPECT_THAT(mesh.positions,
                ElementsAre(glm::vec3(-50, -10, -30), glm::vec3(0, 0, -30), glm::vec3(50, 10, -30),
                            glm::vec3(-50, 20, 30), glm::vec3(0, 30, 30), glm::vec3(50, 40, 30)));
    EXPECT_EQ(mesh.uvs.at(0).at(1), glm::vec2(0.5F, 0.0F));
    EXPECT_EQ(mesh.uvs[0].back(), glm::vec2(1.0F));
    const glm::vec3 slope = glm::normalize(glm::vec3(-0.2F, 1.0F, -0.5F));
    for (const glm::vec3& normal : mesh.normals) EXPECT_LT(glm::distance(normal, slope), 1e-6F);
    ASSERT_EQ(mesh.indices.size(), 12);
    for (std::size_t i = 0; i < 12; i += 3) {
        const auto at = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        EXPECT_EQ(glm::cross(at(1) - at(0), at(2) - at(0)).y, 50 * 60);
    }
    EXPECT_EQ(model.materials.at(0).name, "terrain");
    EXPECT_THAT(model.images, IsEmpty());
}

TEST(Heightmap, ReadsGreyHoweverAPngStoresIt) {
    HeightFiles files;
    for (const std::uint8_t depth : {8, 16}) {
        const float top = depth == 8 ? 255.0F : 65535.0F;
        const Floats values = hillside(37, 21, top);
        for (const std::uint8_t type : {0, 2, 3, 4, 6}) {
            if (type == SPNG_COLOR_TYPE_INDEXED && depth == 16) continue;
            Floats channels;
            for (const float value : values) {
                channels.insert(channels.end(), type == 2 || type == 6 ? 3 : 1,
                                type == SPNG_COLOR_TYPE_INDEXED ? top - value : value);
                if (type >= 4) channels.push_back(top);
            }
            for (const std::uint8_t interlaced : {0, 1}) {
                const std::string png = png_of({37, 21, depth, type, 0, 0, interlaced}, channels);
                EXPECT_EQ(files.heights("a.PNG", png, {plot, glm::vec2(0.0F, top)}), values)
                    << +depth << " bits, type " << +type << ", interlaced " << +interlaced;
            }
        }
    }
}

TEST(Heightmap, AsksForTheEncodingOfAColourImage) {
    HeightFiles files;
    const std::string png = png_of({2, 2, 8, 2}, {1, 134, 160, 1, 134, 161, 1, 173, 176, 1, 0, 0});
    EXPECT_THAT(message_of(files.read("a.png", png, in_metres)),
                AllOf(HasSubstr("a.png: "), HasSubstr("colour"), HasSubstr("terrain-rgb")));
    HeightmapOptions options{.size = plot, .encoding = HeightEncoding::terrain_rgb};
    EXPECT_THAT(files.heights("a.png", png, options), ElementsAre(0.0F, 0.1F, 1000.0F, -3446.4F));
    EXPECT_THAT(files.warnings, IsEmpty());
    EXPECT_THAT(message_of(files.read("a.png", grey_png(2, {0, 1, 2, 3}), options)),
                HasSubstr("grey"));
    options.heights = glm::vec2(0.0F, 5.0F);
    EXPECT_EQ(files.heights("a.png", png, options).at(2), 1000.0F);
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("--heights has no effect")));
}

TEST(Heightmap, ReadsEachLosslessExr) {
    HeightFiles files;
    const Floats values = hillside(70, 41, 2000.0F);
    for (const int type : {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_HALF}) {
        for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression) {
            for (const int tile : {0, 32}) {
                const std::string exr = exr_of({70, {{"Y", values}}, type, compression, tile});
                EXPECT_EQ(files.heights("a.exr", exr, {plot}), values)
                    << compression << " " << tile;
                EXPECT_THAT(files.warnings, IsEmpty());
            }
        }
    }
    const std::string exr = exr_of({70, {{"Y", values}}});
    EXPECT_EQ(files.heights("a.exr", with_attribute(exr, "lineOrder", 0, 1), {plot}), values);
    EXPECT_THAT(message_of(files.read("a.exr", with_attribute(exr, "compression", 0, 8), {plot})),
                AllOf(HasSubstr("DWAA"), HasSubstr("ZIP")));
}

TEST(Heightmap, DamageAnywhereInAnExrsPixelsIsNeverACrash) {
    HeightFiles files;
    const Floats values = hillside(20, 20, 2000.0F);
    for (const int compression : {TINYEXR_COMPRESSIONTYPE_RLE, TINYEXR_COMPRESSIONTYPE_PIZ}) {
        const std::string sound =
            exr_of({20, {{"Y", values}}, TINYEXR_PIXELTYPE_HALF, compression, 16});
        int refused = 0;
        for (std::size_t at = sound.find("tiledesc") + 22; at < sound.size(); at += 13) {
            std::string exr = sound;
            exr[at] = static_cast<char>(~exr[at]);
            refused += files.read("a.exr", exr, {plot}) ? 0 : 1;
        }
        EXPECT_GT(refused, 5) << compression;
    }
}

TEST(Heightmap, TakesAnExrsOnlyChannelOrItsGrey) {
    HeightFiles files;
    const Floats v{-3, 2, 5, 90};
    const Floats ones(4, 1.0F);
    EXPECT_EQ(files.heights("a.exr", exr_of({2, {{"A", ones}, {"B", v}, {"G", v}, {"R", v}}}), {}),
              v);
    EXPECT_EQ(files.heights("a.exr", exr_of({2, {{"A", ones}, {"height", v}}}), {}), v);
    EXPECT_THAT(message_of(files.read("a.exr", exr_of({2, {{"B", v}, {"G", v}, {"R", ones}}}), {})),
                HasSubstr("colour"));
    EXPECT_THAT(message_of(files.read("a.exr", exr_of({2, {{"flow", v}, {"wear", v}}}), {})),
                HasSubstr("'flow' and 'wear'"));
}

TEST(Heightmap, SaysWhenAnExrSeemsToBeInTheOtherUnit) {
    HeightFiles files;
    const std::string fractions = exr_of({2, {{"Y", {0, 0.25F, 0.5F, 1}}}});
    const HeightmapOptions scaled{plot, glm::vec2(100.0F, 300.0F)};
    EXPECT_THAT(files.heights("a.exr", fractions, scaled), ElementsAre(100, 150, 200, 300));
    EXPECT_THAT(files.warnings, IsEmpty());
    must(files.read("a.exr", fractions, {plot}));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("give --heights")));
    must(files.read("a.exr", exr_of({2, {{"Y", {0, 25, 50, 100}}}}), scaled));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("leave out --heights")));
}

TEST(Heightmap, FindsTheSizeOfARawFileOrSuggestsSome) {
    HeightFiles files;
    Floats square = hillside(33, 33, 65535.0F);
    square[0] = '{';
    EXPECT_EQ(files.heights("a.r16", words_of(square, false), in_metres), square);
    const Floats oblong = hillside(65, 33, 65535.0F);
    const std::string bytes = words_of(oblong, false);
    EXPECT_THAT(message_of(files.read("a.raw", bytes, in_metres)),
                AllOf(HasSubstr("4290 bytes"), HasSubstr("--samples"), HasSubstr("65x33")));
    EXPECT_THAT(message_of(files.read("a.raw", words_of(square, false).substr(1), in_metres)),
                HasSubstr("33x33 takes 2178"));
    HeightmapOptions options = in_metres;
    options.samples = glm::uvec2(65, 33);
    EXPECT_EQ(files.heights("a.raw", bytes, options), oblong);
    options.samples = glm::uvec2(64, 32);
    EXPECT_THAT(message_of(files.read("a.raw", bytes, options)),
                AllOf(HasSubstr("take 4096"), HasSubstr("65x33")));
}

TEST(Heightmap, NoticesTheWrongByteOrder) {
    HeightFiles files;
    HeightmapOptions big = in_metres;
    big.encoding = HeightEncoding::big_endian;
    for (const float top : {900.0F, 65535.0F}) {
        const Floats values = hillside(64, 64, top);
        EXPECT_EQ(files.heights("a.raw", words_of(values, true), big), values);
        EXPECT_THAT(files.warnings, IsEmpty());
        must(files.read("a.raw", words_of(values, true), in_metres));
        EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("give --height-encoding big-endian")));
        must(files.read("a.raw", words_of(values, false), big));
        EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("leave out --height-encoding")));
    }
    Floats widened = hillside(64, 64, 255.0F);
    for (float& value : widened) value *= 256.0F;
    must(files.read("a.raw", words_of(widened, false), in_metres));
    EXPECT_THAT(files.warnings, IsEmpty());
}

TEST(Heightmap, StatesItsDefaults) {
    HeightFiles files;
    const Model model = must(files.read("a.png", grey_png(3, {0, 1, 2, 3, 4, 65535}), {}));
    EXPECT_EQ(model.meshes[0].positions.back(), glm::vec3(1.0F, 0.2F, 0.5F));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("--size 2,1"), HasSubstr("--heights 0,0.2")));
}

TEST(Heightmap, SaysWhenItsSamplesUseASliverOfTheirRange) {
    HeightFiles files;
    const std::string png = grey_png(2, {200, 300, 500, 700});
    must(files.read("a.png", png, {plot, glm::vec2(0.0F, 1000.0F)}));
    EXPECT_THAT(files.warnings,
                ElementsAre(AllOf(HasSubstr("relief of 7.63 m"), HasSubstr("--heights 0,65535"),
                                  HasSubstr("--heights -400,130670"))));
    EXPECT_THAT(files.heights("a.png", png, {plot, glm::vec2(-400.0F, 130670.0F)}),
                ElementsAre(0, 200, 600, 1000));
    EXPECT_THAT(files.warnings, IsEmpty());
}

TEST(Heightmap, FillsVoidsFromTheirNeighbours) {
    HeightFiles files;
    const Floats whole{1, 2, 3, 4, 5, 6, 7, 8, 9};
    Floats holed = whole;
    for (const float mark : {std::nanf(""), HUGE_VALF, -3e38F, -9999.0F}) {
        holed[4] = mark;
        EXPECT_EQ(files.heights("a.exr", exr_of({3, {{"Y", holed}}}), {plot}), whole);
        EXPECT_THAT(files.warnings,
                    ElementsAre(HasSubstr("1 of 9 samples, the first at column 1")));
    }
    holed[4] = 32768.0F;
    EXPECT_EQ(files.heights("a.r16", words_of(holed, false), in_metres), whole);
    EXPECT_GT(files.heights("a.r16", words_of(holed, false), {plot, glm::vec2(0, 100)})[4], 50);

    const HeightmapOptions bytes{plot, glm::vec2(0.0F, 255.0F)};
    EXPECT_THAT(files.heights("a.png", png_of({2, 2, 8, 4}, {7, 255, 1, 0, 2, 0, 3, 0}), bytes),
                ElementsAre(7, 7, 7, 7));
    EXPECT_THAT(message_of(files.read("a.png", png_of({2, 2, 8, 4}, Floats(8, 0.0F)), bytes)),
                HasSubstr("no sample has a height"));
}

TEST(Heightmap, FindsVoidsWhenItsMetresAreOffsetOrRounded) {
    HeightFiles files;
    const std::string holed = words_of({1, 2, 3, 4, 32768, 6, 7, 8, 9}, false);
    EXPECT_NEAR(files.heights("a.r16", holed, {plot, glm::vec2(-0.1F, 65534.9F)})[4], 4.9, 1e-3);
    EXPECT_NEAR(files.heights("a.r16", holed, {plot, glm::vec2(0, 65536)})[4], 5, 1e-3);
}

TEST(Heightmap, ReadsMetresBelowTheSeaAsSigned) {
    HeightFiles files;
    const std::string coast = words_of({65532, 65533, 65534, 65535, 32768, 1, 2, 3, 4}, false);
    EXPECT_THAT(files.heights("a.r16", coast, in_metres),
                ElementsAre(-4, -3, -2, -1, 0, 1, 2, 3, 4));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("signed"), HasSubstr("voids")));
    EXPECT_THAT(files.heights("a.r16", words_of({0, 20000, 40000, 60000}, false), in_metres),
                ElementsAre(0, 20000, 40000, 60000));
    EXPECT_THAT(files.heights("polder.r16", words_of({65535, 65535, 65535, 2}, false), in_metres),
                ElementsAre(-1, -1, -1, 2));
    EXPECT_THAT(files.heights("sea.r16", words_of({65336, 65337, 65338, 65339}, false), in_metres),
                ElementsAre(-200, -199, -198, -197));
}

TEST(Heightmap, RefusesWhatHasNoAreaOrIsPastALimit) {
    HeightFiles files;
    const std::string png = grey_png(2, {0, 1, 2, 3});
    EXPECT_THAT(message_of(files.read("a.png", grey_png(1, {0, 1}), {})), HasSubstr("no area"));
    EXPECT_THAT(message_of(files.read("a.png", png, {glm::vec2(5, 0)})), HasSubstr("no area"));
    EXPECT_THAT(message_of(files.read("a.png", png, {plot, glm::vec2(5, 0)})), HasSubstr("order"));
    EXPECT_THAT(message_of(files.read("a.png", png, {plot, glm::vec2(0, std::nanf(""))})),
                HasSubstr("--heights"));
    EXPECT_THAT(message_of(files.read("a.png", grey_png(16385, Floats(32770)), {})),
                HasSubstr("16384"));
    const std::string exr = exr_of({2, {{"Y", {0, 1, 2, 3}}}});
    const auto grown = [&](char high) {
        return with_attribute(with_attribute(exr, "dataWindow", 9, high), "dataWindow", 13, high);
    };
    EXPECT_THAT(message_of(files.read("a.exr", grown(32), {})), HasSubstr("50000000"));
    EXPECT_THAT(message_of(files.read("a.exr", grown(16), {})), HasSubstr("too few bytes"));
    EXPECT_THAT(message_of(files.read("a.png", "\xFF\xD8\xFF", {})), HasSubstr("neither"));
    EXPECT_THAT(message_of(files.read("a.r16", "version https://git-lfs", {})),
                HasSubstr("lfs pull"));
}

TEST(Heightmap, SurvivesDamage) {
    HeightFiles files;
    const Floats values = hillside(9, 7, 60000.0F);
    const std::vector<std::pair<std::string, std::string>> wholes{
        {"a.png", grey_png(9, values)},
        {"a.exr", exr_of({9, {{"Y", values}}})},
        {"a.exr", exr_of({.columns = 9, .channels = {{"Y", values}}, .tile = 4})}};
    for (const auto& [name, whole] : wholes) {
        const std::size_t trailer = name == "a.png" ? 20 : 0;
        for (std::size_t at = 0; at + trailer < whole.size(); ++at) {
            EXPECT_FALSE(files.read(name, whole.substr(0, at), {})) << name << " cut at " << at;
            std::string changed = whole;
            changed[at] = static_cast<char>(changed[at] ^ (1U << (at % 8)));
            const Result<Model> model = files.read(name, changed, {});
            EXPECT_TRUE(model || !model.error().remedy.empty());
        }
    }
}

TEST(Heightmap, OptionsThatDoNotApplyAreWarnings) {
    HeightFiles files;
    must(files.read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n", in_metres));
    EXPECT_THAT(files.warnings, Contains(HasSubstr("not a heightmap")));
    HeightmapOptions options = in_metres;
    options.samples = glm::uvec2(4, 4);
    options.encoding = HeightEncoding::big_endian;
    must(files.read("a.png", grey_png(2, {0, 1, 2, 3}), options));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("byte order"), HasSubstr("--samples")));
    EXPECT_TRUE(is_heightmap_file("maps/Alps.R16"));
    EXPECT_FALSE(is_heightmap_file("alps.png.glb"));
}

TEST(Heightmap, ReadsSrtmAsMetres) {
    NEED_SHARED();
    HeightFiles files;
    const Floats heights =
        files.heights("a.png", read_text(shared("assets/terrain/srtm/N48E009_513.png")), in_metres);
    EXPECT_THAT(files.warnings, IsEmpty());
    EXPECT_EQ(heights.size(), 513 * 513);
    EXPECT_EQ(*std::min_element(heights.begin(), heights.end()), 286.0F);
    EXPECT_EQ(*std::max_element(heights.begin(), heights.end()), 878.0F);
    must(files.read("a.raw", words_of(heights, true), in_metres));
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("big-endian")));
}

}  // namespace
}  // namespace populace::test
