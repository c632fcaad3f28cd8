#include "io/foreign/assimp_scene.h"

#include <algorithm>
#include <array>
#include <deque>
#include <span>

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "io/foreign/assimp_clips.h"

namespace populace::io {
namespace {

class LinkedFiles final : public Assimp::IOSystem {
public:
    LinkedFiles(std::string name, std::string_view file, const OpenLinked& open)
        : name_(std::move(name)), file_(file), open_(open) {}

    bool Exists(const char* name) const override { return name == name_; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string_view bytes = name == name_ ? file_ : opened_.emplace_back(open_(name));
        if (bytes.empty()) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size());
    }

private:
    std::string name_;
    std::string_view file_;
    const OpenLinked& open_;
    std::deque<std::string> opened_;
};

glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::vec4 to_glm(const aiColor4D& c) {
    return {c.r, c.g, c.b, c.a};
}

glm::mat4 to_glm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
            m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Empty if `items` is null.
template <class Item, class Convert>
auto converted(Item* items, unsigned count, const Convert& convert) {
    std::vector<decltype(convert(*items))> values;
    if (items == nullptr) return values;
    reserve_large(values, count);
    for (const Item& item : std::span(items, count)) values.push_back(convert(item));
    return values;
}

template <class Item>
auto converted(Item* items, unsigned count) {
    return converted(items, count, [](const Item& item) { return to_glm(item); });
}

SceneBone to_bone(const aiBone* bone) {
    return {bone->mName.C_Str(), to_glm(bone->mOffsetMatrix),
            converted(bone->mWeights, bone->mNumWeights, [](const aiVertexWeight& entry) {
                return SceneBone::Weight{entry.mVertexId, entry.mWeight};
            })};
}

SceneMesh to_mesh(const aiMesh* source) {
    const unsigned count = source->mNumVertices;
    SceneMesh mesh{source->mName.C_Str(), source->mMaterialIndex};
    reserve_large(mesh.indices, 3 * std::size_t{source->mNumFaces});
    for (const aiFace& face : std::span(source->mFaces, source->mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    mesh.positions = converted(source->mVertices, count);
    mesh.normals = converted(source->mNormals, count);
    if (source->HasNormals() && source->HasTangentsAndBitangents()) {
        mesh.tangents = converted(source->mTangents, count);
        mesh.bitangents = converted(source->mBitangents, count);
    }
    for (const aiVector3D* set : source->mTextureCoords) {
        if (set == nullptr) break;
        mesh.uvs.push_back(converted(
            set, count, [](const aiVector3D& uv) { return glm::vec2(uv.x, 1.0F - uv.y); }));
    }
    mesh.colors = converted(source->mColors[0], count);
    mesh.bones = converted(source->mBones, source->mNumBones, to_bone);
    mesh.shapes = converted(source->mAnimMeshes, source->mNumAnimMeshes, [&](const aiAnimMesh* s) {
        const unsigned usable = s->mNumVertices == count ? count : 0;
        return SceneShape{s->mName.C_Str(), converted(s->mVertices, usable),
                          converted(s->mNormals, usable)};
    });
    return mesh;
}

Wrap to_wrap(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    const bool stops = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
    return stops ? Wrap::clamp : Wrap::repeat;
}

std::optional<SceneMap> to_map(const aiMaterial& source, aiTextureType type, unsigned layer) {
    aiString path;
    unsigned uv_set = 0;
    aiTextureMapMode modes[3] = {};
    if (source.GetTexture(type, layer, &path, nullptr, &uv_set, nullptr, nullptr, modes) !=
        AI_SUCCESS) {
        return std::nullopt;
    }
    aiUVTransform uv;
    source.Get(AI_MATKEY_UVTRANSFORM(type, layer), uv);
    return SceneMap{layer == 0 ? type : aiTextureType_NONE,
                    path.C_Str(),
                    {.uv_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0,
                     .wrap_u = to_wrap(modes[0]),
                     .wrap_v = to_wrap(modes[1]),
                     .offset = {uv.mTranslation.x, 1.0F - uv.mScaling.y - uv.mTranslation.y},
                     .rotation = uv.mRotation,
                     .scale = {uv.mScaling.x, uv.mScaling.y}}};
}

SceneMaterial to_material(const aiMaterial* source) {
    // The three arguments of these come from one of the AI_MATKEY macros.
    const auto number = [&](const char* key, unsigned type, unsigned index) {
        ai_real value = 0;
        const bool found = source->Get(key, type, index, value) == AI_SUCCESS;
        return found ? std::optional<float>(value) : std::nullopt;
    };
    const auto color = [&](const char* key, unsigned type, unsigned index) {
        aiColor3D c;
        const bool found = source->Get(key, type, index, c) == AI_SUCCESS;
        return found ? std::optional(glm::max(glm::vec3(c.r, c.g, c.b), 0.0F)) : std::nullopt;
    };
    aiString name;
    source->Get(AI_MATKEY_NAME, name);
    SceneMaterial material{.name = name.C_Str(),
                           .base_color = color(AI_MATKEY_BASE_COLOR),
                           .diffuse = color(AI_MATKEY_COLOR_DIFFUSE),
                           .emissive = color(AI_MATKEY_COLOR_EMISSIVE),
                           .opacity = number(AI_MATKEY_OPACITY),
                           .shininess = number(AI_MATKEY_SHININESS),
                           .metallic = number(AI_MATKEY_METALLIC_FACTOR),
                           .roughness = number(AI_MATKEY_ROUGHNESS_FACTOR),
                           .reflectivity = number(AI_MATKEY_REFLECTIVITY),
                           .two_sided = number(AI_MATKEY_TWOSIDED)};
    for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
        for (unsigned i = 0; auto map = to_map(*source, static_cast<aiTextureType>(type), i); ++i) {
            material.maps.push_back(std::move(*map));
        }
    }
    return material;
}

Image to_image(const aiTexture* texture) {
    Image image{texture->mFilename.C_Str()};
    // A height of zero marks the bytes of an image file, the only kind that these formats embed.
    if (texture->mHeight != 0 || texture->pcData == nullptr) return image;
    const auto* bytes = reinterpret_cast<const std::byte*>(texture->pcData);
    image.encoded.assign(bytes, bytes + texture->mWidth);
    return image;
}

Node to_node(const aiNode& source, std::uint32_t parent, const aiScene& scene) {
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D place;
    source.mTransformation.Decompose(scale, turn, place);
    Node node{source.mName.C_Str(),
              parent,
              {to_glm(place), {turn.w, turn.x, turn.y, turn.z}, to_glm(scale)}};
    for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[index];
        for (std::size_t i = node.weights.size(); i < mesh.mNumAnimMeshes; ++i) {
            node.weights.push_back(mesh.mAnimMeshes[i]->mWeight);
        }
    }
    return node;
}

void add_nodes(const aiScene& source, Scene& scene) {
    std::vector<std::pair<const aiNode*, std::uint32_t>> queue{{source.mRootNode, none}};
    for (std::uint32_t i = 0; i < queue.size(); ++i) {
        const aiNode& node = *queue[i].first;
        scene.nodes.push_back(to_node(node, queue[i].second, source));
        scene.shown.emplace_back(node.mMeshes, node.mMeshes + node.mNumMeshes);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            queue.emplace_back(child, i);
        }
    }
}

std::vector<std::string> kinds_left_out(const aiScene& scene) {
    unsigned primitives = 0;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        primitives |= mesh->mPrimitiveTypes;
    }
    std::vector<std::string> kinds;
    if ((primitives & aiPrimitiveType_POINT) != 0) kinds.emplace_back("points");
    if ((primitives & aiPrimitiveType_LINE) != 0) kinds.emplace_back("lines");
    if (scene.HasCameras()) kinds.emplace_back("cameras");
    if (scene.HasLights()) kinds.emplace_back("lights");
    return kinds;
}

/// The time to triangulate one grows with the square of its corners.
bool has_huge_polygon(const aiScene& scene) {
    return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), [](const aiMesh* mesh) {
        return std::ranges::any_of(std::span(mesh->mFaces, mesh->mNumFaces),
                                   [](const aiFace& face) { return face.mNumIndices > 1000; });
    });
}

Scene to_scene(const aiScene& source) {
    Scene scene;
    add_nodes(source, scene);
    scene.meshes = converted(source.mMeshes, source.mNumMeshes, to_mesh);
    scene.materials = converted(source.mMaterials, source.mNumMaterials, to_material);
    scene.embedded = converted(source.mTextures, source.mNumTextures, to_image);
    scene.clips = assimp_clips(source, scene.nodes);
    scene.left_out = kinds_left_out(source);
    aiString generator;
    if (source.mMetaData != nullptr) source.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    scene.generator = generator.C_Str();
    return scene;
}

}  // namespace

Result<Scene> read_with_assimp(std::string_view file, Format format, const OpenLinked& open_linked,
                               const std::function<void()>& before_slow_step) {
    constexpr std::array extensions{".fbx", ".obj", ".dae"};
    const auto name = std::string(model_alias) + extensions.at(static_cast<std::size_t>(format));
    Assimp::Importer importer;
    importer.SetIOHandler(new LinkedFiles(name, file, open_linked));  // Takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(name, 0);
    if (source != nullptr && has_huge_polygon(*source)) before_slow_step();
    if (source != nullptr) source = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (source == nullptr || source->mRootNode == nullptr)
        return fail(importer.GetErrorString(), {});
    return to_scene(*source);
}

}  // namespace populace::io
