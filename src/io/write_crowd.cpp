#include <algorithm>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "core/fail.h"
#include "core/names.h"
#include "crowd/wearing.h"
#include "geometry/influence_set.h"
#include "io/files.h"
#include "io/gltf_builder.h"
#include "io/write_linked.h"
#include "load/crowd_format.h"
#include "load/stored_wardrobe.h"
#include "populace/crowd_io.h"

namespace populace {
namespace {

using Json = nlohmann::json;

void add_influences(io::GltfBuilder& builder, const Mesh& mesh, std::uint32_t set,
                    Json& attributes) {
    const bool few_joints = *std::max_element(mesh.joints.begin(), mesh.joints.end()) < 256;
    attributes[crowd_format::joints_attribute + std::to_string(set)] =
        few_joints ? builder.add_attribute(influence_set<glm::u8vec4>(mesh, mesh.joints, set))
                   : builder.add_attribute(influence_set<glm::u16vec4>(mesh, mesh.joints, set));

    // Weights take 16 bits only if that loses nothing, so that the measured error stays true.
    std::vector<float> steps;
    bool exact = true;
    for (const float weight : mesh.weights) {
        steps.push_back(std::round(std::clamp(weight, 0.0F, 1.0F) * 65535.0F));
        exact = exact && steps.back() / 65535.0F == weight;
    }
    attributes[crowd_format::weights_attribute + std::to_string(set)] =
        exact ? builder.add_attribute(influence_set<glm::u16vec4>(mesh, steps, set), true)
              : builder.add_attribute(influence_set<glm::vec4>(mesh, mesh.weights, set));
}

template <class T>
Json numbers(const T& value) {
    const float* first = glm::value_ptr(value);
    return std::vector<float>(
        first, first + sizeof value / sizeof(float));  // NOLINT(bugprone-sizeof-expression)
}

Json clip_json(const BakedClip& clip) {
    Json out{{"name", clip.name},
             {"duration", clip.duration},
             {"min", numbers(clip.bounds.min)},
             {"max", numbers(clip.bounds.max)},
             {"keys", clip.keys}};
    if (clip.frames != none) out["frames"] = clip.frames;
    if (clip.travel != glm::vec2(0.0F)) out["travel"] = numbers(clip.travel);
    if (clip.root_motion != glm::vec2(0.0F)) out["rootMotion"] = numbers(clip.root_motion);
    return out;
}

Json socket_json(const Socket& socket) {
    Json out{{"name", socket.name}, {"joint", socket.joint}};
    if (socket.offset != glm::mat4(1.0F)) out["offset"] = numbers(socket.offset);
    return out;
}

Json surface_json(const Surface& surface) {
    Json out = Json::object();
    if (surface.double_sided) out["doubleSided"] = true;
    if (surface.rigid) out["rigid"] = true;
    if (surface.face_area) out["faceArea"] = numbers(*surface.face_area);
    if (surface.variants != none) out["variants"] = surface.variants;
    if (!surface.covered_by.empty()) out["coveredBy"] = surface.covered_by;
    return out;
}

class CrowdWriter {
public:
    CrowdWriter(const BakedCrowd& crowd, io::GltfBuilder& builder)
        : crowd_(crowd),
          builder_(builder),
          attributes_(builder.add_attributes(crowd.mesh)),
          indices_(builder.add_index_view(crowd.mesh.indices)) {
        for (std::uint32_t set = 0; 4 * set < crowd.mesh.influences; ++set) {
            add_influences(builder, crowd.mesh, set, attributes_);
        }
        if (!crowd.columns.empty()) {
            attributes_[crowd_format::column_attribute] = builder.add_attribute(crowd.columns);
        }
    }

    /// Adds the character's nodes to the scene, and returns its entry in the extension.
    Json add(const Character& character, const Outfit& shown) {
        const bool bone = character.encoding == Encoding::bone;
        Json out{{"name", character.name},
                 {"encoding", bone ? "bone" : "vertex"},
                 {"tolerance", character.tolerance},
                 {"error", character.error},
                 {"influences", character.influences},
                 {"rig", character.rig},
                 {"sockets", Json::array()},
                 {"unusedJoints", character.unused_joints}};
        if (bone) out["skin"] = character.skin;
        if (!character.bodies.empty()) out["bodies"] = character.bodies;
        for (std::size_t lod = 0; lod < character.lods.size(); ++lod)
            out["lods"].push_back(add_lod(character, lod));
        for (const BakedClip& clip : character.clips) out["clips"].push_back(clip_json(clip));
        for (const Socket& socket : character.sockets)
            out["sockets"].push_back(socket_json(socket));
        Json node{{"name", character.name}, {"translation", {next_place(character), 0, 0}}};
        for (const Part& part : character.parts) {
            out["parts"].push_back(add_part(part));
            const std::uint32_t mesh = shown_mesh(part, out["parts"].back()["mesh"],
                                                  {crowd_.wardrobe, shown.body, shown.slots});
            if (mesh == none) continue;
            node["children"].push_back(
                builder_.append("nodes", {{"name", part.name}, {"mesh", mesh}}));
        }
        const std::uint32_t index = builder_.append("nodes", std::move(node));
        builder_.json()["scenes"][0]["nodes"].push_back(index);
        return out;
    }

private:
    Json add_lod(const Character& character, std::size_t lod) {
        Json out{
            {"error", character.lods[lod]}, {"indices", Json::array()}, {"counts", Json::array()}};
        std::vector<IndexRange> runs;
        for (const Part& part : character.parts) {
            for (const Surface& surface : part.surfaces) {
                const IndexRange range = surface.lods[lod];
                out["counts"].push_back(range.count);
                if (range.count == 0) continue;
                if (runs.empty() || runs.back().first + runs.back().count != range.first)
                    runs.push_back({range.first, 0});
                runs.back().count += range.count;
            }
        }
        for (const IndexRange& run : runs)
            out["indices"].push_back(builder_.add_indices(indices_, run.first, run.count));
        return out;
    }

    Json add_part(const Part& part) {
        Json out{{"name", part.name}};
        Json mesh = out;
        for (const Surface& surface : part.surfaces) {
            mesh["primitives"].push_back(
                {{"attributes", attributes_},
                 {"indices",
                  builder_.add_indices(indices_, surface.first_index, surface.index_count)},
                 {"material", surface.material}});
            out["surfaces"].push_back(surface_json(surface));
        }
        out["mesh"] = builder_.append("meshes", std::move(mesh));
        if (!part.holder.empty()) out["holder"] = part.holder;
        if (part.body != none) out["body"] = part.body;
        if (part.garment != none) out["garment"] = part.garment;
        return out;
    }

    /// What a viewer shows of the part's `whole` mesh: that, a mesh of its bare skin, or `none`.
    std::uint32_t shown_mesh(const Part& part, std::uint32_t whole, const Wearing& wearing) {
        if (wearing.choice_for(part) == nullptr) return none;
        Json bare = Json::array();
        for (std::size_t s = 0; s < part.surfaces.size(); ++s) {
            if (!wearing.covers(part.surfaces[s]))
                bare.push_back(builder_.json()["meshes"][whole]["primitives"][s]);
        }
        if (bare.size() == part.surfaces.size()) return whole;
        if (bare.empty()) return none;
        return builder_.append("meshes", {{"name", part.name}, {"primitives", std::move(bare)}});
    }

    /// Where along x a viewer shows the character: the first at the origin, the rest beside it.
    float next_place(const Character& character) {
        Box box;
        for (const Part& part : character.parts) {
            for (const Surface& s : part.surfaces) {
                for (const std::uint32_t v :
                     std::span(crowd_.mesh.indices).subspan(s.first_index, s.index_count)) {
                    box.add(crowd_.mesh.positions[v]);
                }
            }
        }
        const float place = row_end_ ? *row_end_ - box.min.x : 0.0F;
        row_end_ = place + box.max.x + 0.1F * glm::length(box.size());
        return place;
    }

    const BakedCrowd& crowd_;
    io::GltfBuilder& builder_;
    Json attributes_;
    io::IndexView indices_;
    std::optional<float> row_end_;
};

Result<std::vector<std::byte>> encode_glb(const BakedCrowd& crowd,
                                          const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) != ".glb") {
        return fail("a crowd is stored as a GLB file", "give the output the extension .glb");
    }
    POPULACE_TRY(validate(crowd));
    io::GltfBuilder builder;
    POPULACE_TRY(builder.add_materials(crowd.materials, crowd.images));
    Json root{{"version", crowd_format::version}, {"textureWidth", crowd.texture_width}};
    if (crowd.faces) {
        const Result<std::uint32_t> image = builder.add_image(crowd.images[crowd.faces->image]);
        POPULACE_TRY(image);
        root["faces"] = {
            {"image", *image}, {"columns", crowd.faces->columns}, {"rows", crowd.faces->rows}};
    }
    CrowdWriter writer(crowd, builder);
    for (const Character& character : crowd.characters) {
        const Result<Outfit> shown = first_outfit(crowd, character);
        POPULACE_TRY(shown);
        root["characters"].push_back(writer.add(character, *shown));
    }
    if (!crowd.wardrobe.bodies.empty())
        root["wardrobe"] = crowd_format::wardrobe_json(crowd.wardrobe);
    root["animation"] = builder.add_view(std::as_bytes(std::span(crowd.animation)));
    builder.json()["scene"] = 0;
    builder.json()["extensions"][crowd_format::extension] = std::move(root);
    builder.use_extension(crowd_format::extension);
    return builder.encode(path);
}

}  // namespace

Result<std::vector<std::byte>> io::encode_crowd(const BakedCrowd& crowd,
                                                const std::filesystem::path& path) {
    return in_file(path.string(), encode_glb(crowd, path));
}

Result<void> write_crowd(const BakedCrowd& crowd, const std::filesystem::path& path) {
    return io::encode_crowd(crowd, path).and_then([&](const std::vector<std::byte>& bytes) {
        return io::write_file(path, bytes);
    });
}

}  // namespace populace
