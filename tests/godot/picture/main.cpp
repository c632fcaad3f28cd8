// Draws an exported scene with the stand-in, as for docs/images/godot.jpg.
#include <exception>

#include <fmt/format.h>

#include "godot/shim.h"
#include "populace/image_io.h"
#include "support/testing.h"

int main(int count, char** words) try {
    using namespace populace::test;
    if (count != 2) throw std::runtime_error("usage: godot_picture SCENE.tscn");
    const auto root = godot::load_scene(words[1]);
    godot::Shim shim;
    for (std::size_t c = 0; c < godot::find_all(*root, "Camera3D").size(); ++c) {
        const auto file =
            std::filesystem::path(words[1]).replace_extension(fmt::format("{}.png", c));
        must(populace::write_image(shim.picture(*root, 1280, 720, c), file));
    }
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
