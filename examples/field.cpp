// Drags a building over a field, and batches what a camera sees, with the runtime library alone.
#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include <populace/load.h>
#include <glm/gtc/matrix_transform.hpp>

using namespace populace;

Result<void> play(std::span<const std::byte> bytes) {
    SerialExecutor executor;  // Or make_thread_pool(), or your own job system.
    Result<Field> field = load_field(bytes, executor);
    if (!field) return tl::unexpected(field.error());
    field->reserve_footprints(100);
    const Result<FootprintId> house = field->add_footprint({FootprintBox{{10, 8}}});
    if (!house) return tl::unexpected(house.error());

    const glm::vec3 eye(0, 10, 30);
    const FieldView view{.to_clip = glm::perspective(1.0F, 16.0F / 9, 0.1F, 500.0F) *
                                    glm::lookAt(eye, glm::vec3(0), {0, 1, 0}),
                         .eye = eye};
    std::vector<PlantRange> ranges;
    std::array<glm::mat4, 1023> matrices{};
    for (int frame = 0; frame < 3; ++frame) {
        if (auto moved = field->move_footprint(*house, {40.0 * frame, 0, 0}); !moved) return moved;
        field->cull(view, ranges);
        std::size_t drawn = 0;
        for (std::uint32_t species = 0; species < field->setup().species.size(); ++species) {
            PlantBatcher batcher(*field, view, ranges, species);
            // Draw the species' model with each batch of matrices.
            while (const std::size_t count = batcher.next(matrices)) drawn += count;
        }
        std::printf("%zu hidden, %zu drawn\n", field->hidden_count(), drawn);
    }
    return {};
}

int main(int argc, char** argv) {
    std::ifstream file(argc > 1 ? argv[1] : "field.foliage", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    const Result<void> played = play(std::as_bytes(std::span(bytes)));
    if (!played) std::fprintf(stderr, "error: %s\n", played.error().message().c_str());
    return played ? 0 : 1;
}
