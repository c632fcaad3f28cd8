#include "support/fields.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

namespace populace::test {

Land& Land::quad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.insert(positions.end(), {a, b, c, d});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + corner);
    return *this;
}

Land& Land::floor(float x0, float z0, float x1, float z1, float y) {
    return quad({x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0});
}

Ground ground_of(const std::vector<Land>& lands) {
    std::vector<GroundMesh> meshes;
    meshes.reserve(lands.size());
    for (const Land& land : lands)
        meshes.push_back({land.positions, land.indices,
                          glm::translate(glm::dmat4(1.0), land.offset), land.role});
    Warnings warnings;
    return must(Ground::create(meshes, warnings));
}

Land flat_land(float y) {
    return Land().floor(-50, -50, 50, 50, y);
}

Land ramp_land() {
    return Land().floor(-50, -50, 0, 50).quad({0, 0, -50}, {0, 0, 50}, {50, 50, 50}, {50, 50, -50});
}

Land bridge_land() {
    return flat_land().floor(-50, -5, 50, 5, 8);
}

Land hilly_land(int side, const std::function<float(float, float)>& height) {
    Land land;
    const auto at = [&](int x, int z) { return glm::vec3(x, height(float(x), float(z)), z); };
    for (int z = -side / 2; z < side / 2; z += 2) {
        for (int x = -side / 2; x < side / 2; x += 2)
            land.quad(at(x, z), at(x, z + 2), at(x + 2, z + 2), at(x + 2, z));
    }
    return land;
}

float hills(float x, float z) {
    return 62 + 6 * std::sin(0.11F * x) * std::cos(0.07F * z);
}

Field sown(const Ground& ground, std::vector<Layer> layers, std::vector<Species> species) {
    const auto count = static_cast<std::uint32_t>(layers.size());
    if (species.empty()) {
        for (std::uint32_t layer = 0; layer < count; ++layer) species.push_back({.layer = layer});
    }
    Field field = must(Field::create({{}, std::move(layers), std::move(species)}));
    SerialExecutor executor;
    for (std::uint32_t layer = 0; layer < count; ++layer)
        must(scatter(field, layer, ground, executor));
    return field;
}

bool Standing::operator<(const Standing& other) const {
    return std::tie(root.x, root.z, root.y, species, looks) <
           std::tie(other.root.x, other.root.z, other.root.y, other.species, other.looks);
}

std::vector<Standing> plants_of(const Field& field) {
    std::vector<PlantRange> ranges;
    field.cull({.thin = false}, ranges);
    std::vector<Standing> plants;
    for (const PlantRange& range : ranges) {
        const CellView cell = field.cell(range.cell);
        for (Plant plant : cell.plants.subspan(range.first, range.count)) {
            const glm::dvec3 root = cell.origin + glm::dvec3(plant.offset());
            plant.x = plant.y = plant.z = 0;
            plants.push_back({root, range.species, plant});
        }
    }
    std::sort(plants.begin(), plants.end());
    return plants;
}

std::vector<Standing> where(std::vector<Standing> plants,
                            const std::function<bool(const Standing&)>& keep) {
    std::erase_if(plants, std::not_fn(keep));
    return plants;
}

double least_gap(const std::vector<Standing>& a, const std::vector<Standing>& b) {
    double least = 1e30;
    for (const Standing& plant : a) {
        auto other = std::partition_point(
            b.begin(), b.end(), [&](const Standing& p) { return p.root.x < plant.root.x - least; });
        bool met_itself = false;
        for (; other != b.end() && other->root.x <= plant.root.x + least; ++other) {
            if (*other == plant && !std::exchange(met_itself, true)) continue;
            least = std::min(least, glm::distance(plant.root, other->root));
        }
    }
    return least;
}

FieldEdit drawn(Field& field, const Ground& ground, const Brush& brush,
                const std::vector<glm::dvec3>& points) {
    FieldEdit edit;
    EXPECT_EQ(must(stroke(field, ground, brush, points, edit)).missed, 0)
        << "points missed the ground";
    return edit;
}

}  // namespace populace::test
