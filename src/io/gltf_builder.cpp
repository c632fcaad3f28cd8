#include "io/gltf_builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"
#include "core/names.h"

namespace populace::io {
namespace {

using Json = nlohmann::json;
using Bytes = std::vector<std::byte>;

constexpr int unsigned_byte = 5121;
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

Json accessor(std::uint32_t view, std::size_t offset, int component, std::size_t count,
              const char* type) {
    Json out{{"bufferView", view}, {"componentType", component}, {"count", count}, {"type", type}};
    if (offset != 0) out["byteOffset"] = offset;
    return out;
}

/// Leaves a direction bit for bit as it is when it is close enough for glTF.
glm::vec3 unit(const glm::vec3& direction, const glm::vec3& fallback) {
    if (std::abs(glm::dot(direction, direction) - 1.0F) < 1e-4F) return direction;
    const glm::dvec3 wide(direction);
    return wide == glm::dvec3(0.0) ? fallback : glm::vec3(glm::normalize(wide));
}

template <class T, class Function>
std::vector<T> mapped(std::vector<T> values, Function function) {
    for (T& value : values) value = function(value);
    return values;
}

void append_base64(std::span<const std::byte> bytes, std::string& text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    text.reserve(text.size() + (bytes.size() + 2) / 3 * 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i) {
            group |= std::to_integer<std::uint32_t>(bytes[at + i]) << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= count ? digits[(group >> (18 - 6 * i)) & 63U] : '=';
        }
    }
}

void append_word(Bytes& out, std::size_t value) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        out.push_back(static_cast<std::byte>(value >> shift));
    }
}

void append_chunk(Bytes& out, std::uint32_t type, std::span<const std::byte> data, char filler) {
    append_word(out, padded(data.size()));
    append_word(out, type);
    out.insert(out.end(), data.begin(), data.end());
    out.resize(padded(out.size()), static_cast<std::byte>(filler));
}

Result<void> check_file_size(std::size_t size) {
    if (size <= limits::file_bytes) return {};
    return fail(fmt::format("it would take {} bytes or more; the limit is 2 GiB", size),
                "write fewer meshes, clips or images; a .glb is smaller than a .gltf");
}

Result<Bytes> pack_glb(std::span<const std::byte> text, std::span<const std::byte> buffer) {
    const std::size_t size =
        12 + 8 + padded(text.size()) + (buffer.empty() ? 0 : 8 + padded(buffer.size()));
    POPULACE_TRY(check_file_size(size));
    Bytes out;
    reserve_large(out, size);
    append_word(out, 0x46546C67);  // glTF
    append_word(out, 2);
    append_word(out, size);
    append_chunk(out, 0x4E4F534A, text, ' ');                       // JSON
    if (!buffer.empty()) append_chunk(out, 0x004E4942, buffer, 0);  // BIN
    return out;
}

}  // namespace

GltfBuilder::GltfBuilder() {
    json_["asset"] = {{"version", "2.0"}, {"generator", "Populace"}};
}

std::uint32_t GltfBuilder::append(const char* list, Json item) {
    Json& items = json_[list];
    items.push_back(std::move(item));
    return static_cast<std::uint32_t>(items.size() - 1);
}

void GltfBuilder::use_extension(const std::string& name) {
    Json& used = json_["extensionsUsed"];
    if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

std::size_t GltfBuilder::store(std::span<const std::byte> bytes) {
    const std::size_t offset = padded(size_);
    size_ = offset + bytes.size();
    if (size_ <= limits::file_bytes) {
        if (size_ > buffer_.capacity()) reserve_large(buffer_, std::max(size_, 2 * offset));
        buffer_.resize(offset);
        buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    }
    return offset;
}

std::uint32_t GltfBuilder::add_view(std::span<const std::byte> bytes,
                                    std::optional<ViewTarget> target) {
    static constexpr std::array<std::byte, 1> zero{};
    if (bytes.empty()) bytes = zero;
    Json view{{"buffer", 0}, {"byteOffset", store(bytes)}, {"byteLength", bytes.size()}};
    if (target) view["target"] = static_cast<int>(*target);
    key_view_ = none;
    return append("bufferViews", std::move(view));
}

template <class T>
std::uint32_t GltfBuilder::add_vertex_accessor(std::span<const T> values, int component,
                                               const char* type, bool normalized) {
    const std::uint32_t view = add_view(std::as_bytes(values), ViewTarget::vertices);
    Json out = accessor(view, 0, component, values.size(), type);
    if (normalized) out["normalized"] = true;
    return append("accessors", std::move(out));
}

std::uint32_t GltfBuilder::add_attribute(std::span<const float> values) {
    return add_vertex_accessor(values, single_float, "SCALAR", false);
}

std::uint32_t GltfBuilder::add_attribute(std::span<const glm::vec2> values) {
    return add_vertex_accessor(values, single_float, "VEC2", false);
}

std::uint32_t GltfBuilder::add_attribute(std::span<const glm::vec3> values) {
    return add_vertex_accessor(values, single_float, "VEC3", false);
}

std::uint32_t GltfBuilder::add_attribute(std::span<const glm::vec4> values) {
    return add_vertex_accessor(values, single_float, "VEC4", false);
}

std::uint32_t GltfBuilder::add_attribute(std::span<const glm::u8vec4> values) {
    return add_vertex_accessor(values, unsigned_byte, "VEC4", false);
}

std::uint32_t GltfBuilder::add_attribute(std::span<const glm::u16vec4> values, bool normalized) {
    return add_vertex_accessor(values, unsigned_short, "VEC4", normalized);
}

std::uint32_t GltfBuilder::add_positions(std::span<const glm::vec3> positions) {
    Box box;
    for (const glm::vec3& position : positions) box.add(position);
    const std::uint32_t index = add_attribute(positions);
    Json& added = json_["accessors"][index];
    added["min"] = {box.min.x, box.min.y, box.min.z};
    added["max"] = {box.max.x, box.max.y, box.max.z};
    return index;
}

Json GltfBuilder::add_attributes(const Mesh& mesh) {
    Json out;
    out["POSITION"] = add_positions(mesh.positions);
    if (!mesh.normals.empty()) {
        out["NORMAL"] = add_attribute(mapped(mesh.normals, [](const glm::vec3& normal) {
            return unit(normal, {0.0F, 1.0F, 0.0F});
        }));
    }
    if (!mesh.tangents.empty()) {
        out["TANGENT"] = add_attribute(mapped(mesh.tangents, [](const glm::vec4& tangent) {
            return glm::vec4(unit(tangent, {1.0F, 0.0F, 0.0F}), tangent.w < 0.0F ? -1.0F : 1.0F);
        }));
    }
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        out[fmt::format("TEXCOORD_{}", set)] = add_attribute(mesh.uvs[set]);
    }
    if (!mesh.colors.empty()) {
        out["COLOR_0"] = add_attribute(mapped(
            mesh.colors, [](const glm::vec4& color) { return glm::clamp(color, 0.0F, 1.0F); }));
    }
    return out;
}

IndexView GltfBuilder::add_index_view(std::span<const std::uint32_t> indices) {
    // 65535 is reserved, for restarting strips.
    if (std::any_of(indices.begin(), indices.end(), [](std::uint32_t i) { return i >= 0xFFFF; })) {
        return {add_view(std::as_bytes(indices), ViewTarget::indices), 4};
    }
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return {add_view(std::as_bytes(std::span(narrow)), ViewTarget::indices), 2};
}

std::uint32_t GltfBuilder::add_indices(const IndexView& view, std::size_t first,
                                       std::size_t count) {
    const int component = view.index_bytes == 2 ? unsigned_short : unsigned_int;
    return append("accessors",
                  accessor(view.view, first * view.index_bytes, component, count, "SCALAR"));
}

std::uint32_t GltfBuilder::add_matrices(std::span<const glm::mat4> matrices) {
    const std::uint32_t view = add_view(std::as_bytes(matrices));
    return append("accessors", accessor(view, 0, single_float, matrices.size(), "MAT4"));
}

std::uint32_t GltfBuilder::add_keys(std::span<const float> values, std::size_t width) {
    std::size_t offset = 0;
    if (key_view_ == none) {
        key_view_ = add_view(std::as_bytes(values));
    } else {
        store(std::as_bytes(values));
        Json& length = json_["bufferViews"][key_view_]["byteLength"];
        offset = length.get<std::size_t>();
        length = offset + values.size_bytes();
    }
    const char* type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
    return append("accessors",
                  accessor(key_view_, offset, single_float, values.size() / width, type));
}

Result<Bytes> GltfBuilder::serialize(bool binary) {
    POPULACE_TRY(check_file_size(binary ? size_ : size_ / 3 * 4));
    for (auto item = json_.begin(); item != json_.end();) {
        item = item->empty() ? json_.erase(item) : std::next(item);
    }
    if (!buffer_.empty()) {
        Json buffer{{"byteLength", buffer_.size()}};
        if (!binary) {
            std::string uri = "data:application/octet-stream;base64,";
            append_base64(buffer_, uri);
            buffer["uri"] = std::move(uri);
        }
        json_["buffers"][0] = std::move(buffer);
    }
    const std::string text =
        json_.dump(binary ? -1 : 1, ' ', false, Json::error_handler_t::replace);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    if (binary) return pack_glb(bytes, buffer_);
    POPULACE_TRY(check_file_size(bytes.size()));
    return Bytes(bytes.begin(), bytes.end());
}

Result<Bytes> GltfBuilder::encode(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension != ".glb" && extension != ".gltf") {
        return in_file<Bytes>(path.string(), fail("a model is written as glTF",
                                                  "end the file's name with .glb or .gltf"));
    }
    return in_file(path.string(), serialize(extension == ".glb"));
}

}  // namespace populace::io
