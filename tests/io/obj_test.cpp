#include <fmt/format.h>

#include "core/names.h"
#include "io/file_log.h"
#include "io/foreign_fixture.h"

namespace populace::test {
namespace {

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

TEST_F(Foreign, ObjSurvivesBomCrlfSpacesAndNegativeIndices) {
    write_pixels("my wood.png", {{10, 20, 30, 255}});
    write_text(folder / "my looks.mtl",
               "\xEF\xBB\xBFnewmtl old wood\r\nKd 0.6 0.6 0.6\r\nmap_Kd C:\\art\\my wood.png");
    const Model model =
        read("my box.obj",
             "\xEF\xBB\xBFmtllib my looks.mtl\r\no big lid\r\nv 0 0 0\r\n v 1 0 0\r\n"
             "v 1 1 0\r\nv 0 1 0\r\nvt 0 0.25\r\nusemtl old wood \r\n"
             "f -4/-1 -3/-1 -2/-1 -1/-1");
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(names_of(model.nodes), ElementsAre("big lid"));
    EXPECT_THAT(names_of(model.materials), ElementsAre("old wood"));
    EXPECT_EQ(gap(reference_positions(model, {}), {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}),
              0.0);
    EXPECT_THAT(model.meshes.at(0).positions, SizeIs(4));
    EXPECT_THAT(model.meshes.at(0).indices, SizeIs(6));
    EXPECT_EQ(model.meshes.at(0).uvs.at(0).at(0), glm::vec2(0.0F, 0.75F));
    EXPECT_EQ(model.materials.at(0).base_color, glm::vec4(1.0F));
    EXPECT_EQ(model.images.at(0).pixels.at(0), glm::u8vec4(10, 20, 30, 255));
}

TEST_F(Foreign, ObjFactorsBecomeAMetallicRoughnessMaterial) {
    write_text(
        folder / "a.mtl",
        "newmtl glass\nKd 0.25 0.5 0.75\nd 0.5\nKe 2 0 0\nNs 30\nnewmtl steel\nPr 0.25\nPm 1\n");
    const Model model =
        read("a.obj", fmt::format("mtllib a.mtl\nusemtl glass\n{0}usemtl steel\n{0}", triangle));
    const Material& glass = model.materials.at(0);
    EXPECT_EQ(glass.base_color, glm::vec4(0.25F, 0.5F, 0.75F, 0.5F));
    EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(glass.emissive, glm::vec3(2.0F, 0.0F, 0.0F));
    EXPECT_FLOAT_EQ(glass.roughness, 0.5F);
    EXPECT_EQ(glass.metallic, 0.0F);
    EXPECT_EQ(model.materials.at(1).roughness, 0.25F);
    EXPECT_EQ(model.materials.at(1).metallic, 1.0F);
}

TEST_F(Foreign, ObjMapsArePackedIntoGltfsChannels) {
    write_pixels("color.png", {{9, 8, 7, 255}});
    write_pixels("cut.png", {{0, 0, 0, 255}, {255, 255, 255, 255}});
    write_pixels("rough.png", {{40, 40, 40, 255}});
    write_pixels("metal.png", {{200, 200, 200, 255}});
    write_pixels("normal.png", {{128, 128, 255, 255}});
    write_text(folder / "a.mtl",
               "newmtl leaf\nmap_Kd color.png\nmap_d cut.png\nmap_Pr rough.png\n"
               "map_Pm metal.png\nmap_Bump -bm 1 normal.png\nmap_Ks shine.png\n");
    const Model model = read("a.obj", fmt::format("mtllib a.mtl\nusemtl leaf\n{}", triangle));
    const Material& leaf = model.materials.at(0);
    const auto pixels = [&](const std::optional<Texture>& map) {
        return map ? model.images.at(map->image).pixels : std::vector<glm::u8vec4>{};
    };
    EXPECT_THAT(pixels(leaf.base_color_map),
                ElementsAre(glm::u8vec4(9, 8, 7, 0), glm::u8vec4(9, 8, 7, 255)));
    EXPECT_EQ(leaf.alpha_mode, AlphaMode::mask);
    EXPECT_THAT(pixels(leaf.rough_metal_map), ElementsAre(glm::u8vec4(255, 40, 200, 255)));
    EXPECT_THAT(pixels(leaf.normal_map), ElementsAre(glm::u8vec4(128, 128, 255, 255)));
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("left out"), HasSubstr("'shine.png'"))));
}

TEST_F(Foreign, MissingLibrariesAndTexturesAreWarnings) {
    EXPECT_THAT(read("a.obj", fmt::format("mtllib gone.mtl\nusemtl x\n{}", triangle)).meshes,
                SizeIs(1));
    write_text(folder / "b.mtl", "newmtl x\nKd 1 0 0\nmap_Kd lost.png\n");
    const Model model =
        read("b.obj", fmt::format("mtllib b.mtl\nusemtl x\n{}l 1 2\np 1\n", triangle));
    EXPECT_EQ(model.materials.at(0).base_color, glm::vec4(1.0F, 0.0F, 0.0F, 1.0F));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.obj: material library 'gone.mtl' is missing"),
                                      "b.obj: its points and lines are left out",
                                      HasSubstr("b.obj: cannot find the texture 'lost.png'")));
}

TEST_F(Foreign, ALibraryThatLacksAMaterialIsAWarning) {
    for (const char* library : {"", "Kd 1 0 0\nmap_Kd wood.png\n", "newmtl stone\nKd 1 0 0\n"}) {
        warnings.clear();
        write_text(folder / "a.mtl", library);
        const Model model =
            read("a.obj", "mtllib a.mtl\nusemtl old wood\n" + std::string(triangle));
        EXPECT_EQ(model.materials.at(0).base_color.r, model.materials.at(0).base_color.g);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("'old wood' is not in its library")));
    }
}

TEST_F(Foreign, ALibraryMayBeUtf16AndCountsAsRead) {
    std::string wide = "\xFF\xFE";
    for (const char c : std::string_view("newmtl  old wood \rKd 0 1 0\r")) wide += {c, '\0'};
    write_text(folder / "a.mtl", wide);
    io::FileLog log;
    const io::FileLog::Scope scope(&log);
    const Model model = read("a.obj", "mtllib a.mtl\nusemtl old wood\n" + std::string(triangle));
    EXPECT_EQ(model.materials.at(0).base_color, glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_TRUE(log.reads.contains(folder / "a.mtl"));
    EXPECT_THAT(log.searches, SizeIs(1));
}

TEST_F(Foreign, EachObjectKeepsItsOwnFacesAndName) {
    std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (const char* head : {"o A\ng all\n", "o B b\ng all\n", "o A\n"})
        (text += head) += "f 1 2 3\n";
    EXPECT_THAT(names_of(read("a.obj", text).meshes), ElementsAre("all", "B b", "A"));
}

TEST_F(Foreign, AHugePolygonIsCutIntoTriangles) {
    std::string vertices;
    std::string face = "f";
    for (int i = 0; i < 1200; ++i) {
        vertices += fmt::format("v {} {} 0\n", 90 * std::cos(i / 200.0), 90 * std::sin(i / 200.0));
        face += fmt::format(" {}", i + 1);
    }
    EXPECT_THAT(read("a.obj", vertices + face).meshes.at(0).indices, SizeIs(3 * 1198));
}

TEST_F(Foreign, TextMayBeUtf16) {
    const std::u16string wide = u"\uFEFFo t\u00EAte\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    write_text(folder / "a.obj", {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()});
    const Model model = must(read_model(folder / "a.obj", warnings));
    EXPECT_THAT(names_of(model.nodes), ElementsAre("t\xC3\xAAte"));
}

TEST_F(Foreign, DamagedObjIsRefused) {
    EXPECT_THAT(message_of(try_bytes("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n")),
                HasSubstr("no faces"));
    for (const char* text :
         {"", "Dear diary, this is no model.", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"}) {
        EXPECT_THAT(message_of(try_bytes("a.obj", text)),
                    HasSubstr("a.obj: the file is truncated"));
    }
}

}  // namespace
}  // namespace populace::test
