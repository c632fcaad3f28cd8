#include "support/figures.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.h"
#include "support/reference.h"

namespace populace::test {
namespace {

glm::vec3 random_vector(Random& random, float low, float high) {
    return {random.between(low, high), random.between(low, high), random.between(low, high)};
}

glm::quat random_rotation(Random& random) {
    const glm::vec3 axis = glm::normalize(random_vector(random, -1, 1));
    return glm::angleAxis(random.between(-4, 4), axis);
}

Track random_track(Random& random, std::uint32_t node, Property property, float duration) {
    Track track{node, property, static_cast<Interpolation>(random.below(3))};
    for (float t = random.between(0, 0.2F); t < duration; t += random.between(0.1F, 0.5F)) {
        track.times.push_back(t);
        const glm::quat q = glm::slerp(glm::quat(1, 0, 0, 0), random_rotation(random), 0.6F);
        const glm::vec3 v = property == Property::scale ? random_vector(random, 0.8F, 1.2F)
                                                        : random_vector(random, -0.4F, 0.4F);
        std::vector<float> value{v.x, v.y, v.z};
        if (property == Property::rotation) value = {q.x, q.y, q.z, q.w};
        const bool cubic = track.interpolation == Interpolation::cubic;
        for (int slot = 0; slot < (cubic ? 3 : 1); ++slot) {
            for (const float x : value)
                track.values.push_back(cubic && slot != 1 ? random.between(-1, 1) : x);
        }
    }
    return track;
}

void give_random_weights(Random& random, std::uint32_t joints, Mesh& mesh) {
    mesh.skin = 0;
    mesh.influences = 1 + random.below(6);
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        float left = 1.0F;
        for (std::uint32_t k = mesh.influences; k-- > 0;) {
            mesh.joints.push_back(static_cast<std::uint16_t>(random.below(joints)));
            mesh.weights.push_back(k == 0 ? left : left * random.between(0, 1));
            left -= mesh.weights.back();
        }
    }
}

}  // namespace

Mesh box_mesh(const glm::vec3& low, const glm::vec3& high) {
    Mesh mesh{.name = "box"};
    mesh.uvs.resize(1);
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int side = face % 2;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const glm::ivec2 at : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            glm::vec3 corner(0.0F);
            corner[axis] = static_cast<float>(side);
            corner[(axis + 2 - side) % 3] = static_cast<float>(at.x);
            corner[(axis + 1 + side) % 3] = static_cast<float>(at.y);
            mesh.positions.push_back(glm::mix(low, high, corner));
            mesh.normals.emplace_back(0.0F)[axis] = side == 1 ? 1.0F : -1.0F;
            mesh.uvs[0].emplace_back(at.x, 1 - at.y);
        }
        for (const std::uint32_t k : {0U, 1U, 2U, 0U, 2U, 3U}) mesh.indices.push_back(first + k);
    }
    return mesh;
}

Mesh sheet_mesh(std::uint32_t columns, std::uint32_t rows) {
    Mesh mesh{.name = "sheet"};
    mesh.uvs.resize(1);
    for (std::uint32_t v = 0; v < columns * rows; ++v) {
        const glm::vec2 at =
            glm::vec2(glm::uvec2(v % columns, v / columns)) / glm::vec2(columns - 1, rows - 1);
        mesh.positions.emplace_back(at, 0.0F);
        mesh.normals.emplace_back(0, 0, 1);
        mesh.uvs[0].emplace_back(at.x, 1.0F - at.y);
        if (v % columns == columns - 1 || v / columns == rows - 1) continue;
        mesh.indices.insert(mesh.indices.end(),
                            {v, v + 1, v + columns + 1, v, v + columns + 1, v + columns});
    }
    return mesh;
}

Model model_of(Mesh mesh, const std::string& name) {
    return {
        .name = name, .nodes = {{"body"}}, .meshes = {std::move(mesh)}, .materials = {{"white"}}};
}

std::uint32_t attach(Model& model, const std::string& name, std::uint32_t parent,
                     const Transform& rest, Mesh mesh) {
    mesh.node = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.push_back({name, parent, rest, std::vector<float>(mesh.morphs.size())});
    model.meshes.push_back(std::move(mesh));
    return model.meshes.back().node;
}

Track turn(std::uint32_t node, const glm::vec3& axis, float radians, float seconds) {
    const glm::quat q = glm::angleAxis(radians, axis);
    return {node,
            Property::rotation,
            Interpolation::linear,
            {0, seconds},
            {0, 0, 0, 1, q.x, q.y, q.z, q.w}};
}

Track slide(std::uint32_t node, const std::vector<glm::vec3>& points, float seconds,
            Property property) {
    Track track{node, property};
    const auto spans = static_cast<float>(std::max<std::size_t>(points.size() - 1, 1));
    for (const glm::vec3& point : points) {
        track.times.push_back(seconds * (static_cast<float>(track.times.size()) / spans));
        track.values.insert(track.values.end(), {point.x, point.y, point.z});
    }
    return track;
}

Model arm() {
    Model model{.name = "arm", .materials = {{"white"}}};
    model.nodes = {{"shoulder"}, {"elbow", 0, {{0, 1, 0}}}, {"hand", 1, {{0, 1, 0}}}};
    model.skins = {
        {{0, 1, 2},
         {glm::mat4(1.0F), Transform{{0, -1, 0}}.matrix(), Transform{{0, -2, 0}}.matrix()}}};
    Mesh strip = sheet_mesh(3, 9);
    strip.skin = 0;
    strip.influences = 2;
    for (glm::vec3& position : strip.positions) {
        position = {0.2F * position.x - 0.1F, 2.0F * position.y, 0.0F};
        const float lower = std::clamp(position.y - 0.5F, 0.0F, 1.0F);
        strip.joints.insert(strip.joints.end(), {0, 1});
        strip.weights.insert(strip.weights.end(), {1.0F - lower, lower});
    }
    attach(model, "sleeve", none, {}, strip);
    attach(model, "sword", 2, {}, box_mesh({0, 0, 0}, {0.05F, 0.5F, 0.02F}));
    model.clips = {{"bend", 1.0F, {turn(1, {0, 0, 1}, glm::half_pi<float>(), 1.0F)}},
                   {"sway", 2.0F, {turn(0, {1, 0, 0}, 1.0F, 2.0F)}}};
    return model;
}

Model random_figure(std::uint32_t seed, bool morphs) {
    Random random(seed, 0);
    Model model{.name = "random", .skins = {{}}, .materials = {{"white"}}};
    const std::uint32_t joints = 2 + random.below(18);
    for (std::uint32_t j = 0; j < joints; ++j) {
        const Transform rest{random_vector(random, -0.4F, 0.4F), random_rotation(random),
                             random_vector(random, 0.9F, 1.1F)};
        model.nodes.push_back({"joint" + std::to_string(j), j == 0 ? none : random.below(j), rest});
        model.skins[0].joints.push_back(j);
        model.skins[0].inverse_binds.push_back(
            Transform{random_vector(random, -0.5F, 0.5F), random_rotation(random)}.matrix());
    }
    // Compilers take a call's arguments in different orders, so each draw has its own statement.
    const std::uint32_t rows = 2 + random.below(6);
    Mesh skinned = sheet_mesh(2 + random.below(6), rows);
    give_random_weights(random, joints, skinned);
    if (morphs) {
        skinned.morphs.push_back({"bulge"});
        for (std::size_t v = 0; v < skinned.positions.size(); ++v) {
            skinned.morphs[0].positions.push_back(random_vector(random, -0.2F, 0.2F));
        }
    }
    const std::uint32_t body = attach(model, "skinned", none, {}, skinned);
    const Mesh box = box_mesh({0, 0, 0}, random_vector(random, 0.1F, 0.5F));
    const Transform held{random_vector(random, -0.2F, 0.2F), random_rotation(random)};
    attach(model, "rigid", random.below(joints), held, box);
    for (const char* name : {"first", "second"}) {
        Clip& clip = model.clips.emplace_back(Clip{name, random.between(0.3F, 1.2F)});
        for (std::uint32_t i = 0; i < 3 * joints; ++i) {
            if (random.below(3) != 0) continue;
            clip.tracks.push_back(
                random_track(random, i / 3, static_cast<Property>(i % 3), clip.duration));
        }
        if (morphs)
            clip.tracks.push_back(
                {body, Property::weights, Interpolation::linear, {0, clip.duration}, {0, 1}});
    }
    return model;
}

Image solid_image(std::uint32_t side, glm::u8vec4 color) {
    return {"solid", side, side, std::vector(std::size_t{side} * side, color)};
}

std::vector<glm::vec3> positions_of(const Model& frozen) {
    std::vector<glm::vec3> all;
    for (const Mesh& mesh : frozen.meshes)
        all.insert(all.end(), mesh.positions.begin(), mesh.positions.end());
    return all;
}

double gap_from_reference(const Model& frozen, const Model& source, const Moment& moment) {
    const std::vector<glm::vec3> actual = positions_of(frozen);
    const std::vector<glm::dvec3> expected = reference_positions(source, moment);
    if (actual.size() != expected.size()) throw std::runtime_error("the vertex counts differ");
    double worst = 0.0;
    for (std::size_t v = 0; v < actual.size(); ++v) {
        const double gap = glm::distance(glm::dvec3(actual[v]), expected[v]);
        if (std::isnan(gap)) return std::numeric_limits<double>::infinity();
        worst = std::max(worst, gap);
    }
    return worst;
}

double worst_gap(const BakedCrowd& crowd, const Model& source, int times) {
    double worst = 0.0;
    for (std::uint32_t c = 0; c < source.clips.size(); ++c) {
        for (int i = -1; i <= times + 1; ++i) {
            const Moment moment{
                c, source.clips[c].duration * static_cast<float>(i) / static_cast<float>(times)};
            worst =
                std::max(worst, gap_from_reference(must(freeze(crowd, 0, moment)), source, moment));
        }
    }
    return worst;
}

float worst_normal_fit(const Model& frozen) {
    float worst = 1.0F;
    for (const Mesh& mesh : frozen.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const std::uint32_t* corner = &mesh.indices[i / 3 * 3];
            const glm::vec3& a = mesh.positions[corner[0]];
            const glm::vec3 face =
                glm::cross(mesh.positions[corner[1]] - a, mesh.positions[corner[2]] - a);
            const float fit = glm::dot(glm::normalize(face), mesh.normals[mesh.indices[i]]);
            worst = std::isnan(fit) ? -1.0F : std::min(worst, fit);
        }
    }
    return worst;
}

}  // namespace populace::test
