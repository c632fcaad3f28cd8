#include "render/crowd_materials.h"

#include <glm/gtc/color_space.hpp>

#include "core/fail.h"
#include "geometry/atlas/atlas.h"
#include "render/pose_pass.h"
#include "render/textures.h"

namespace populace::render {
namespace {

template <class Test>
bool any_surface(const BakedCrowd& baked, std::uint32_t material, const Test& test) {
    for (const Character& character : baked.characters) {
        for (const Part& part : character.parts) {
            for (const Surface& surface : part.surfaces) {
                if (surface.material == material && test(surface)) return true;
            }
        }
    }
    return false;
}

/// Filtering then cannot mix in the colour of texels that are transparent.
Image premultiplied(Image image) {
    for (glm::u8vec4& pixel : image.pixels) {
        const glm::vec3 linear = glm::convertSRGBToLinear(glm::vec3(pixel) / 255.0F);
        const glm::vec3 shown =
            glm::convertLinearToSRGB(linear * (static_cast<float>(pixel.a) / 255.0F));
        pixel = glm::u8vec4(shown * 255.0F + 0.5F, pixel.a);
    }
    return image;
}

}  // namespace

std::string crowd_defines(const BakedCrowd& baked, std::uint32_t material, Pass pass) {
    const Material& m = baked.materials[material];
    const bool color = pass == Pass::color;
    std::string text = playback_defines(baked) + material_defines(m, pass);
    text += fmt::format("#define INFLUENCES {}\n", baked.mesh.influences);
    text += define("FRAMES", !baked.columns.empty());
    text += define("OUTFITS", !baked.wardrobe.bodies.empty());
    text += define("COLORS", !baked.mesh.colors.empty());
    text += define("TANGENTS", color && m.normal_map && !baked.mesh.tangents.empty());
    text +=
        define("FACES", color && baked.faces && any_surface(baked, material, [](const Surface& s) {
                            return s.face_area.has_value();
                        }));
    text += define("MIXED_SIDES",
                   color && m.double_sided && any_surface(baked, material, [](const Surface& s) {
                       return !s.double_sided;
                   }));
    return text;
}

Result<CrowdMaterials> CrowdMaterials::create(const BakedCrowd& baked, const std::string& defines,
                                              bool shadows) {
    CrowdMaterials all;
    all.baked_ = &baked;
    for (std::uint32_t m = 0; m < baked.materials.size(); ++m) {
        Entry& entry = all.entries_.emplace_back();
        for (const Pass pass : {Pass::color, Pass::depth}) {
            if (pass == Pass::depth && !shadows) continue;
            const Result<Program> program =
                Program::link("crowd.vert", "crowd.frag", defines + crowd_defines(baked, m, pass));
            POPULACE_TRY(program);
            entry.programs[static_cast<std::size_t>(pass)] = *program;
        }
        const Result<Maps> maps = upload_maps(baked.materials[m], baked.images, atlas_last_mip);
        POPULACE_TRY(maps);
        entry.maps = *maps;
    }
    if (baked.faces) {
        const Texture clamped{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
        const Result<GLuint> sheet = upload_image(premultiplied(baked.images[baked.faces->image]),
                                                  clamped, true, atlas_last_mip);
        POPULACE_TRY(sheet);
        bind_texture(Unit::face_sheet, *sheet);
    }
    return all;
}

const Program& CrowdMaterials::use(std::uint32_t material, Pass pass) const {
    const Entry& entry = entries_[material];
    const Program& program = entry.programs[static_cast<std::size_t>(pass)];
    use_material(program, baked_->materials[material], entry.maps);
    if (const auto& faces = baked_->faces)
        program.set("u_face_cells", glm::uvec2(faces->columns, faces->rows));
    return program;
}

}  // namespace populace::render
