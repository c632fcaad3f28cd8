#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "core/fail.h"
#include "core/limits.h"
#include "io/foreign/collada_outline.h"
#include "io/foreign/formats.h"
#include "io/foreign/materials.h"
#include "io/foreign/meshes.h"

namespace populace::io {
namespace {

/// assimp's nodes, in the model's order. Their names are COLLADA's ids, which are unique.
struct Hierarchy {
    std::vector<const aiNode*> sources;
    std::map<std::string_view, std::uint32_t> indices;

    [[nodiscard]] std::uint32_t find(const aiString& id) const {
        const auto found = indices.find(id.C_Str());
        return found == indices.end() ? none : found->second;
    }
};

Transform to_transform(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D place;
    matrix.Decompose(scale, turn, place);
    return {to_glm(place), {turn.w, turn.x, turn.y, turn.z}, to_glm(scale)};
}

/// assimp puts the file's unit and up axis in the root's transform.
Hierarchy add_nodes(const aiScene& scene, const ColladaNames& names, Model& model) {
    Hierarchy hierarchy{{scene.mRootNode}};
    std::vector<std::uint32_t> parents{none};
    for (std::uint32_t i = 0; i < hierarchy.sources.size(); ++i) {
        const aiNode& source = *hierarchy.sources[i];
        hierarchy.indices.emplace(source.mName.C_Str(), i);
        const auto named = names.find(source.mName.C_Str());
        model.nodes.push_back({named == names.end() ? source.mName.C_Str() : named->second,
                               parents[i], to_transform(source.mTransformation)});
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
            hierarchy.sources.push_back(child);
            parents.push_back(i);
        }
    }
    return hierarchy;
}

Result<void> place_mesh(const aiMesh& mesh, std::uint32_t node, const Hierarchy& hierarchy,
                        Model& model) {
    Placement placement{node};
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        placement.skin.joints.push_back(hierarchy.find(bone->mName));
        placement.skin.inverse_binds.push_back(to_glm(bone->mOffsetMatrix));
        if (placement.skin.joints.back() == none) {
            return fail(fmt::format("joint '{}' of '{}' is not in the scene", bone->mName.C_Str(),
                                    model.nodes[node].name),
                        "export the skeleton together with the mesh");
        }
    }
    std::vector<float>& weights = model.nodes[node].weights;
    for (std::uint32_t i = 0; i < mesh.mNumAnimMeshes; ++i) {
        placement.shapes.push_back({mesh.mAnimMeshes[i]->mName.C_Str(), i});
        if (i == weights.size()) weights.push_back(mesh.mAnimMeshes[i]->mWeight);
    }
    return add_mesh(mesh, std::move(placement), model);
}

std::array<float, 3> values_of(const aiVectorKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z};
}

std::array<float, 4> values_of(const aiQuatKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
}

/// Times stay as they are in the file, but in seconds.
template <class Key, class Values>
void add_track(Track track, std::span<Key> keys, double rate, const Values& values, Clip& clip) {
    for (const Key& key : keys) {
        const auto time = static_cast<float>(key.mTime / rate);
        if (!track.times.empty() && time <= track.times.back()) continue;
        track.times.push_back(time);
        for (const float value : values(key)) track.values.push_back(value);
    }
    if (!track.values.empty()) clip.tracks.push_back(std::move(track));
}

void start_at_zero(Clip& clip) {
    float start = clip.tracks.front().times.front();
    for (const Track& track : clip.tracks) start = std::min(start, track.times.front());
    for (Track& track : clip.tracks) {
        for (float& time : track.times) time -= start;
        clip.duration = std::max(clip.duration, track.times.back());
    }
}

Clip read_clip(const aiAnimation& source, const Hierarchy& hierarchy, const Model& model) {
    Clip clip{source.mName.C_Str()};
    const double rate = source.mTicksPerSecond > 0.0 ? source.mTicksPerSecond : 1.0;
    const auto plain = [](const auto& key) { return values_of(key); };
    std::set<std::uint32_t> moved;
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const std::uint32_t node = hierarchy.find(channel->mNodeName);
        if (node == none || !moved.insert(node).second) continue;
        add_track({node, Property::translation},
                  std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate, plain, clip);
        add_track({node, Property::rotation},
                  std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate, plain, clip);
        add_track({node, Property::scale},
                  std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate, plain, clip);
    }
    for (const aiMeshMorphAnim* channel :
         std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
        const std::uint32_t node = hierarchy.find(channel->mName);
        if (node == none) continue;
        const auto weights_of = [&](const aiMeshMorphKey& key) {
            std::vector<float> weights = model.nodes[node].weights;
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] >= weights.size()) continue;
                weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
            }
            return weights;
        };
        add_track({node, Property::weights}, std::span(channel->mKeys, channel->mNumKeys), rate,
                  weights_of, clip);
    }
    if (!clip.tracks.empty()) start_at_zero(clip);
    return clip;
}

}  // namespace

Result<Model> read_collada(std::string_view file, const std::filesystem::path& path,
                           Warnings& warnings) {
    const auto names = outline_collada(file);
    POPULACE_TRY(names);
    const std::string text = tidy_collada(file);
    const auto scene = import_scene(text, Format::collada, path, warnings);
    POPULACE_TRY(scene);
    const aiScene& data = *scene->data;
    Model model;
    const Hierarchy hierarchy = add_nodes(data, *names, model);
    std::size_t vertices = 0;
    for (std::uint32_t node = 0; node < hierarchy.sources.size(); ++node) {
        const aiNode& source = *hierarchy.sources[node];
        for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
            vertices += data.mMeshes[index]->mNumVertices;
            if (vertices > limits::vertices) {
                return fail(
                    fmt::format("it has more than the limit of {} vertices", limits::vertices),
                    "split the model, or simplify it");
            }
            POPULACE_TRY(place_mesh(*data.mMeshes[index], node, hierarchy, model));
        }
    }
    for (const aiAnimation* animation : std::span(data.mAnimations, data.mNumAnimations)) {
        Clip clip = read_clip(*animation, hierarchy, model);
        if (!clip.tracks.empty()) model.clips.push_back(std::move(clip));
    }
    add_materials(*scene, model, warnings);
    return model;
}

}  // namespace populace::io
