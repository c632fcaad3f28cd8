#include "render/still_pass.h"

#include "core/fail.h"
#include "core/names.h"
#include "render/buffers.h"

namespace populace::render {
namespace {

/// What readers give a mesh that names no material: a nameless grey, or a heightmap's green.
bool is_placeholder(const Material& material) {
    const std::string name = lower_case(material.name);
    const glm::vec4& c = material.base_color;
    if (material.base_color_map) return false;
    if (name == "terrain") return c == glm::vec4(0.2F, 0.3F, 0.09F, 1.0F);
    return c.r == c.g && c.g == c.b && c.r > 0.4F &&
           (name.empty() || name.starts_with("default") || name == "none" || name == "(null)");
}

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
    const GLuint array = make_vertex_array();
    make_buffer(GL_ELEMENT_ARRAY_BUFFER);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, GL_STATIC_DRAW);
    make_buffer(GL_ARRAY_BUFFER);
    fill_buffer(GL_ARRAY_BUFFER, mesh.vertices, GL_STATIC_DRAW);
    add_floats<StillVertex>(0, 3, offsetof(StillVertex, position));
    add_floats<StillVertex>(1, 3, offsetof(StillVertex, normal));
    add_floats<StillVertex>(2, 2, offsetof(StillVertex, uv));
    add_floats<StillVertex>(3, 4, offsetof(StillVertex, color));
    return array;
}

}  // namespace

Result<void> StillPass::add(const Model& model, bool ground, bool planted, Programs& programs) {
    POPULACE_TRY(validate(model));
    for (std::uint32_t m = 0; m < model.materials.size(); ++m) {
        StillMesh mesh = still_mesh(model, m);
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
        const Result<Maps> maps = in_file(model.name, upload_maps(batch.material, model.images));
        POPULACE_TRY(maps);
        batch.maps = *maps;
        batch.vertex_array = upload_still(mesh);
        for (const Chunk& chunk : mesh.chunks) batch.box.add(chunk.box);
        batch.chunks = std::move(mesh.chunks);
        batches_.push_back(std::move(batch));
    }
    return {};
}

std::uint64_t StillPass::submit(const Batch& batch, const Program& program,
                                const glm::dvec3& origin, const glm::mat4& to_clip) {
    const glm::vec3 anchor(batch.anchor - origin);
    counts_.clear();
    offsets_.clear();
    std::uint64_t triangles = 0;
    for (const Chunk& chunk : batch.chunks) {
        if (!box_in_view({chunk.box.min + anchor, chunk.box.max + anchor}, to_clip)) continue;
        counts_.push_back(static_cast<GLsizei>(chunk.index_count));
        offsets_.push_back(offset_of(4 * std::size_t{chunk.first_index}));
        triangles += chunk.index_count / 3;
    }
    if (triangles == 0) return 0;
    program.set("u_anchor", anchor);
    program.set("u_to_clip", to_clip);
    glBindVertexArray(batch.vertex_array);
    glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                        static_cast<GLsizei>(counts_.size()));
    return triangles;
}

void StillPass::draw(const Shot& shot, std::size_t view, Blending blending, const CoverMap& cover,
                     FrameReport& report) {
    for (const Batch& batch : batches_) {
        if (blending_of(batch.material) != blending) continue;
        const Program& program = batch.programs[view == 0 ? 0 : 1];
        use_material(program, batch.material, batch.maps);
        shot.set(program, view);
        cover.set(program, shot.camera.origin);
        const std::uint64_t triangles =
            submit(batch, program, shot.camera.origin, shot.views[view].to_clip);
        report.draw_calls += triangles > 0 ? 1 : 0;
        report.triangles += triangles;
    }
}

void StillPass::record_ground(const Shot& shot, const glm::mat4& to_clip, const CoverMap& cover) {
    for (const Batch& batch : batches_) {
        if (!batch.recorder) continue;
        use_material(*batch.recorder, batch.material, batch.maps);
        shot.set(*batch.recorder, 0);
        cover.set(*batch.recorder, shot.camera.origin);
        submit(batch, *batch.recorder, shot.camera.origin, to_clip);
    }
}

Box StillPass::bounds(const glm::dvec3& origin, bool ground_only) const {
    Box box;
    for (const Batch& batch : batches_) {
        const glm::vec3 anchor(batch.anchor - origin);
        if (batch.ground || !ground_only)
            box.add(Box{batch.box.min + anchor, batch.box.max + anchor});
    }
    return box;
}

}  // namespace populace::render
