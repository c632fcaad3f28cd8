#include "render/crowd_mesh.h"

#include "crowd/vertex_traits.h"
#include "geometry/influence_set.h"

namespace populace::render {
namespace {

/// As in shaders/crowd.vert.
enum Location : GLuint {
    entry,
    position,
    normal,
    uv,
    flags,
    tangent,
    color,
    face_uv,
    column,
    joints,
    weights,
    variants = 13
};

/// Lays attributes end to end in the bound vertex buffer.
class Attributes {
public:
    template <class T>
    void add(GLuint location, const std::vector<T>& values, GLint width, GLenum type = GL_FLOAT) {
        if (values.empty()) return;
        glEnableVertexAttribArray(location);
        if (type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT) {
            glVertexAttribIPointer(location, width, type, sizeof(T), offset_of(bytes_.size()));
        } else {
            glVertexAttribPointer(location, width, type, GL_FALSE, sizeof(T),
                                  offset_of(bytes_.size()));
        }
        const auto added = std::as_bytes(std::span(values));
        bytes_.insert(bytes_.end(), added.begin(), added.end());
    }

    void upload() const { fill_buffer(GL_ARRAY_BUFFER, bytes_, GL_STATIC_DRAW); }

private:
    std::vector<std::byte> bytes_;
};

void add_influences(const Mesh& mesh, Attributes& attributes) {
    for (std::uint32_t set = 0; 4 * set < mesh.influences; ++set) {
        attributes.add(joints + 2 * set, influence_set<glm::u16vec4>(mesh, mesh.joints, set), 4,
                       GL_UNSIGNED_SHORT);
        attributes.add(weights + 2 * set, influence_set<glm::vec4>(mesh, mesh.weights, set), 4);
    }
}

}  // namespace

CrowdMesh::CrowdMesh(const BakedCrowd& baked)
    : vertex_array_(make_vertex_array()),
      vertex_count_(static_cast<GLsizei>(baked.mesh.positions.size())) {
    const Mesh& mesh = baked.mesh;
    make_buffer(GL_ELEMENT_ARRAY_BUFFER);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, GL_STATIC_DRAW);

    make_buffer(GL_ARRAY_BUFFER);
    Attributes attributes;
    attributes.add(position, mesh.positions, 3);
    attributes.add(normal, mesh.normals, 3);
    attributes.add(uv, mesh.uvs[0], 2);
    attributes.add(tangent, mesh.tangents, 4);
    attributes.add(color, mesh.colors, 4);
    attributes.add(column, baked.columns, 1);
    add_influences(mesh, attributes);
    const VertexTraits traits(baked);
    attributes.add(variants, traits.variants, 1, GL_UNSIGNED_INT);
    attributes.add(flags, traits.flags, 4, GL_UNSIGNED_BYTE);
    attributes.add(face_uv, traits.face_uvs, 2);
    attributes.upload();

    order_ = make_buffer(GL_ARRAY_BUFFER);
    glEnableVertexAttribArray(entry);
    glVertexAttribDivisor(entry, 1);
    if (has_multi_draw()) indirect_ = make_buffer(GL_DRAW_INDIRECT_BUFFER);
}

void CrowdMesh::upload(const DrawList& list) {
    glBindBuffer(GL_ARRAY_BUFFER, order_);
    fill_buffer(GL_ARRAY_BUFFER, list.order, GL_STREAM_DRAW);
    if (indirect_ == 0) return;
    commands_.clear();
    commands_.reserve(list.draws.capacity());
    for (const Draw& draw : list.draws) {
        commands_.push_back(
            {draw.index_count, draw.instance_count, draw.first_index, 0, draw.first_instance});
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect_);
    fill_buffer(GL_DRAW_INDIRECT_BUFFER, commands_, GL_STREAM_DRAW);
}

void CrowdMesh::start_order_at(std::size_t index) const {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, order_);
    glVertexAttribIPointer(entry, 2, GL_UNSIGNED_INT, 0, offset_of(sizeof(DrawEntry) * index));
}

std::uint32_t CrowdMesh::submit(const DrawList& list, std::size_t first, std::size_t count) const {
    if (indirect_ != 0) {
        start_order_at(0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect_);
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                    offset_of(first * sizeof(Command)), static_cast<GLsizei>(count),
                                    0);
        return 1;
    }
    for (const Draw& draw : std::span(list.draws).subspan(first, count)) {
        start_order_at(draw.first_instance);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count),
                                GL_UNSIGNED_INT, offset_of(4 * std::size_t{draw.first_index}),
                                static_cast<GLsizei>(draw.instance_count));
    }
    return static_cast<std::uint32_t>(count);
}

void CrowdMesh::draw_points(std::size_t order_index) const {
    start_order_at(order_index);
    glDrawArraysInstanced(GL_POINTS, 0, vertex_count_, 1);
}

}  // namespace populace::render
