#include "io/foreign/assimp_clips.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string_view>

namespace populace::io {
namespace {

struct NodeFinder {
    std::map<std::string_view, std::uint32_t> indices;

    [[nodiscard]] std::uint32_t find(const aiString& name) const {
        const auto found = indices.find(name.C_Str());
        return found == indices.end() ? none : found->second;
    }
};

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

Clip to_clip(const aiAnimation& source, const NodeFinder& finder, std::span<const Node> nodes) {
    Clip clip{source.mName.C_Str()};
    const double rate = source.mTicksPerSecond > 0.0 ? source.mTicksPerSecond : 1.0;
    const auto plain = [](const auto& key) { return values_of(key); };
    std::set<std::uint32_t> moved;
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const std::uint32_t node = finder.find(channel->mNodeName);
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
        const std::uint32_t node = finder.find(channel->mName);
        if (node == none) continue;
        const auto weights_of = [&](const aiMeshMorphKey& key) {
            std::vector<float> weights = nodes[node].weights;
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

std::vector<Clip> assimp_clips(const aiScene& scene, std::span<const Node> nodes) {
    if (!scene.HasAnimations()) return {};
    NodeFinder finder;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) finder.indices.emplace(nodes[i].name, i);
    std::vector<Clip> clips;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        Clip clip = to_clip(*animation, finder, nodes);
        if (!clip.tracks.empty()) clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace populace::io
