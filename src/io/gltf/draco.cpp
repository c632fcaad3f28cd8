#include <array>
#include <cstring>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "core/fail.h"
#include "core/model_size.h"
#include "io/gltf/primitive.h"

namespace populace::io::gltf {
namespace {

tl::unexpected<Error> damaged(const std::string& how) {
    return fail(fmt::format("its Draco data is damaged ({})", how), export_again);
}

/// Zero for a type that glTF does not allow.
int component_type(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8:
            return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16:
            return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_INT32:
        case draco::DT_UINT32:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32:
            return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default:
            return 0;
    }
}

/// Returns the index of a new accessor, like `accessor` but with `bytes` for its data.
int add_accessor(Document& document, tinygltf::Accessor accessor, std::vector<std::byte> bytes) {
    accessor.bufferView = static_cast<int>(document.views.size());
    accessor.byteOffset = 0;
    document.views.emplace_back(document.storage.emplace_back(std::move(bytes)));
    document.gltf.bufferViews.emplace_back();
    document.gltf.accessors.push_back(std::move(accessor));
    return static_cast<int>(document.gltf.accessors.size() - 1);
}

int add_indices(Document& document, const draco::Mesh& mesh) {
    constexpr std::size_t face_size = 3 * sizeof(std::uint32_t);
    std::vector<std::byte> bytes(mesh.num_faces() * face_size);
    for (std::uint32_t i = 0; i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face& face = mesh.face(draco::FaceIndex(i));
        const std::array<std::uint32_t, 3> corners{face[0].value(), face[1].value(),
                                                   face[2].value()};
        std::memcpy(&bytes[i * face_size], corners.data(), face_size);
    }
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = std::size_t{mesh.num_faces()} * 3;
    return add_accessor(document, std::move(accessor), std::move(bytes));
}

/// Replaces `index`, the accessor that describes the attribute, by one that holds it.
Result<void> add_attribute(Document& document, const draco::Mesh& mesh, int id, int& index) {
    POPULACE_TRY(check_index(index, document.gltf.accessors.size(), "accessor"));
    tinygltf::Accessor accessor = document.gltf.accessors[index];
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr || component_type(attribute->data_type()) == 0 ||
        attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type)) {
        return damaged("an attribute is missing or of the wrong type");
    }
    accessor.componentType = component_type(attribute->data_type());
    accessor.count = mesh.num_points();
    const std::size_t size = static_cast<std::size_t>(attribute->num_components()) *
                             draco::DataTypeLength(attribute->data_type());
    POPULACE_TRY(reserve(document, accessor.count, size));
    std::vector<std::byte> bytes(accessor.count * size);
    for (std::uint32_t i = 0; i < accessor.count; ++i) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size()) return damaged("a vertex has no value");
        std::memcpy(&bytes[i * size], attribute->GetAddress(value), size);
    }
    index = add_accessor(document, std::move(accessor), std::move(bytes));
    return {};
}

Result<void> open_stream(Document& document, const tinygltf::Value& draco,
                         draco::DecoderBuffer& buffer) {
    const Result<Bytes> packed = open_view(document, integer_or(member(draco, "bufferView"), -1));
    POPULACE_TRY(packed);
    buffer.Init(reinterpret_cast<const char*>(packed->data()), packed->size());
    return {};
}

DracoCounts read_counts(draco::DecoderBuffer& buffer) {
    draco::DracoHeader header{};
    draco::GeometryMetadata metadata;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return {};
    const int version = 100 * header.version_major + header.version_minor;
    if (version >= 103 && (header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return {};
    }
    const bool sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    const auto number = [&] {
        std::uint32_t value = 0;
        const bool whole_words = version < (sequential ? 202 : 200);
        return (whole_words ? buffer.Decode(&value) : draco::DecodeVarint(&value, &buffer)) ? value
                                                                                            : 0;
    };
    if (sequential) {
        const std::uint32_t triangles = number();
        return {number(), triangles};
    }
    if (std::uint8_t traversal = 0; !buffer.Decode(&traversal)) return {};
    if (version < 202) number();
    return {number(), number()};
}

}  // namespace

Result<DracoCounts> draco_counts(Document& document, const tinygltf::Value& draco) {
    draco::DecoderBuffer buffer;
    POPULACE_TRY(open_stream(document, draco, buffer));
    const DracoCounts counts = read_counts(buffer);
    POPULACE_TRY(check_model_size(0, counts.triangles));
    return counts;
}

Result<void> unpack_draco(Document& document, const tinygltf::Value& draco,
                          tinygltf::Primitive& primitive) {
    draco::DecoderBuffer buffer;
    POPULACE_TRY(open_stream(document, draco, buffer));
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) return damaged(decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    for (auto& [name, accessor] : primitive.attributes) {
        const int id = integer_or(member(member(draco, "attributes"), name.c_str()), -1);
        if (id >= 0) POPULACE_TRY(add_attribute(document, mesh, id, accessor));
    }
    primitive.attributes[indices_attribute] = add_indices(document, mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    return {};
}

}  // namespace populace::io::gltf
