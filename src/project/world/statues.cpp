#include "project/world/statues.h"

#include <map>

#include "core/fail.h"
#include "crowd/freeze.h"
#include "geometry/join.h"

namespace populace::project {
namespace {

constexpr std::uint32_t poses_of_a_clip = 3;

using Piece = io::InstancedScene::Piece;

/// One cell of the sheet, with a clear border.
Image face_image(const BakedCrowd& baked, std::uint32_t face) {
    const Image& sheet = baked.images[baked.faces->image];
    Image cell{fmt::format("face_{}", face), std::max(sheet.width / baked.faces->columns, 1U),
               std::max(sheet.height / baked.faces->rows, 1U)};
    const glm::uvec2 corner(face % baked.faces->columns * sheet.width / baked.faces->columns,
                            face / baked.faces->columns * sheet.height / baked.faces->rows);
    for (std::uint32_t y = 0; y < cell.height; ++y) {
        for (std::uint32_t x = 0; x < cell.width; ++x) {
            glm::u8vec4& pixel = cell.pixels.emplace_back(
                sheet.pixels[std::size_t{corner.y + y} * sheet.width + corner.x + x]);
            if (x == 0 || y == 0 || x + 1 == cell.width || y + 1 == cell.height) pixel.a = 0;
        }
    }
    return cell;
}

/// The triangles that a face touches, lifted a little, with its UVs.
Mesh face_decal(const Mesh& mesh) {
    std::vector<std::uint32_t> indices, sources;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        Box box;
        for (int k = 0; k < 3; ++k) box.add(glm::vec3(mesh.uvs[1][mesh.indices[i + k]], 0.0F));
        if (std::max(box.min.x, box.min.y) >= 1.0F || std::min(box.max.x, box.max.y) <= 0.0F)
            continue;
        for (int k = 0; k < 3; ++k) indices.push_back(mesh.indices[i + k]);
    }
    Mesh decal = cut_out(mesh, indices, sources);
    for (std::size_t v = 0; v < decal.positions.size(); ++v)
        decal.positions[v] += 0.001F * decal.normals[v];
    decal.uvs.erase(decal.uvs.begin());
    return decal;
}

class Sculptor {
public:
    /// One range of the crowd's indices in one variant and pose.
    struct Form {
        std::uint32_t character, material, first_index, index_count, variant, clip, pose;

        auto operator<=>(const Form&) const = default;  // NOLINT(modernize-use-nullptr)
    };

    Sculptor(const BakedCrowd& baked, io::InstancedScene& scene) : baked_(baked), scene_(scene) {
        shared_ =
            adopt_materials({.materials = baked.materials, .images = baked.images}, scene.looks());
    }

    /// `style` is as in `DrawEntry`.
    void add(const Form& form, std::uint32_t style, std::uint32_t face, const Placement& place) {
        const Shape& shape = shape_of(form);
        if (shape.pieces.empty()) return;
        const auto stand = [&](Key key) {
            groups_[key].add(place.position, place.rotation, place.scale);
        };
        stand({form, style & DrawEntry::plain, none});
        if (!shape.decals.empty() && face != none) stand({form, 0, face});
    }

    void finish(const glm::dvec3& origin) {
        for (auto& [key, instances] : groups_) {
            const auto& [form, tint, face] = key;
            const Shape& shape = shapes_[form];
            std::vector<Piece> pieces = face == none ? shape.pieces : shape.decals;
            for (Piece& piece : pieces)
                piece.material = face == none ? tinted(shape.materials[piece.material], tint)
                                              : face_material(face);
            instances.origin = origin;
            scene_.add_instances(shape.name, scene_.add_mesh(shape.name, pieces), instances);
        }
    }

private:
    using Key = std::tuple<Form, std::uint32_t, std::uint32_t>;  ///< With a tint, or else a face.

    struct Shape {
        std::string name;
        std::vector<Piece> pieces;
        std::vector<Material> materials;  ///< Those of the pieces, with the scene's images.
        std::vector<Piece> decals;
    };

    const Shape& shape_of(const Form& form) {
        const auto [found, fresh] = shapes_.try_emplace(form);
        Shape& shape = found->second;
        if (!fresh) return shape;
        const Character& who = baked_.characters[form.character];
        const float time =
            who.clips[form.clip].duration * static_cast<float>(form.pose) / poses_of_a_clip;
        Model model = frozen_range(baked_, who, {form.first_index, form.index_count}, form.variant,
                                   {form.clip, time});
        for (Mesh& mesh : model.meshes) {
            shape.name = mesh.name;
            if (mesh.uvs.size() > 1) {
                if (const Mesh decal = face_decal(mesh); !decal.indices.empty())
                    shape.decals.push_back(scene_.add_piece(decal, 0));
                mesh.uvs.pop_back();
            }
            // It differs from the draw's material in these two alone.
            Material& own =
                shape.materials.emplace_back(scene_.looks().materials[shared_[form.material]]);
            own.base_color = model.materials[mesh.material].base_color;
            own.double_sided = model.materials[mesh.material].double_sided;
            shape.pieces.push_back(
                scene_.add_piece(mesh, static_cast<std::uint32_t>(shape.pieces.size())));
        }
        return shape;
    }

    std::uint32_t tinted(Material material, std::uint32_t tint) {
        const glm::vec3 root = glm::vec3(tint & 255U, tint >> 8U & 255U, tint >> 16U) / 255.0F;
        material.base_color *= glm::vec4(root * root, 1.0F);
        std::vector<Material>& all = scene_.looks().materials;
        const auto index =
            static_cast<std::uint32_t>(std::ranges::find(all, material) - all.begin());
        if (index == all.size()) all.push_back(std::move(material));
        return index;
    }

    std::uint32_t face_material(std::uint32_t face) {
        const auto [found, fresh] = faces_.try_emplace(face);
        if (!fresh) return found->second;
        const Material material{.name = "face",
                                .alpha_mode = AlphaMode::blend,
                                .base_color_map = Texture{0, 0, Wrap::clamp, Wrap::clamp}};
        return found->second =
                   adopt_materials({.materials = {material}, .images = {face_image(baked_, face)}},
                                   scene_.looks())[0];
    }

    const BakedCrowd& baked_;
    io::InstancedScene& scene_;
    std::vector<std::uint32_t> shared_;  ///< Where each of the crowd's materials is in the scene.
    std::map<Form, Shape> shapes_;
    std::map<Key, io::InstancedScene::Instances> groups_;
    std::map<std::uint32_t, std::uint32_t> faces_;
};

}  // namespace

Result<void> add_statues(Crowd& crowd, std::span<const MemberId> members, const glm::dvec3& origin,
                         io::InstancedScene& scene, Executor& executor) {
    const BakedCrowd& baked = crowd.baked();
    std::map<std::uint32_t, Member> by_slot;
    for (const MemberId& id : members) {
        const Result<Member> member = crowd.get(id);
        POPULACE_TRY(member);
        by_slot[id.slot] = *member;
    }
    // It holds all that lies within 10,000 km.
    glm::mat4 everywhere(1e-7F);
    everywhere[3][3] = 1.0F;
    DrawList list;
    POPULACE_TRY(crowd.collect({&everywhere, 1}, list, executor));
    Sculptor sculptor(baked, scene);
    for (const Draw& draw : list.draws) {
        for (const DrawEntry& entry :
             std::span(list.order).subspan(draw.first_instance, draw.instance_count)) {
            const Member& member = by_slot[list.slots[entry.instance]];
            const Playback& playback = member.playback;
            const float duration = baked.characters[member.character].clips[playback.clip].duration;
            const auto pose =
                static_cast<std::uint32_t>(playback.time / (duration + 1e-6F) * poses_of_a_clip);
            sculptor.add({member.character, draw.material, draw.first_index, draw.index_count,
                          entry.style >> 24U, playback.clip, pose % poses_of_a_clip},
                         entry.style, member.face, member.placement);
        }
    }
    sculptor.finish(origin);
    return {};
}

}  // namespace populace::project
