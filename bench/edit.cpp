// The editor's own work for a frame of a drag, among ten million plants.

#include <unistd.h>

#include <ctime>

#include "io/files.h"
#include "populace/field_io.h"
#include "project/edit/session.h"
#include "project/edit/viewer.h"
#include "samples/write_valley.h"
#include "workloads.h"

namespace populace::bench {
namespace {

/// The sample project with a field of ten million more plants.
struct BigProject {
    BigProject() {
        must(samples::write_valley(folder));
        const std::filesystem::path world = folder / "world.json";
        const Species grass{.name = "lawn", .model = (folder / "plants/grass.glb").string()};
        must(write_field(must(Field::create({{}, {{.name = "lawn"}}, {grass}})),
                         folder / "lawn.foliage"));
        io::JsonDocument json = must(io::JsonDocument::parse(must(io::read_file(world))));
        json.insert(io::JsonPath() / "foliage" / "painted", 0, R"("lawn.foliage")");
        must(io::write_file(world, json.bytes()));
        editor = must(Editor::open(world));
        editor->wait();
        Layer layer = editor->palette().layers.back();
        layer.density = 15;
        must(editor->set_layer(editor->palette().layers.size() - 1, layer));
        editor->save();
        editor->wait();
    }
    BigProject(const BigProject&) = delete;
    BigProject& operator=(const BigProject&) = delete;
    ~BigProject() {
        editor.reset();
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("populace-" + std::to_string(getpid()));
    std::optional<Editor> editor;
};

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * double(now.tv_sec) + 1e-6 * double(now.tv_nsec);
}

/// The pointer moves half a metre a frame, for 200 frames of 16 ms. A frame picks, runs the
/// command, and brings the viewport's scene up to date. Its time is that of this thread, which does
/// all that.
void time_drag(benchmark::State& state,
               const std::function<Result<void>(Editor&, const glm::dvec3&)>& command) {
    static BigProject project;
    Editor& editor = *project.editor;
    edit::Viewer viewer(pool());
    const ViewportOptions view{
        .camera = {{}, {0, 25, 21}, {0, 0, 20}}, .width = 64, .height = 64, .dragging = true};
    const auto follow = [&] { must(viewer.follow(EditorAccess::of(editor).scene(), view, 0)); };
    const auto uploaded = [&] {
        for (follow(); !viewer.settled();) follow();
        must(viewer.draw(view, false, {}));
        return viewer.uploaded();
    };
    std::vector<double> times;
    for ([[maybe_unused]] auto run : state) {
        state.PauseTiming();
        const std::uint64_t before = uploaded();
        state.ResumeTiming();
        editor.begin_step();
        for (int frame = 0; frame < 200; ++frame) {
            const double start = thread_milliseconds();
            const glm::dvec3 eye(0.5 * frame - 50, 300, 20);
            must(command(editor, editor.pick(eye, {0, -1, 0}).value().position));
            if (frame == 199) editor.end_step();
            editor.update();
            follow();
            times.push_back(thread_milliseconds() - start);
            std::this_thread::sleep_for(
                std::chrono::duration<double, std::milli>(16 - times.back()));
        }
        state.PauseTiming();
        state.counters["uploaded"] = static_cast<double>(uploaded() - before);
        editor.undo();
        editor.wait();
        state.ResumeTiming();
    }
    std::ranges::sort(times);
    state.counters["work"] = static_cast<double>(viewer.field().size());
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["slow_ms"] = times[times.size() * 99 / 100];
    state.counters["worst_ms"] = times.back();
}

/// With the added grass, whose field it rewrites; or erasing all that grows.
template <BrushTool Which, int Size>
void drag_brush(benchmark::State& state) {
    time_drag(state, [](Editor& editor, const glm::dvec3& point) {
        Brush brush{.tool = Which, .radius = Size / 2.0F, .density = 25, .falloff = 0.3F};
        if (Which == BrushTool::paint) brush.species.push_back(editor.palette().species.size() - 1);
        return editor.paint(brush, point);
    });
}

void drag_building(benchmark::State& state) {
    time_drag(state, [](Editor& editor, const glm::dvec3& point) {
        return editor.move_building(0, {2 * point.x, point.z}, 0.3F);
    });
}

void drag_road(benchmark::State& state) {
    time_drag(state, [](Editor& editor, const glm::dvec3& point) {
        return editor.move_road_point(0, 9, {point.x / 2, 2.1, 6});
    });
}

}  // namespace

void add_edit_benchmarks() {
    add("edit/paint-8m", drag_brush<BrushTool::paint, 8>);
    add("edit/paint-36m", drag_brush<BrushTool::paint, 36>);
    add("edit/erase-1m", drag_brush<BrushTool::erase, 1>);
    add("edit/erase-8m", drag_brush<BrushTool::erase, 8>);
    add("edit/erase-36m", drag_brush<BrushTool::erase, 36>);
    add("edit/building", drag_building);
    add("edit/road", drag_road);
}

}  // namespace populace::bench
