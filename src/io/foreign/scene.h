#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "populace/model.h"

// Below `read_foreign`, warnings and errors leave out the file's name.
namespace populace::io {

enum class Format { fbx, obj, collada };

struct SceneBone {
    struct Weight {
        std::uint32_t vertex = 0;
        float weight = 0.0F;
    };

    std::string name;
    glm::mat4 inverse_bind{1.0F};
    std::vector<Weight> weights;
};

/// Whole positions and normals, not offsets. Either may be empty.
struct SceneShape {
    std::string name;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

/// Each attribute but the positions may be empty.
struct SceneMesh {
    std::string name;
    std::uint32_t material = 0;  ///< May be out of range.
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
    std::vector<glm::vec3> bitangents;
    std::vector<std::vector<glm::vec2>> uvs;
    std::vector<glm::vec4> colors;  ///< sRGB.
    std::vector<SceneBone> bones;
    std::vector<SceneShape> shapes;
};

struct SceneMap {
    std::int32_t type = 0;  ///< An `aiTextureType`, or zero for the layers after the first.
    std::string path;
    Texture texture;
};

struct SceneMaterial {
    std::string name;
    std::optional<glm::vec3> base_color, diffuse, emissive;
    std::optional<float> opacity, shininess, metallic, roughness, reflectivity, two_sided;
    std::vector<SceneMap> maps;
};

/// A file as assimp read it: triangulated, and otherwise untouched.
struct Scene {
    std::vector<Node> nodes;  ///< The root first. COLLADA's have ids for names.
    std::vector<std::vector<std::uint32_t>> shown;  ///< The meshes of each node.
    std::vector<SceneMesh> meshes;
    std::vector<SceneMaterial> materials;
    std::vector<Image> embedded;  ///< Not decoded, and named by their stored paths.
    std::vector<Clip> clips;
    std::vector<std::string> left_out;  ///< Kinds of thing, such as `cameras`.
    std::string generator;
};

/// A scene and its origin.
struct Import : Scene {
    Format format = Format::fbx;
    std::filesystem::path path;
    bool from_blender = false;
};

/// Runs assimp in a child process, where it sees `file` and what `find_beside` finds for `path`.
/// Its time and memory are in proportion to `bulk`: roughly, the bytes that the file would have
/// with nothing compressed or shared. Indices of corners, nodes and meshes are in range.
[[nodiscard]] Result<Import> import_scene(std::string_view file, std::size_t bulk, Format format,
                                          const std::filesystem::path& path, Warnings& warnings);

}  // namespace populace::io
