#include "render/still_pass.h"

#include <set>

#include "core/fail.h"
#include "geometry/placeholder.h"
#include "render/buffers.h"

namespace populace::render {
namespace {

bool box_in_view(const Box& box, const glm::mat4& to_clip) {
    const glm::mat4 rows = glm::transpose(to_clip);
    for (int i = 0; i < 6; ++i) {
        const glm::vec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
        const glm::vec3 farthest =
            glm::mix(box.min, box.max, glm::greaterThan(glm::vec3(plane), glm::vec3(0.0F)));
        if (glm::dot(plane, glm::vec4(farthest, 1.0F)) < 0.0F) return false;
    }
    return true;
}

GLuint upload_still(const StillMesh& mesh) {
    const GLuint array = make_mesh_array(mesh.indices, mesh.vertices);
    add_floats<StillVertex>(0, 3, offsetof(StillVertex, position));
    add_floats<StillVertex>(1, 3, offsetof(StillVertex, normal));
    add_floats<StillVertex>(2, 2, offsetof(StillVertex, uv));
    add_floats<StillVertex>(3, 4, offsetof(StillVertex, color));
    hand_over_buffers();
    return array;
}

}  // namespace

Result<Maps> StillPass::maps_for(const Material& material, const Model& model, const Still& still) {
    const std::span<const Image> images = still.owner ? still.images : model.images;
    Look look{still.model ? images.data() : nullptr, still.owner ? still.owner : still.model,
              material};
    for (const Look& known : looks_) {
        if (look.images != nullptr && known.images == look.images && known.material == material)
            return known.maps;
    }
    return in_file(model.name, upload_maps(material, images)).map([&](const Maps& maps) {
        look.maps = maps;
        if (maps != Maps{}) looks_.push_back(std::move(look));
        return maps;
    });
}

Result<StillPass::Item> StillPass::upload(const Model& model, const Still& still, bool planted,
                                          Programs& programs) {
    const bool ground = still.role != Still::Role::prop;
    planted = planted && still.role == Still::Role::ground;
    Item item{still};
    const auto meshes = still.meshes
                            ? still.meshes
                            : std::make_shared<const std::vector<StillMesh>>(still_meshes(model));
    for (std::uint32_t m = 0; m < model.materials.size(); ++m) {
        const StillMesh& mesh = (*meshes)[m];
        if (mesh.chunks.empty()) continue;
        Batch batch{.material = model.materials[m], .ground = ground, .anchor = mesh.anchor};
        const bool natural = ground && !mesh.colored && is_placeholder(batch.material);
        batch.material.double_sided |= ground;
        const auto link = [&](Pass pass, bool recording) {
            const bool color = pass == Pass::color;
            return programs.link(
                "still.vert", "still.frag",
                material_defines(batch.material, pass) + define("NATURAL", natural && color) +
                    define("COVER", planted && color) + define("GROUND_MAP", recording));
        };
        for (const Pass pass : {Pass::color, Pass::depth}) {
            const Result<Program> program = link(pass, false);
            POPULACE_TRY(program);
            batch.programs[static_cast<std::size_t>(pass)] = *program;
        }
        if (planted) {
            const Result<Program> program = link(Pass::color, true);
            POPULACE_TRY(program);
            batch.recorder = *program;
        }
        const Result<Maps> maps = maps_for(batch.material, model, still);
        POPULACE_TRY(maps);
        batch.maps = *maps;
        batch.vertex_array = upload_still(mesh);
        for (const Chunk& chunk : mesh.chunks) batch.box.add(chunk.box);
        batch.chunks = mesh.chunks;
        item.batches.push_back(std::move(batch));
    }
    ground_revision_ += ground ? 1 : 0;
    return item;
}

Result<void> StillPass::add(const Model& model, bool ground, bool planted, Programs& programs) {
    POPULACE_TRY(validate(model));
    const Still still{.role = ground ? Still::Role::ground : Still::Role::prop};
    return upload(model, still, planted, programs).map([&](Item&& item) {
        items_.push_back(std::move(item));
    });
}

Result<void> StillPass::replace(std::span<const Still> stills, bool planted, Programs& programs) {
    std::map<const Model*, Item> old;
    for (Item& item : std::exchange(items_, {})) old[item.still.model.get()] = std::move(item);
    Result<void> result;
    for (const Still& still : stills) {
        auto known = old.extract(still.model.get());
        Result<Item> item = known ? Item{still, std::move(known.mapped().batches)}
                                  : upload(*still.model, still, planted, programs);
        if (item) items_.push_back(std::move(*item));
        if (!item) result = tl::unexpected(item.error());
    }
    for (const auto& [model, item] : old) {
        for (const Batch& batch : item.batches) glDeleteVertexArrays(1, &batch.vertex_array);
        if (item.still.role != Still::Role::prop) ++ground_revision_;
    }
    if (!old.empty()) free_unused_looks();
    return result;
}

void StillPass::free_unused_looks() {
    std::set<Maps> used;
    for (const Item& item : items_) {
        for (const Batch& batch : item.batches) used.insert(batch.maps);
    }
    std::erase_if(looks_, [&](const Look& look) {
        if (used.contains(look.maps)) return false;
        glDeleteTextures(static_cast<GLsizei>(look.maps.size()), look.maps.data());
        return true;
    });
}

std::uint64_t StillPass::submit(const Batch& batch, const glm::dmat4& place, const Program& program,
                                const glm::dvec3& origin, const glm::mat4& to_clip) {
    const glm::vec3 anchor(glm::dvec3(place * glm::dvec4(batch.anchor, 1.0)) - origin);
    const auto turn = glm::mat3(glm::dmat3(place));
    glm::mat4 to_view(turn);
    to_view[3] = glm::vec4(anchor, 1.0F);
    const glm::mat4 own_to_clip = to_clip * to_view;
    counts_.clear();
    offsets_.clear();
    std::uint64_t triangles = 0;
    for (const Chunk& chunk : batch.chunks) {
        if (!box_in_view(chunk.box, own_to_clip)) continue;
        counts_.push_back(static_cast<GLsizei>(chunk.index_count));
        offsets_.push_back(offset_of(4 * std::size_t{chunk.first_index}));
        triangles += chunk.index_count / 3;
    }
    if (triangles == 0) return 0;
    program.set("u_anchor", anchor);
    program.set("u_turn", turn);
    program.set("u_to_clip", to_clip);
    glBindVertexArray(batch.vertex_array);
    glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                        static_cast<GLsizei>(counts_.size()));
    return triangles;
}

void StillPass::draw(const Shot& shot, std::size_t view, Blending blending, const CoverMap& cover,
                     FrameReport& report) {
    for (const Item& item : items_) {
        if (shot.abandoned()) return;
        for (const Batch& batch : item.batches) {
            if (blending_of(batch.material) != blending) continue;
            const Program& program = batch.programs[view == 0 ? 0 : 1];
            use_material(program, batch.material, batch.maps);
            shot.set(program, view);
            cover.set(program, shot.camera.origin);
            for (const glm::dmat4& place : item.still.places) {
                const std::uint64_t triangles =
                    submit(batch, place, program, shot.camera.origin, shot.views[view].to_clip);
                report.draw_calls += triangles > 0 ? 1 : 0;
                report.triangles += triangles;
            }
        }
    }
}

void StillPass::record_ground(const Shot& shot, const glm::mat4& to_clip, const CoverMap& cover) {
    for (const Item& item : items_) {
        for (const Batch& batch : item.batches) {
            if (!batch.recorder) continue;
            use_material(*batch.recorder, batch.material, batch.maps);
            shot.set(*batch.recorder, 0);
            cover.set(*batch.recorder, shot.camera.origin);
            submit(batch, glm::dmat4(1.0), *batch.recorder, shot.camera.origin, to_clip);
        }
    }
}

Box StillPass::ground_bounds(const glm::dvec3& origin) const {
    Box box;
    for (const Item& item : items_) {
        for (const Batch& batch : item.batches) {
            const glm::vec3 anchor(batch.anchor - origin);
            if (batch.ground) box.add(Box{batch.box.min + anchor, batch.box.max + anchor});
        }
    }
    return box;
}

}  // namespace populace::render
