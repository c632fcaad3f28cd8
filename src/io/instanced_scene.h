#pragma once

#include <filesystem>
#include <span>

#include "io/gltf_builder.h"
#include "populace/model.h"

namespace populace::io {

/// A glTF scene in which meshes stand many times, through EXT_mesh_gpu_instancing.
class InstancedScene {
public:
    /// Vertices and triangles that are stored, and the material to draw them with.
    struct Piece {
        nlohmann::json attributes;
        std::uint32_t indices = 0;
        std::uint32_t material = 0;
    };

    struct Instances {
        glm::dvec3 origin{0.0};
        std::vector<glm::vec3> translations;  ///< From the origin.
        std::vector<glm::vec4> rotations;
        std::vector<glm::vec3> scales;
        std::vector<glm::vec3> tints;  ///< Optional.

        void add(const glm::vec3& translation, const glm::quat& turn, float scale) {
            translations.push_back(translation);
            rotations.emplace_back(turn.x, turn.y, turn.z, turn.w);
            scales.emplace_back(scale);
        }
    };

    /// The materials and images, for callers to add to.
    [[nodiscard]] Model& looks() { return looks_; }

    [[nodiscard]] Piece add_piece(const Mesh& mesh, std::uint32_t material);
    [[nodiscard]] std::uint32_t add_mesh(const std::string& name, std::span<const Piece> pieces);
    void add_instances(const std::string& name, std::uint32_t mesh, const Instances& instances);

    void add_node(const std::string& name, std::uint32_t mesh, nlohmann::json extras);

    /// Adds a model without skins or morphs, at rest. Nodes with equal meshes share one.
    void add_model(const Model& model);

    [[nodiscard]] Result<std::vector<std::byte>> encode(const std::filesystem::path& path);
    [[nodiscard]] Result<void> write(const std::filesystem::path& path);

private:
    template <int Width>
    std::uint32_t add_values(const std::vector<glm::vec<Width, float>>& values);

    GltfBuilder out_;
    Model looks_;
    std::vector<std::uint32_t> roots_;
    bool instanced_ = false;
};

}  // namespace populace::io
