#include "populace/internal/viewport.h"

#include "edit/desktop.h"
#include "edit/editing.h"
#include "project/edit/viewer.h"

namespace populace::test {
namespace {

using EditViewport = Editing;

const ViewportOptions from_above{
    .camera = {{}, {-50, 60, -49}, {-50, 20, -50}}, .width = 96, .height = 64, .playing = false};

}  // namespace

TEST_F(EditViewport, DrawsEachChangeAndThumbnails) {
    Model hut = model_of(box_mesh({-3, 0, -2}, {3, 4, 2}));
    hut.materials[0].base_color = {1, 0, 0, 1};
    must(write_model(hut, folder / "hut.glb"));
    start(std::string(grass) + road_and_hut);
    Viewport viewport({}, 1);
    const auto red_in_the_middle = [](const Image& image) {
        const glm::u8vec4 pixel = image.pixels.at(image.width * (image.height + 1) / 2);
        return pixel.r > 2 * pixel.g;
    };
    viewport.show(*editor, from_above);
    const auto before = must(viewport.wait());
    EXPECT_FALSE(before->rough);
    EXPECT_EQ(before->picture.width, 96U);
    EXPECT_EQ(before->plants, shown().size());
    EXPECT_TRUE(red_in_the_middle(before->picture));

    must(editor->move_building(0, {-40, -50}, 0));
    viewport.show(*editor, from_above);
    EXPECT_FALSE(red_in_the_middle(must(viewport.wait())->picture));
    editor->undo();
    viewport.show(*editor, from_above);
    EXPECT_TRUE(must(viewport.wait())->picture.pixels == before->picture.pixels);

    await("thumbnail", [&] { return viewport.thumbnail(editor->buildings()[0].model) != nullptr; });
    EXPECT_TRUE(red_in_the_middle(*viewport.thumbnail(editor->buildings()[0].model)));
}

TEST_F(EditViewport, UploadsOnlyTheCellsThatChanged) {
    start(std::string(grass) + road_and_hut);
    drag({}, {-45, -45}, {-45, -45});
    edit::Viewer viewer(*executor);
    ViewportOptions all = from_above;
    all.camera = {{}, {0, 60, 90}, {0, 20, 0}, 2.0F};
    Species tuft = editor->palette().species[0];
    tuft.thin_from = 900, tuft.thin_until = 1000;
    must(editor->set_species(0, tuft));
    settle();
    const auto uploaded = [&] {
        const std::uint64_t before = viewer.uploaded();
        do {
            must(viewer.follow(EditorAccess::of(*editor).scene(), all, 0));
        } while (!viewer.settled());
        must(viewer.draw(all, false, {}));
        return viewer.uploaded() - before;
    };
    const std::uint64_t whole = uploaded();
    EXPECT_GT(whole, 40'000U);
    EXPECT_EQ(uploaded(), 0U);
    drag({.density = 10}, {-45, -45}, {-44, -45});
    EXPECT_THAT(uploaded(), AllOf(::testing::Gt(100U), ::testing::Lt(300U)));
    must(editor->move_building(0, {-48, -48}, 0));
    EXPECT_THAT(uploaded(), AllOf(::testing::Gt(0U), ::testing::Lt(whole / 5)));
}

TEST_F(EditViewport, CountsTheDrawsOfASharedAndAMergedOutfit) {
    must(write_model(arm(), folder / "arm.glb"));
    reopen(folder / "arm.glb");
    Viewport viewport({}, 1);
    for (const DressMode mode : {DressMode::shared, DressMode::merged}) {
        must(editor->dress(editor->outfit(), mode));
        viewport.show(*editor, {.width = 32, .height = 32, .outfit = true});
        EXPECT_EQ(must(viewport.wait())->outfit_draws, mode == DressMode::shared ? 2U : 1U);
    }
}

}  // namespace populace::test
