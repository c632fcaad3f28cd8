#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <epoxy/gl.h>

namespace populace::render {

/// As glMultiDrawElementsIndirect reads it.
struct Command {
    GLuint index_count, instance_count, first_index, base_vertex, first_instance;
};

[[nodiscard]] inline bool has_multi_draw() {
    return epoxy_gl_version() >= 43 || (epoxy_has_gl_extension("GL_ARB_multi_draw_indirect") &&
                                        epoxy_has_gl_extension("GL_ARB_base_instance"));
}

[[nodiscard]] inline const void* offset_of(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

/// Each leaves the new object bound.
inline GLuint make_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    return buffer;
}

inline GLuint make_vertex_array() {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return array;
}

/// Leaves the bound vertex array's indices and vertices to it, so that deleting it frees them.
inline void hand_over_buffers() {
    GLint indices = 0, vertices = 0, array = 0;
    glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &indices);
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &vertices);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &array);
    glBindVertexArray(0);
    for (const auto buffer : {GLuint(indices), GLuint(vertices)}) glDeleteBuffers(1, &buffer);
    glBindVertexArray(array);
}

template <class T>
void fill_buffer(GLenum target, const std::vector<T>& items, GLenum usage) {
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), usage);
}

/// Makes a vertex array with these indices and vertices, and leaves all three bound.
template <class Vertex>
GLuint make_mesh_array(const std::vector<std::uint32_t>& indices,
                       const std::vector<Vertex>& vertices) {
    const GLuint array = make_vertex_array();
    make_buffer(GL_ELEMENT_ARRAY_BUFFER);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
    make_buffer(GL_ARRAY_BUFFER);
    fill_buffer(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
    return array;
}

/// Reads `width` floats at `offset` in each `Vertex` of the bound buffer.
template <class Vertex>
void add_floats(GLuint location, GLint width, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset_of(offset));
}

}  // namespace populace::render
