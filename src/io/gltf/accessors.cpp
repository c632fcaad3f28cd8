#include "io/gltf/accessors.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/limits.h"

namespace populace::io::gltf {
namespace {

/// Zero for a type that glTF does not allow.
std::size_t component_size(int component) {
    switch (component) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return 1;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return 2;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return 4;
        default:
            return 0;
    }
}

bool is_unsigned(int component) {
    return component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

template <class In, class Out>
void convert(const Run& run, Out* out, std::size_t step) {
    if constexpr (std::is_same_v<In, Out>) {
        if (step == run.width && run.stride == step * sizeof(In)) {
            std::memcpy(out, run.data, run.count * run.stride);
            return;
        }
    }
    for (std::size_t i = 0; i < run.count; ++i) {
        for (std::size_t k = 0; k < run.width; ++k) {
            In stored;
            std::memcpy(&stored, run.data + i * run.stride + k * sizeof(In), sizeof(In));
            out[i * step + k] = static_cast<Out>(stored);
        }
    }
    if constexpr (std::is_integral_v<In> && std::is_same_v<Out, float>) {
        if (!run.normalized) return;
        constexpr auto largest = static_cast<float>(std::numeric_limits<In>::max());
        for (std::size_t i = 0; i < run.count; ++i) {
            for (float& value : std::span(out + i * step, run.width)) {
                value = std::max(value / largest, -1.0F);
            }
        }
    }
}

/// An integer `Out` takes only unsigned components.
template <class Out>
void copy_run(const Run& run, Out* out, std::size_t step) {
    if (run.count == 0) return;
    if (run.data == nullptr) {
        for (std::size_t i = 0; i < run.count; ++i) std::fill_n(out + i * step, run.width, Out{});
        return;
    }
    const int type = run.component;
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) convert<std::uint8_t>(run, out, step);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) convert<std::uint16_t>(run, out, step);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) convert<std::uint32_t>(run, out, step);
    if constexpr (std::is_same_v<Out, float>) {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE) convert<std::int8_t>(run, out, step);
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT) convert<std::int16_t>(run, out, step);
        if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) convert<float>(run, out, step);
    }
}

template <class Out>
void copy_elements(const Accessor& accessor, Out* out, std::size_t step) {
    copy_run(accessor.dense, out, step);
    const std::size_t width = accessor.dense.width;
    std::vector<Out> values(accessor.sparse_values.count * width);
    copy_run(accessor.sparse_values, values.data(), width);
    for (std::size_t i = 0; i < accessor.sparse_indices.size(); ++i) {
        std::copy_n(&values[i * width], width, out + accessor.sparse_indices[i] * step);
    }
}

/// Points `run` at its bytes.
Result<void> locate(Document& document, int view, std::size_t offset, Run& run) {
    const Result<Bytes> whole = open_view(document, view);
    POPULACE_TRY(whole);
    const std::size_t element = run.width * component_size(run.component);
    const std::size_t stride = document.gltf.bufferViews[view].byteStride;
    run.stride = stride == 0 ? element : stride;
    if (run.stride < element) {
        return fail(fmt::format("elements of {} bytes lie only {} apart", element, stride),
                    export_again);
    }
    const std::size_t length = run.count == 0 ? 0 : (run.count - 1) * run.stride + element;
    const Result<Bytes> bytes = slice(*whole, offset, length, "buffer view");
    POPULACE_TRY(bytes);
    run.data = bytes->data();
    return {};
}

Result<void> locate_sparse(Document& document, const tinygltf::Accessor& source,
                           Accessor& accessor) {
    const auto& sparse = source.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > source.count || !is_unsigned(sparse.indices.componentType)) {
        return fail("its sparse indices have the wrong count or type", export_again);
    }
    Run indices{.count = count, .width = 1, .component = sparse.indices.componentType};
    POPULACE_TRY(locate(document, sparse.indices.bufferView, sparse.indices.byteOffset, indices));
    accessor.sparse_values = accessor.dense;
    accessor.sparse_values.count = count;
    POPULACE_TRY(locate(document, sparse.values.bufferView, sparse.values.byteOffset,
                        accessor.sparse_values));
    accessor.sparse_indices.resize(count);
    copy_run(indices, accessor.sparse_indices.data(), 1);
    for (const std::uint32_t index : accessor.sparse_indices) {
        if (index < source.count) continue;
        return fail(
            fmt::format("sparse index {} is out of range; there are {}", index, source.count),
            export_again);
    }
    return {};
}

Result<void> check_shape(const tinygltf::Accessor& source, std::size_t width,
                         std::optional<std::size_t> count) {
    const auto components = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type));
    if (components != width || component_size(source.componentType) == 0) {
        return fail(fmt::format("its type is wrong: it has {} components of type {}, and needs {}",
                                components, source.componentType, width),
                    export_again);
    }
    if (count && source.count != *count) {
        return fail(fmt::format("it has {} elements, and needs {}", source.count, *count),
                    export_again);
    }
    // Zeros take no room in the file, so nothing else bounds a count that has been damaged.
    std::size_t most = limits::file_bytes;
    if (source.bufferView == -1 && !count) {
        most = (1U << 20U) + (source.sparse.isSparse ? std::max(source.sparse.count, 0) : 0);
    }
    if (source.count <= most) return {};
    return fail(fmt::format("it has {} elements, which is more than its data holds", source.count),
                export_again);
}

Result<Accessor> open(Document& document, const tinygltf::Accessor& source, std::size_t width,
                      std::optional<std::size_t> count) {
    POPULACE_TRY(check_shape(source, width, count));
    Accessor accessor;
    accessor.dense = {.count = source.count,
                      .width = width,
                      .component = source.componentType,
                      .normalized = source.normalized};
    if (source.bufferView != -1) {
        POPULACE_TRY(locate(document, source.bufferView, source.byteOffset, accessor.dense));
    }
    if (source.sparse.isSparse) POPULACE_TRY(locate_sparse(document, source, accessor));
    POPULACE_TRY(reserve(document, source.count, width * sizeof(float)));
    return accessor;
}

}  // namespace

Result<Accessor> open_accessor(Document& document, int index, std::size_t width,
                               std::optional<std::size_t> count) {
    POPULACE_TRY(check_index(index, document.gltf.accessors.size(), "accessor"));
    Result<Accessor> accessor = open(document, document.gltf.accessors[index], width, count);
    if (accessor) return accessor;
    return within("accessor", std::to_string(index), std::move(accessor));
}

void copy_floats(const Accessor& accessor, float* out, std::size_t step) {
    copy_elements(accessor, out, step);
}

Result<std::vector<std::uint32_t>> read_indices(Document& document, int index) {
    const Result<Accessor> accessor = open_accessor(document, index, 1);
    POPULACE_TRY(accessor);
    if (!is_unsigned(accessor->dense.component)) {
        return fail("its indices are not unsigned integers", export_again);
    }
    std::vector<std::uint32_t> indices(accessor->dense.count);
    copy_elements(*accessor, indices.data(), 1);
    return indices;
}

}  // namespace populace::io::gltf
