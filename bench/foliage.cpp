#include <unistd.h>

#include <cmath>
#include <cstring>
#include <fstream>

#include <glm/gtc/matrix_transform.hpp>

#include "populace/field_io.h"
#include "populace/load.h"
#include "populace/populace.h"
#include "workloads.h"

namespace populace::bench {
namespace {

double terrain_height(double x, double z) {
    return 20 * std::sin(0.01 * x) * std::cos(0.013 * z) + 2 * std::sin(0.09 * x + 0.07 * z);
}

/// The peers' terrain, with that many 2 m squares along each side.
struct Terrain {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;

    explicit Terrain(std::uint32_t squares) {
        positions.reserve(std::size_t{squares + 1} * (squares + 1));
        indices.reserve(std::size_t{6} * squares * squares);
        for (std::uint32_t row = 0; row <= squares; ++row) {
            for (std::uint32_t column = 0; column <= squares; ++column) {
                const glm::dvec2 at = 2.0 * glm::dvec2(column, row) - double(squares);
                const auto a = static_cast<std::uint32_t>(positions.size());
                const std::uint32_t b = a + squares + 1;
                positions.emplace_back(at.x, terrain_height(at.x, at.y), at.y);
                if (row < squares && column < squares)
                    indices.insert(indices.end(), {a, b, a + 1, a + 1, b, b + 1});
            }
        }
    }

    [[nodiscard]] Ground ground() const {
        Warnings warnings;
        const GroundMesh mesh{positions, indices};
        return must(Ground::create({&mesh, 1}, warnings));
    }
};

/// The peer's plant is a still unit cube about its root.
Field scattered(const Ground& ground, float density) {
    Field field = must(Field::create(
        {.layers = {{.density = density, .spacing = 0.5F / std::sqrt(density)}},
         .species = {
             {.bounds = {glm::vec3(-0.5F), glm::vec3(0.5F)}, .scale = {1, 1}, .sway = 0}}}));
    must(scatter(field, 0, ground, pool()));
    return field;
}

const Ground& kilometre() {
    static const Ground ground = Terrain(500).ground();
    return ground;
}

template <int Millions>
Field& field_of() {
    static Field field = scattered(kilometre(), Millions);
    return field;
}

template <std::uint32_t Squares>
void scatter_plants(benchmark::State& state) {
    const Terrain terrain(Squares);
    for ([[maybe_unused]] auto run : state)
        state.counters["work"] = static_cast<double>(scattered(terrain.ground(), 1).size());
}

/// As the peer counts them: plants whose spheres reach past every plane.
double truly_visible(const Field& field, const glm::mat4& to_clip) {
    const glm::mat4 rows = glm::transpose(to_clip);
    double count = 0;
    for (std::uint32_t c = 0; c < field.cell_count(); ++c) {
        const CellView cell = field.cell(c);
        for (const Plant& plant : cell.plants) {
            const glm::vec4 root(glm::vec3(cell.origin) + plant.offset(), 1.0F);
            bool seen = true;
            for (int i = 0; i < 6 && seen; ++i) {
                const glm::vec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
                seen = glm::dot(plane, root) >= -std::sqrt(0.75F) * glm::length(glm::vec3(plane));
            }
            count += seen ? 1 : 0;
        }
    }
    return count;
}

FieldView peers_view() {
    const glm::vec3 eye(0, 10, 0);
    return {
        .to_clip = glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 150.0F) *
                   glm::lookAt(eye, eye - glm::vec3(std::sin(0.5F), 0, std::cos(0.5F)), {0, 1, 0}),
        .eye = eye,
        .thin = false};
}

/// What an engine's binding does each frame: it culls, thins, picks levels and copies, on one
/// thread.
void collect_plants(benchmark::State& state) {
    const std::vector<std::byte> bytes = save_field(field_of<10>());
    const FieldView seen = peers_view();
    PopulaceFieldView view = POPULACE_FIELD_VIEW_INIT;
    std::memcpy(view.to_clip, &seen.to_clip, sizeof view.to_clip);
    std::memcpy(view.eye, &seen.eye, sizeof view.eye);
    view.pixel_angle = 1e-3F;
    const std::array levels{0.0F, 0.01F, 0.03F, 0.09F};
    PopulaceField field{};
    PopulacePlantList list = POPULACE_PLANT_LIST_INIT;
    PopulaceStatus status = populace_field_load(bytes.data(), bytes.size(), nullptr, &field);
    status |= populace_field_set_levels(field, 0, levels.data(), levels.size());
    for ([[maybe_unused]] auto run : state)
        status |= populace_field_collect(field, &view, nullptr, &list);
    if (status != POPULACE_OK) state.SkipWithError(populace_last_error());
    state.counters["work"] = list.instance_count;
    populace_field_destroy(field);
}

template <int Millions>
void cull_plants(benchmark::State& state) {
    const Field& field = field_of<Millions>();
    const FieldView view = peers_view();
    std::vector<PlantRange> ranges;
    for ([[maybe_unused]] auto run : state) {
        field.cull(view, ranges);
        benchmark::DoNotOptimize(ranges.data());
    }
    double drawn = 0;
    for (const PlantRange& range : ranges) drawn += range.count;
    static const double visible = truly_visible(field, view.to_clip);
    state.counters["work"] = static_cast<double>(field.size());
    state.counters["ranges"] = static_cast<double>(ranges.size());
    state.counters["excess"] = drawn / visible - 1;
}

void move_footprint(benchmark::State& state) {
    Field& field = field_of<10>();
    const FootprintId id = must(field.add_footprint({FootprintBox{{10, 10}}}));
    int step = 0;
    for ([[maybe_unused]] auto run : state) {
        // Back and forth along 800 m, so that the plants are not in the nearest caches.
        step = (step + 1) % 1600;
        must(field.move_footprint(id, {std::abs(step - 800) - 400, 0, 0.3}));
    }
    state.counters["work"] = static_cast<double>(field.size());
    state.counters["hidden"] = static_cast<double>(field.hidden_count());
    must(field.remove_footprint(id));
}

/// Each dab is somewhere new, and doubles the plants there or erases them.
template <BrushTool Which>
void dab(benchmark::State& state) {
    Field& field = field_of<10>();
    const FieldSetup usual = field.setup();
    FieldSetup roomy = usual;
    roomy.layers[0].spacing = 0.1F;
    must(field.set_setup(roomy));
    const Brush brush{.tool = Which, .radius = 10, .density = 20};
    double turn = 0.0;
    for ([[maybe_unused]] auto run : state) {
        turn += 1.0;
        const glm::dvec2 at = 400.0 * glm::dvec2(std::sin(turn), std::sin(1.7 * turn));
        const glm::dvec3 point(at.x, terrain_height(at.x, at.y), at.y);
        FieldEdit edit;
        must(stroke(field, kilometre(), brush, {&point, 1}, edit));
        state.PauseTiming();
        state.counters["work"] = static_cast<double>(edit.added.size() + edit.removed.size());
        must(field.revert(edit));
        state.ResumeTiming();
    }
    must(field.set_setup(usual));
}

struct SavedField {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("populace-" + std::to_string(getpid()) + ".foliage");

    SavedField() { must(write_field(field_of<10>(), path)); }
    SavedField(const SavedField&) = delete;
    SavedField& operator=(const SavedField&) = delete;
    ~SavedField() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
};

const std::filesystem::path& saved_field() {
    static const SavedField saved;
    return saved.path;
}

void open_field(benchmark::State& state) {
    const std::filesystem::path& path = saved_field();
    for ([[maybe_unused]] auto run : state)
        state.counters["work"] = static_cast<double>(must(read_field(path, pool())).size());
}

void read_bytes(benchmark::State& state) {
    const std::filesystem::path& path = saved_field();
    const std::size_t size = std::filesystem::file_size(path);
    for ([[maybe_unused]] auto run : state) {
        const auto bytes = std::make_unique_for_overwrite<char[]>(size);
        std::ifstream(path, std::ios::binary).read(bytes.get(), static_cast<std::streamsize>(size));
        benchmark::DoNotOptimize(bytes.get());
    }
    state.counters["work"] = static_cast<double>(size);
}

}  // namespace

void add_foliage_benchmarks() {
    add("scatter/1M", scatter_plants<500>);
    add("scatter/10M", scatter_plants<1581>);
    add("cull/1M", cull_plants<1>);
    add("cull/10M", cull_plants<10>);
    add("collect/10M", collect_plants);
    add("footprint/move", move_footprint);
    add("dab/paint", dab<BrushTool::paint>);
    add("dab/erase", dab<BrushTool::erase>);
    add("open/10M", open_field);
    add("read/10M", read_bytes);
}

}  // namespace populace::bench
