// Nothing that a file holds can lead a write or a removal out of the output folder.

#include <set>

#include <nlohmann/json.hpp>

#include "populace/dress_files.h"
#include "populace/export_folder.h"
#include "project/file_names.h"
#include "support/project.h"

namespace populace::test {
namespace {

class HostileNames : public ::testing::Test, protected Project {
protected:
    HostileNames() : Project(9) { write_text(victim, "mine"); }

    /// All but what lies in `out`, which is deep enough for `..` to stay in the scratch folder.
    std::map<fs::path, std::string> surroundings() const {
        std::map<fs::path, std::string> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
            if (!entry.is_directory() && !entry.path().string().starts_with(out.string() + '/'))
                files[entry] = read_text(entry);
        }
        return files;
    }

    fs::path out = folder / "a/b/c/d/out";
    fs::path victim = folder / "a/b/c/d/victim";
    std::vector<std::string> names{"../victim",
                                   "../../../x",
                                   "..\\..\\x",
                                   "..",
                                   ".",
                                   victim,
                                   "C:\\x",
                                   "NUL",
                                   "nul.txt",
                                   "same",
                                   "SAME",
                                   "sa/me",
                                   "sa:me",
                                   "casts",
                                   ".steps",
                                   std::string("..\0x", 4),
                                   std::string(5000, 'x')};
};

}  // namespace

TEST(FileNames, AreValidAndDistinctOnEverySystem) {
    project::FileNames names;
    for (const auto& [name, file] : std::vector<std::array<std::string, 2>>{
             {"../a", "_.._a"},
             {"..", "_._"},
             {"", "_"},
             {"/etc/a", "_etc_a"},
             {"C:\\a", "C__a"},
             {std::string("a\0b", 3), "a_b"},
             {"a b", "a_b_2"},
             {"A_B_2", "A_B_2_2"},
             {"-rf", "_-rf"},
             {"con", "_con"},
             {"Lpt1.x", "_Lpt1.x"},
             {"COM¹", "_COM¹"},
             {"end.", "end_"},
             {"é", "é"},
             {"e\u0301", "é_2"},
             {"\xC9", "É_3"},
             {"è", "è"},
             {"树", "树"},
             {"a\u200Bz", "a_z"},
             {std::string(79, 'x') + "树", std::string(79, 'x')}})
        EXPECT_EQ(names.take(name, ""), file);
}

TEST_F(HostileNames, InAModelStayInTheFolderOfASplitOrAnExport) {
    Model model = arm();
    model.clips.resize(1);
    model.clips[0].name = names[0];
    for (const std::string& name : names) {
        const auto index = static_cast<std::uint32_t>(model.images.size());
        model.images.push_back(solid_image(1, {index, 0, 0, 255}));
        model.images.back().name = name;
        model.materials.push_back({.name = name, .base_color_map = Texture{index}});
        Mesh mesh = box_mesh({0, 0, 0}, {1, 1, 1});
        mesh.name = name;
        mesh.material = model.materials.size() - 1;
        attach(model, name, 0, {}, mesh);
    }
    must(write_model(model, folder / "model.glb"));
    // A body with a rig of its own is a character with its name.
    write_text(folder / "wardrobe.json",
               nlohmann::json{{"version", 1},
                              {"bodies",
                               {{{"name", "../victim"}, {"file", "model.glb"}},
                                {{"name", ".."}, {"file", "person.glb"}}}}}
                   .dump());
    const auto before = surroundings();
    const WardrobeFile split = must(split_file(folder / "model.glb", out, *executor, warnings));
    EXPECT_EQ(std::distance(fs::directory_iterator(out / "parts"), {}), std::ssize(split.garments));
    EXPECT_EQ(std::distance(fs::directory_iterator(out / "textures"), {}), std::ssize(names));
    for (const FolderFormat format : {FolderFormat::godot, FolderFormat::openvat}) {
        const auto files = must(export_folder(folder / "wardrobe.json", out, *executor, warnings,
                                              {.format = format, .clips = {names[0], "idle"}}))
                               .files;
        EXPECT_EQ(std::set(files.begin(), files.end()).size(), files.size());
    }
    EXPECT_TRUE(surroundings() == before);
}

TEST_F(HostileNames, InAWorldStayInTheBuild) {
    must(write_model(arm(), folder / "arm.glb"));
    nlohmann::json json;
    nlohmann::json plants;
    for (const std::string& name : names) {
        json["casts"][name]["characters"] = "arm.glb";
        json["maps"].push_back({{"name", name}, {"ground", "hut.glb"}});
        plants.push_back({{"name", name}, {"model", "tuft.glb"}});
    }
    json["maps"][0].update(
        {{"foliage", {{"layers", {{{"density", 2}, {"plants", plants}}}}}},
         {"roads", {{{"name", names[1]}, {"width", 1}, {"points", {{-2, 0}, {2, 0}}}}}},
         {"buildings", {{{"name", names[1]}, {"model", "post.glb"}, {"at", {0, 1}}}}}});
    write_text(world, json.dump());
    const fs::path smaller = folder / "smaller.json";
    write_text(smaller, R"({"ground": "hut.glb"})");
    auto before = surroundings();
    const std::vector<fs::path> maps = must(build_world(world, out, *executor, warnings)).maps;
    EXPECT_EQ(std::set(maps.begin(), maps.end()).size(), names.size());
    must(export_folder(world, out / "godot", *executor, warnings, {.world = {.build = out}}));
    must(export_folder(maps[0].parent_path() / "plants.foliage", out / "runtime", *executor,
                       warnings, {.format = FolderFormat::runtime}));
    EXPECT_TRUE(surroundings() == before);

    write_text(world, before[world] = before[smaller]);
    EXPECT_GT(must(build_world(world, out, *executor, warnings)).removed.size(), 3 * names.size());
    EXPECT_TRUE(surroundings() == before);
}

TEST_F(HostileNames, AForgedRecordRemovesNothingOutsideTheBuild) {
    describe("");
    must(build_world(world, out, *executor, warnings));
    nlohmann::json record = nlohmann::json::parse(read_text(out / ".steps/world+ground.json"));
    const nlohmann::json hash = record["outputs"].front();
    fs::create_directory_symlink("..", out / "up");
    fs::create_directory(victim.parent_path() / "beside");
    fs::create_directory_symlink("../beside", out / "link");
    const auto removed_by = [&](const std::string& output) {
        for (const fs::path& file : {victim, out / "stale"})
            write_text(file, read_text(out / "world/ground.glb"));
        record["outputs"] = {{output, hash}};
        write_text(out / ".steps/forged.json", record.dump());
        return must(build_world(world, out, *executor, warnings)).removed;
    };
    EXPECT_THAT(removed_by("build:stale"), ElementsAre(out / "stale"));
    for (const std::string& output : std::vector<std::string>{
             "build:../victim", "build:" + victim.string(), "source:a/b/c/d/victim",
             "build:up/victim", "build:link/../victim"}) {
        EXPECT_THAT(removed_by(output), IsEmpty()) << output;
        EXPECT_TRUE(exists(victim)) << output;
    }
}

TEST_F(HostileNames, ALinkInTheOutputFolderIsNotFollowedOutOfIt) {
    describe("");
    must(write_model(arm(), folder / "arm.glb"));
    const auto before = surroundings();
    const auto plant = [&](const char* link, const fs::path& target) {
        fs::remove_all(out);
        fs::create_directories((out / link).parent_path());
        fs::create_symlink(target, out / link);
    };
    for (const fs::path& target : {victim, victim.parent_path(), victim.parent_path() / "new"}) {
        for (const char* link : {"world", "world/map.json", ".steps/world+map.json"}) {
            plant(link, target);
            EXPECT_THAT(message_of(build_world(world, out, *executor, warnings, {.force = true})),
                        HasSubstr("it is a link"));
        }
        plant("skeleton.glb", target);
        EXPECT_THAT(message_of(split_file(folder / "arm.glb", out, *executor, warnings)),
                    HasSubstr("it is a link"));
        plant("hut.tscn", target);
        EXPECT_THAT(message_of(export_folder(folder / "hut.glb", out, *executor, warnings)),
                    HasSubstr("it is a link"));
        for (const char* link : {".hut.tscn.saving", ".export.journal"}) {
            plant(link, target);
            static_cast<void>(export_folder(folder / "hut.glb", out, *executor, warnings));
        }
        EXPECT_TRUE(surroundings() == before);
    }
    fs::remove_all(out);
    fs::create_directories(out / "real");
    fs::create_directory_symlink("real", out / "world");
    fs::create_directory_symlink(out, folder / "shortcut");
    build("shortcut");
    EXPECT_TRUE(exists(out / "real/map.json"));
}

}  // namespace populace::test
