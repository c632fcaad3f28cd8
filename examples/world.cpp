// Opens a built map and walks its people for ten seconds, with the runtime library alone.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#include <populace/load.h>

using namespace populace;

std::vector<std::byte> bytes_in(const std::filesystem::path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return {};
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> text(std::istreambuf_iterator<char>(file), {});
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

Result<void> play(const std::filesystem::path& path) {
    SerialExecutor executor;  // Or make_thread_pool(), or your own job system.
    const Result<Map> map = load_map(bytes_in(path));
    if (!map) return tl::unexpected(map.error());
    // The engine imports map->ground, map->scenery and the buildings' models.
    Result<Field> field = map->field.empty()
                              ? Field::create({})
                              : load_field(bytes_in(path.parent_path() / map->field), executor);
    if (!field) return tl::unexpected(field.error());
    for (const Building& building : map->buildings) {
        if (auto id = field->add_footprint(building.footprint()); !id)
            return tl::unexpected(id.error());
    }
    std::printf("%zu plants\n", field->size() - field->hidden_count());
    if (map->cast.empty()) return {};

    const Result<BakedCrowd> cast = load_crowd(bytes_in(path.parent_path() / map->cast));
    if (!cast) return tl::unexpected(cast.error());
    Result<MapCrowd> people = populate(*map, *cast);
    if (!people) return tl::unexpected(people.error());

    const Camera camera{{0, 30, 90}, {0, 0, 0}};
    const glm::mat4 view = camera.to_clip(16.0F / 9);
    const CrowdDetail detail{.eye = camera.eye, .pixel_angle = camera.field_of_view / 1080};
    DrawList list;
    for (int frame = 0; frame < 600; ++frame) {
        people->crowd.advance(1.0F / 60, executor);
        if (auto listed = people->crowd.collect({&view, 1}, list, executor, detail); !listed)
            return listed;
    }
    std::printf("%zu people, %zu in view\n", people->members.size(), list.instances.size());
    return {};
}

int main(int argc, char** argv) {
    const Result<void> played = play(argc > 1 ? argv[1] : "map.json");
    if (!played) std::fprintf(stderr, "error: %s\n", played.error().message().c_str());
    return played ? 0 : 1;
}
