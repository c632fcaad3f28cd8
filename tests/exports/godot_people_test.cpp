#include "exports/exporting.h"
#include "godot/shim.h"
#include "populace/image_io.h"
#include "populace/model_files.h"
#include "populace/render_file.h"
#include "samples/write_village.h"
#include "support/program.h"
#include "support/reference.h"

namespace populace::test {
namespace {

/// All that the scene draws for one person.
struct Drawn {
    godot::Instance instance;
    std::vector<godot::ShadedVertex> vertices;

    [[nodiscard]] std::vector<glm::dvec3> points() const {
        std::vector<glm::dvec3> all;
        all.reserve(vertices.size());
        for (const godot::ShadedVertex& vertex : vertices) all.emplace_back(vertex.position);
        return all;
    }
};

/// By where their instances stand. It also checks that no vertex leaves its cull box.
std::map<std::pair<float, float>, Drawn> draw_people(const godot::Object& root, godot::Shim& shim) {
    std::map<std::pair<float, float>, Drawn> people;
    for (const auto& [node, to_world] :
         godot::find_all(root.child("People"), "MultiMeshInstance3D")) {
        const godot::Object& multimesh = *(*node)["multimesh"].object;
        const std::vector<godot::Instance> instances = godot::instances_of(multimesh);
        const glm::vec3 low = (*node)["custom_aabb"].vec3();
        const glm::vec3 high = low + glm::vec3((*node)["custom_aabb"].vec3(3));
        for (const godot::MeshSurface& surface : godot::surfaces_of(*multimesh["mesh"].object)) {
            const std::set<std::uint32_t> used(surface.levels[0].begin(), surface.levels[0].end());
            const std::vector<godot::ShadedVertex> shaded = shim.run(surface, instances, to_world);
            for (std::size_t i = 0; i < instances.size(); ++i) {
                Drawn& person = people[{instances[i].rows[0].w, instances[i].rows[2].w}];
                person.instance = instances[i];
                for (const std::uint32_t v : used) {
                    const glm::vec3 p =
                        person.vertices.emplace_back(shaded[i * surface.vertices.size() + v])
                            .position;
                    if (glm::clamp(p, low, high) != p) throw std::runtime_error("outside its box");
                }
            }
        }
    }
    return people;
}

/// How far anybody strays from the source's exact playback, in the model's own metres.
double crowd_gap(const godot::Object& root, const Model& source) {
    godot::Shim shim;
    std::map<std::pair<float, float>, std::pair<Paths, Paths>> paths;
    for (const double time : {0.0, 0.31, 1.77, 9.4}) {
        shim.time = time;
        for (const auto& [place, person] : draw_people(root, shim)) {
            const glm::vec4 custom = person.instance.custom;
            const auto clip = static_cast<std::uint32_t>(custom.x);
            const float duration = source.clips.at(clip).duration;
            const auto seconds =
                static_cast<float>(std::fmod(custom.y + custom.z * time, duration));
            const glm::dmat4 to_model = glm::inverse(glm::dmat4(person.instance.matrix()));
            for (glm::dvec3& p : paths[place].first.emplace_back(person.points()))
                p = to_model * glm::dvec4(p, 1.0);
            paths[place].second.push_back(
                reference_positions(source, {clip, duration > 0 ? seconds : 0}));
        }
    }
    double widest = 0.0;
    for (const auto& [place, both] : paths)
        widest = std::max(widest, gap_between(both.first, both.second));
    return widest;
}

using GodotCrowd = EachEncoding;
FOR_BOTH_ENCODINGS(GodotCrowd);

TEST_P(GodotCrowd, TheShaderPlaysTheSourceWithinTheErrorThatIsReported) {
    // The tightest needs frames of floats.
    for (const auto& [source, tolerance] :
         {std::pair(arm(), 0.001F),
          {arm(), 0.00005F},
          {random_figure(2, GetParam() == Encoding::vertex), 0.01F}}) {
        Exporter exporter;
        exporter.put_crowd({source}, at(tolerance));
        const ExportFolderReport report = exporter("crowd.glb", {.clips = {"*"}, .count = 12});
        EXPECT_EQ(report.members, 12);
        EXPECT_LE(report.error.value(), tolerance * 1.25F);
        EXPECT_LE(crowd_gap(*godot::load_scene(report.files[0]), source), *report.error + 1e-5);
    }
}

TEST(GodotFrames, ThatWouldNotFitAreSpacedOutAndTheErrorIsReported) {
    Exporter exporter;
    Model source = arm();
    source.name = source.clips[1].name = source.nodes.back().name = source.materials[0].name =
        awkward;
    exporter.put_crowd({source}, {.encoding = Encoding::bone});
    const ExportFolderReport report = exporter("crowd.glb", {.max_texture_side = 32, .count = 30});
    const auto root = godot::load_scene(report.files[0]);
    EXPECT_LE(report.animation_bytes, 4 * 32 * 32);
    EXPECT_GT(report.error.value(), 0.003F);
    EXPECT_NEAR(crowd_gap(*root, source), 0.9 * *report.error, 0.1 * *report.error);
    EXPECT_THAT(exporter.warnings,
                Contains(HasSubstr(fmt::format("{:.3g} mm", 1000 * *report.error))));
    EXPECT_EQ(root->child("People")["metadata/clips"][awkward].items.at(1).bytes, awkward);
    EXPECT_EQ(files_under(exporter.folder / "out").size(), report.files.size());
    EXPECT_THAT(message_of(exporter.attempt("crowd.glb", {.max_animation_bytes = 100})),
                HasSubstr("--clips"));
}

/// It slides along +X at 1.5 m/s, so it must be turned and held back to walk.
Model strider() {
    Model model = model_of(box_mesh({-0.1F, 0, -0.2F}, {0.1F, 1.7F, 0.2F}), "strider");
    model.clips = {{"walk", 1.0F, {slide(0, {{0, 0, 0}, {1.5F, 0, 0}}, 1.0F)}},
                   {"idle", 1.0F, {turn(0, {0, 1, 0}, 0.1F, 1.0F)}}};
    return model;
}

TEST(GodotWorld, WalkersKeepUpWithTheRuntimesOwn) {
    Project project;
    must(write_model(strider(), project.folder / "strider.glb"));
    // Enough of them that their looks run past what one half float counts.
    const MapScene scene = project.open(R"("casts": {"all": {"characters": "strider.glb"}},
        "roads": [{"name": "ring", "closed": true,
                   "points": [[-60, -60], [60, -60], [60, 60], [-60, 60]]}],
        "crowds": [{"count": 9, "area": [[-20, -20], [20, -20], [0, 20]]}, {"count": 2100, "road": "ring"}])");
    Exporter exporter;
    const ExportFolderReport report = exporter(project.world);
    const auto root = godot::load_scene(report.files[0]);
    MapCrowd people = must(populate(scene.map, *scene.cast));
    ASSERT_EQ(report.members, 2109);
    std::vector<glm::vec3> starts;
    starts.reserve(people.members.size());
    for (const MemberId& id : people.members)
        starts.push_back(must(people.crowd.get(id)).placement.position);
    godot::Shim shim;
    for (const float step : {0.0F, 0.4F, 400.0F}) {
        shim.time += step;
        people.crowd.advance(step, *project.executor);
        const auto drawn = draw_people(*root, shim);
        ASSERT_EQ(drawn.size(), 2109);
        for (std::size_t m = 0; m < starts.size(); m += 19) {
            const Member member = must(people.crowd.get(people.members[m]));
            Paths expected{
                reference_positions(strider(), {member.playback.clip, member.playback.time})};
            for (glm::dvec3& p : expected[0])
                p = glm::dmat4(member.placement.matrix()) * glm::dvec4(p, 1);
            ASSERT_LT(gap_between({drawn.at({starts[m].x, starts[m].z}).points()}, expected), 0.02)
                << m;
        }
    }
}

TEST(GodotWorld, HasItsSceneryLightAndCamerasAndLooksLikeOurOwnPicture) {
    Project project(41);
    const MapScene scene =
        project.open(std::string(people) +
                     R"("foliage": {"layers": [{"density": 0.3, "plants": ["tuft.glb"]}]},
        "buildings": [{"model": "hut.glb", "at": [0, 0]}],
        "crowds": [{"count": 12, "area": [[-8, 5], [8, 5], [8, 9], [-8, 9]]}],
        "cameras": [{"name": "a/b", "eye": [4, 26, 22], "look_at": [0, 21, 0]}])");
    const fs::path map = project.folder / "built" / scene.map.name / "map.json";
    Exporter exporter;
    const auto root = godot::load_scene(exporter(map).files[0]);
    EXPECT_EQ(godot::find_all(*root, "PackedScene").size(), 2);
    EXPECT_LT(glm::distance(glm::vec3(godot::find_all(*root, "DirectionalLight3D")[0].to_world[2]),
                            glm::normalize(scene.map.lighting.to_sun)),
              1e-5F);
    // By the class reference, the ambient colour counts only as far as the sky does not.
    const auto sky = godot::find_all(*root, "WorldEnvironment").at(0).node;
    EXPECT_EQ((*(*sky)["environment"].object)["ambient_light_sky_contribution"].number(), 0.0);
    const Image picture = godot::Shim().picture(*root, 160, 90);
    RenderFileOptions small;
    small.renderer = {.width = 160, .height = 90, .samples = 1, .shadow_side = 0};
    must(render_file(map, project.folder / "own.png", *project.executor, project.warnings, small));
    const Image own = must(read_image(project.folder / "own.png"));
    // The two shade differently, but must agree on what is grass.
    const auto green = [](const glm::u8vec4& p) { return p.g > p.r && p.g > p.b + 25; };
    int alike = 0;
    for (std::size_t p = 0; p < own.pixels.size(); ++p)
        alike += green(own.pixels[p]) == green(picture.pixels[p]) ? 1 : 0;
    EXPECT_GT(alike, 0.93 * 160 * 90);
    EXPECT_NEAR(std::ranges::count_if(picture.pixels, green), 0.6 * 160 * 90, 0.25 * 160 * 90);
}

/// One villager's body with one garment in each slot, in all their variants.
fs::path write_small_wardrobe(const fs::path& folder) {
    samples::VillageWardrobe village = samples::village_wardrobe(folder);
    WardrobeFile& file = village.file;
    file.bodies.resize(1);
    file.wardrobe.bodies.resize(1);
    std::set<std::uint32_t> filled;
    for (auto g = std::ssize(file.garments); g-- > 0;) {
        Garment& garment = file.wardrobe.garments[g];
        if (std::ranges::count(std::exchange(garment.fits, {}), 0) > 0 &&
            filled.insert(garment.slot).second)
            continue;
        file.garments.erase(file.garments.begin() + g);
        file.wardrobe.garments.erase(file.wardrobe.garments.begin() + g);
    }
    std::erase_if(village.models, [&](const auto& model) {
        const auto named = [&](const PartSource& part) { return part.file == model.first; };
        return model.first != file.skeleton && !named(file.bodies[0]) &&
               std::ranges::none_of(file.garments, named);
    });
    must(samples::write_village(village, folder / "all.json"));
    return folder / "all.json";
}

TEST(Outfits, BothFormatsWearWhatTheCrowdDoes) {
    Exporter exporter;
    must(bake_files(std::array{write_small_wardrobe(exporter.folder.path())},
                    exporter.folder / "crowd.glb", *exporter.executor, exporter.warnings,
                    {.bake = {.clips = {"idle"}}}));
    const OutfitOptions outfit{"slim_man:tan", {"top=jersey:teal", "shoes=clogs:cherry"}};
    const auto colors_of = [](const Model& model) {
        std::set<std::array<long, 5>> all;
        for (const Mesh& mesh : model.meshes) {
            for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
                const glm::vec4 c = model.materials[mesh.material].base_color *
                                    (mesh.colors.empty() ? glm::vec4(1) : mesh.colors[v]);
                all.insert({std::lround(mesh.uvs[0][v].x * 61), std::lround(mesh.uvs[0][v].y * 61),
                            std::lround(c.r * 23), std::lround(c.g * 23), std::lround(c.b * 23)});
            }
        }
        return all;
    };
    const Model posed =
        must(pose_file(exporter.folder / "crowd.glb", exporter.folder / "pose.glb",
                       *exporter.executor, exporter.warnings, {.clip = "idle", .outfit = outfit}));
    const fs::path mesh =
        exporter("crowd.glb", {.format = FolderFormat::openvat, .outfit = outfit}, "vat").files[0];
    EXPECT_EQ(colors_of(must(read_model(mesh, exporter.warnings))), colors_of(posed));

    const auto root =
        godot::load_scene(exporter("crowd.glb", {.outfit = outfit, .count = 1}).files[0]);
    godot::Shim shim;
    Model drawn{.meshes = {{.uvs = {{}}}}, .materials = {{}}};
    const Drawn person = draw_people(*root, shim).begin()->second;
    for (const godot::ShadedVertex& v : person.vertices) {
        drawn.meshes[0].positions.push_back(v.position);
        drawn.meshes[0].uvs[0].push_back(v.uv);
        drawn.meshes[0].colors.emplace_back(v.color, 1.0F);
    }
    EXPECT_EQ(colors_of(drawn), colors_of(posed));
}

}  // namespace
}  // namespace populace::test
