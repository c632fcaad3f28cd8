// Paths with spaces, accents, Chinese characters, backslashes or the wrong letter case.

#include "populace/field_io.h"
#include "populace/image_io.h"
#include "populace/internal/file_io.h"
#include "support/program.h"
#include "support/project.h"

namespace populace::test {
namespace {

/// On disk the accents are apart from their letters, as macOS stores them.
constexpr std::string_view odd_folder = "Mode\u0300les 模型 #1 100%25";
constexpr std::string_view odd_folder_as_typed = "MODÈLES 模型 #1 100%25";

}  // namespace

TEST(OddPaths, AFileIsFoundWhenJustOneFits) {
    const TempFolder temp;
    for (const char* name : {"Été/Chêne.glb", "Été/Берёза.glb", "twins/oak.glb", "twins/Oak.glb",
                             "twins/e\u0301.glb", "twins/É.glb", "back\\slash.glb"})
        write_text(temp / name, "");
    for (const auto& [typed, meant] : std::vector<std::array<const char*, 2>>{
             {"éTÉ\\CHÊNE.GLB", "Été/Chêne.glb"},
             {"E\u0301te\u0301/бЕРЁЗА.glb#Leaf\\*", "Été/Берёза.glb#Leaf\\*"},
             {"twins\\..\\\xC9t\xE9\\Ch\xEAne.glb ", "twins/../Été/Chêne.glb"},
             {"Ete/Chene.glb", "Ete/Chene.glb"},
             {"TWINS/Oak.glb", "twins/Oak.glb"},
             {"twins/é.glb", "twins/e\u0301.glb"},
             {"twins/OAK.glb", "twins/OAK.glb"},
             {"back\\slash.glb#*", "back\\slash.glb#*"}})
        EXPECT_EQ(find_file(temp / typed), temp / meant);
    Warnings warnings;
    EXPECT_THAT(message_of(read_model(temp / "twins/OAK.glb", warnings)),
                HasSubstr("could mean any of 'Oak.glb' and 'oak.glb'"));
    EXPECT_THAT(message_of(read_model("C:\\art\\oak.glb", warnings)), HasSubstr("Windows drive"));
}

TEST(OddPaths, EveryCommandTakesThem) {
    Project project(9);
    const TempFolder temp;
    project.describe(std::string(grass) + people);
    write_text(project.folder / "line.csv", "0,0,0\n0,0,-9");
    write_text(project.folder / "shape.csv", "0,0\n1,0\n0,1");
    write_text(project.folder / "rules.json",
               R"({"ground": "HUT.glb", "layers": [{"density": 1, "plants": [".\tuft.GLB"]}]})");
    write_text(project.folder / "strokes.json", R"({"strokes": []})");
    must(write_image(solid_image(2, {255, 255, 255, 255}), project.folder / "white.png"));
    must(write_model(arm(), project.folder / "arm.glb"));
    fs::copy(project.folder.path(), temp / odd_folder);

    // `<` stands for the folder of inputs, and `>` for that of outputs.
    for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
             {"inspect", "<ARM.glb#*", "--texture", "*=<WHITE.png"},
             {"bake", "<ARM.glb", "--animations", "<Arm.glb", "-o", ">crowd é.glb"},
             {"pose", ">CROWD É.glb", "--clip", "bend", "-o", ">pose.glb"},
             {"split", "<ARM.glb", "-o", ">bras é"},
             {"dress", ">BRAS É\\Wardrobe.JSON", "-o", ">dressed.gltf"},
             {"export", ">BRAS É\\Wardrobe.JSON", "--format", "openvat", "-o", ">vat"},
             {"export", ">BRAS É\\Wardrobe.JSON", "--format", "godot", "-o", ">godot"},
             {"sweep", "--profile", "<SHAPE.csv", "--path", "<LINE.csv", "--prop", "<POST.glb@3",
              "--normal-map", "<WHITE.png", "--collision", ">rough.glb", "-o", ">swept.glb"},
             {"scatter", "<HUT.glb", "<TUFT.glb", "--density", "1", "--mask", "<WHITE.png",
              "--block", "<POST.glb", "-o", ">a.foliage"},
             {"scatter", "<RULES.json", "-o", ">b.foliage"},
             {"paint", ">B.foliage", "--strokes", "<STROKES.json", "--rules", "<RULES.json", "-o",
              ">c.foliage"},
             {"reproject", ">A.foliage", "--ground", "<HUT.glb", "-o", ">d.foliage"},
             {"export", ">D.foliage", "--format", "runtime", "-o", ">runtime"},
             {"build", "<WORLD.json", "--depfile", ">world.d", "-o", ">built"},
             {"inspect", ">BUILT\\World\\Map.json"}}) {
        for (std::string& word : words) {
            const std::size_t at = word.find_first_of("<>");
            if (at == std::string::npos) continue;
            const std::string_view folder = word[at] == '<' ? odd_folder_as_typed : "结果 é#%";
            word.replace(at, 1, fmt::format("{}\\{}\\", temp.path().string(), folder));
        }
        const Outcome outcome = run_populace(words);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }
    for (const char* name : {"pose.glb", "rough.glb", "vat/bras_é.glb", "godot/bras_é.tscn"})
        EXPECT_TRUE(exists(temp / "结果 é#%" / name)) << name;
    EXPECT_THAT(read_text(temp / "结果 é#%/world.d"),
                HasSubstr("Mode\u0300les\\ 模型\\ \\#1\\ 100%25/tuft.glb"));
    EXPECT_THAT(
        run_populace({"export", temp / odd_folder / "ARM.glb", "-o", temp / odd_folder / "arm.glb"})
            .err,
        HasSubstr("would overwrite"));
}

TEST(OddPaths, AWorldAndAFieldFindTheirFilesAndNoticeABetterMatch) {
    Project project(9);
    fs::create_directory(project.folder / odd_folder);
    for (const char* name : {"tuft.glb", "hut.glb"})
        fs::copy(project.folder / name, project.folder / odd_folder);
    const std::string tuft = fmt::format(R"({}\Tuft.glb)", odd_folder_as_typed);
    const Layer layer{.name = "flowers"};
    must(write_field(must(Field::create(
                         {.layers = {layer},
                          .species = {{.name = "flower", .model = project.folder / "POST.glb"}}})),
                     project.folder / "painted.foliage"));
    project.describe(fmt::format(
        R"("foliage": {{"painted": "Painted.Foliage", "layers": [{{"density": 0.01, "plants": ["{}"]}}]}},
           "buildings": [{{"model": "Hut.glb", "at": [0, 0]}}])",
        tuft));
    project.build();
    EXPECT_THAT(project.build(), IsEmpty());
    project.put_box("Hut", {-1, 0, -1}, {1, 1, 1});
    EXPECT_THAT(project.build(), Contains("buildings"));
    project.put_box("POST", {-1, 0, -1}, {1, 1, 1});
    EXPECT_THAT(project.build(), Contains("sowing"));
}

TEST(OddPaths, AModelFindsWhatItsUrisName) {
    const TempFolder temp;
    Model model = model_of(box_mesh({0, 0, 0}, {1, 1, 1}));
    model.images = {solid_image(2, {9, 9, 9, 255})};
    model.images[0].name = "écorce 树";
    model.materials[0].base_color_map = Texture{0};
    must(write_model(model, temp / "box.glb"));
    const fs::path part =
        report_of({"split", temp / "box.glb", "-o", temp / "out"})["parts"][0]["file"];
    nlohmann::json gltf = nlohmann::json::parse(read_text(part));
    EXPECT_EQ(gltf["images"][0]["uri"], "../textures/%C3%A9corce_%E6%A0%91.png");
    fs::rename(temp / "out/textures/écorce_树.png", temp / "out/textures/é #%41.png");
    for (const char* uri : {"../textures/%C3%A9%20%23%2541.png", "..\\Textures\\É #%41.PNG",
                            "../textures/e%CC%81%20%23%2541.png"}) {
        gltf["images"][0]["uri"] = uri;
        write_text(part, gltf.dump());
        Warnings warnings;
        EXPECT_EQ(must(read_model(part, warnings)).images.size(), 1U) << uri;
    }
}

TEST(OddPaths, AMissingFileIsReportedWithTheLineThatNamesIt) {
    Project project(9);
    for (const char* foliage :
         {R"("layers": [{"density": 0.01, "plants": ["gone.glb#Leaf"]}])",
          R"("layers": [{"density": 0.01, "plants": ["tuft.glb"], "mask": "gone.png"}])",
          R"("painted": "gone.foliage")"}) {
        project.describe(fmt::format("\"foliage\":\n\n{{{}}}", foliage));
        EXPECT_THAT(message_of(project.try_build()),
                    AllOf(HasSubstr("world.json: line 3: "), HasSubstr("/gone."),
                          HasSubstr("no such file")));
    }
}

TEST(OddPaths, ADepfileCannotBeMadeToRunACommand) {
    Project project(9);
    const auto build_with = [&](const std::string& name) {
        fs::copy(project.folder / "hut.glb", project.folder / name);
        write_text(project.world, nlohmann::json{{"ground", name}}.dump());
        return project.try_build("built", {.depfile = project.folder / "world.d"});
    };
    must(build_with("a|b:$(c).glb"));
    EXPECT_THAT(read_text(project.folder / "world.d"), HasSubstr(R"(a\|b\:$$(c).glb)"));
    for (const char* name : {"a;echo.glb", "a=b.glb"})
        EXPECT_THAT(message_of(build_with(name)), HasSubstr("a depfile cannot hold"));
}

}  // namespace populace::test
