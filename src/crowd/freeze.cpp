#include "crowd/freeze.h"

#include <map>
#include <tuple>

#include "core/fail.h"
#include "core/octahedral.h"
#include "core/skin_kernels.h"
#include "crowd/decode.h"
#include "crowd/indices.h"
#include "crowd/wearing.h"
#include "geometry/join.h"
#include "geometry/mesh_edit.h"

namespace populace {
namespace {

std::vector<PosedVertex> skin_surface(const Mesh& mesh, bool rigid,
                                      std::span<const Affine> palette) {
    SkinBlocks blocks;
    blocks.append(mesh, {0, mesh.positions.size(), 0, rigid});
    std::vector<PosedVertex> posed(mesh.positions.size());
    skin_vertices({blocks, blocks.positions, blocks.normals, palette}, posed.data(),
                  Stores::cached);
    return posed;
}

std::vector<PosedVertex> read_frames(const BakedCrowd& crowd, const BakedClip& clip, float time,
                                     std::span<const std::uint32_t> vertices) {
    const StoredFrames frames(&crowd.animation[clip.frames]);
    const auto [from, to, t] = frames.find(time);
    std::vector<PosedVertex> posed;
    posed.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) {
        const auto c = static_cast<std::size_t>(crowd.columns[vertex]);
        posed.push_back(
            {glm::mix(frames.position(from, c), frames.position(to, c), t),
             pack_octahedral(glm::mix(frames.normal(from, c), frames.normal(to, c), t))});
    }
    return posed;
}

/// Gives a surface the material that it has alone: its own sides and colour.
class Restyler {
public:
    Restyler(const BakedCrowd& crowd, Model& model) : crowd_(crowd), model_(model) {}

    void restyle(const Surface& surface, const Choice& choice, Mesh& mesh) {
        layout::Variant variant;
        if (surface.variants != none) {
            variant = layout::read<layout::Variant>(
                &crowd_.animation[surface.variants + layout::variant_words * choice.variant]);
        }
        for (glm::vec2& uv : mesh.uvs[0]) uv = uv * variant.uv_scale + variant.uv_offset;
        const glm::vec4 color = variant.color * glm::vec4(choice.tint, 1.0F);
        const Material& shared = crowd_.materials[surface.material];
        const bool both_sides = shared.double_sided && surface.double_sided;
        mesh.material = surface.material;
        if (both_sides == shared.double_sided && color == glm::vec4(1.0F)) return;
        const auto [twin, fresh] =
            twins_.try_emplace({surface.material, both_sides, color.r, color.g, color.b, color.a},
                               model_.materials.size());
        mesh.material = twin->second;
        if (!fresh) return;
        Material& own = model_.materials.emplace_back(shared);
        own.double_sided = both_sides;
        own.base_color *= color;
    }

private:
    const BakedCrowd& crowd_;
    Model& model_;
    std::map<std::tuple<std::uint32_t, bool, float, float, float, float>, std::uint32_t> twins_;
};

/// The part's surfaces that the outfit leaves showing, as meshes: the regions of one are joined.
std::vector<std::pair<const Surface*, std::vector<std::uint32_t>>> bare_surfaces(
    const BakedCrowd& crowd, const Part& part, const Wearing& wearing) {
    const auto looks = [](const Surface* s) {
        return std::tie(s->material, s->double_sided, s->rigid, s->variants);
    };
    std::vector<std::pair<const Surface*, std::vector<std::uint32_t>>> bare;
    for (const Surface& surface : part.surfaces) {
        if (wearing.covers(surface)) continue;
        if (bare.empty() || surface.covered_by.empty() ||
            looks(bare.back().first) != looks(&surface))
            bare.push_back({&surface, {}});
        const auto first = crowd.mesh.indices.begin() + surface.first_index;
        bare.back().second.insert(bare.back().second.end(), first, first + surface.index_count);
    }
    return bare;
}

/// `pose(surface, mesh, sources)` gives the posed vertices of one surface.
template <class PoseSurface>
Model assemble(const BakedCrowd& crowd, const Character& character, const Outfit& outfit,
               const PoseSurface& pose) {
    Model model{.name = character.name, .materials = crowd.materials, .images = crowd.images};
    const Wearing wearing{crowd.wardrobe, outfit.body, outfit.slots};
    Restyler restyler(crowd, model);
    std::vector<std::uint32_t> sources;
    for (const Part& part : character.parts) {
        const Choice* choice = wearing.choice_for(part);
        if (choice == nullptr) continue;
        for (const auto& [surface, indices] : bare_surfaces(crowd, part, wearing)) {
            Mesh& mesh = model.meshes.emplace_back(cut_out(crowd.mesh, indices, sources));
            take_pose(pose(*surface, mesh, sources), mesh);
            mesh.name = part.name;
            mesh.node = static_cast<std::uint32_t>(model.nodes.size());
            restyler.restyle(*surface, *choice, mesh);
        }
        model.nodes.push_back({.name = part.name});
    }
    return model;
}

/// Poses surfaces, as `assemble` asks.
class SurfacePoser {
public:
    SurfacePoser(const BakedCrowd& crowd, const Character& who, const Moment& moment)
        : crowd_(crowd), clip_(who.clips[moment.clip]), time_(moment.time) {
        if (who.encoding == Encoding::vertex) return;
        const layout::Word* words = crowd.animation.data();
        RigPoser poser(words[who.rig], words[who.skin]);
        poser.sample(words + who.rig, words + clip_.keys, moment.time);
        const std::span<const Affine> palette = poser.palette(words + who.skin);
        palette_.emplace(palette.begin(), palette.end());
    }

    std::vector<PosedVertex> operator()(const Surface& surface, const Mesh& mesh,
                                        std::span<const std::uint32_t> sources) const {
        return palette_ ? skin_surface(mesh, surface.rigid, *palette_)
                        : read_frames(crowd_, clip_, time_, sources);
    }

private:
    const BakedCrowd& crowd_;
    const BakedClip& clip_;
    float time_;
    std::optional<std::vector<Affine>> palette_;
};

Model freeze_in(const BakedCrowd& crowd, std::uint32_t character, const Outfit& outfit,
                const Moment& moment) {
    const Character& who = crowd.characters[character];
    return assemble(crowd, who, outfit, SurfacePoser(crowd, who, moment));
}

}  // namespace

Model frozen_character(const BakedCrowd& crowd, const Character& character, const Outfit& outfit,
                       std::span<const PosedVertex> posed) {
    return assemble(crowd, character, outfit,
                    [&](const Surface&, const Mesh&, const auto& sources) {
                        std::vector<PosedVertex> picked;
                        picked.reserve(sources.size());
                        for (const std::uint32_t vertex : sources) picked.push_back(posed[vertex]);
                        return picked;
                    });
}

Model frozen_range(const BakedCrowd& crowd, const Character& character, const IndexRange& range,
                   std::uint32_t variant, const Moment& moment) {
    Model model{.name = character.name, .materials = crowd.materials};
    const SurfacePoser pose(crowd, character, moment);
    Restyler restyler(crowd, model);
    std::vector<std::uint32_t> sources;
    for (const Part& part : character.parts) {
        for (const Surface& surface : part.surfaces) {
            if (surface.index_count == 0 || surface.first_index - range.first >= range.count)
                continue;
            const std::span indices =
                std::span(crowd.mesh.indices).subspan(surface.first_index, surface.index_count);
            Mesh& mesh = model.meshes.emplace_back(cut_out(crowd.mesh, indices, sources));
            take_pose(pose(surface, mesh, sources), mesh);
            mesh.name = part.name;
            mesh.uvs.resize(1);
            if (const std::optional<glm::vec4>& area = surface.face_area) {
                std::vector<glm::vec2> across = mesh.uvs[0];
                for (glm::vec2& uv : across)
                    uv = (uv - glm::vec2(*area)) / (glm::vec2(area->z, area->w) - glm::vec2(*area));
                mesh.uvs.push_back(std::move(across));
            }
            restyler.restyle(surface, {.variant = variant}, mesh);
        }
    }
    return model;
}

Result<Model> freeze(const BakedCrowd& crowd, std::uint32_t character, const Moment& moment) {
    POPULACE_TRY(validate(crowd));
    POPULACE_TRY(check_clip(crowd, character, moment.clip));
    const Result<Outfit> outfit = first_outfit(crowd, crowd.characters[character]);
    POPULACE_TRY(outfit);
    return freeze_in(crowd, character, *outfit, moment);
}

Result<Model> freeze(const BakedCrowd& crowd, const Outfit& outfit, const Moment& moment) {
    POPULACE_TRY(validate(crowd));
    const Result<std::uint32_t> character = crowd.find_wearer(outfit);
    POPULACE_TRY(character);
    POPULACE_TRY(check_clip(crowd, *character, moment.clip));
    return freeze_in(crowd, *character, outfit, moment);
}

}  // namespace populace
