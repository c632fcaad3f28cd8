#include <algorithm>
#include <optional>

#include <meshoptimizer.h>

#include "core/fail.h"
#include "io/gltf/document.h"
#include "io/gltf/uri.h"

namespace populace::io::gltf {
namespace {

/// Loads each buffer when a view first needs it, so a meshopt fallback is never looked for.
class Buffers {
public:
    Buffers(Bytes binary_chunk, Document& document)
        : binary_chunk_(binary_chunk), document_(document), loaded_(document.buffers.size()) {}

    Result<Bytes> part(int index, std::size_t offset, std::size_t length) {
        POPULACE_TRY(check_index(index, loaded_.size(), "buffer"));
        if (loaded_[index].empty()) POPULACE_TRY(load(index));
        return slice(loaded_[index], offset, length, "buffer");
    }

private:
    Result<void> load(int index) {
        const Source& source = document_.buffers[index];
        if (!source.uri.empty()) {
            auto bytes = read_uri(source.uri, document_.path);
            POPULACE_TRY(bytes);
            POPULACE_TRY(reserve(document_, bytes->size(), 1));
            loaded_[index] = document_.storage.emplace_back(std::move(*bytes));
        } else if (index == 0) {
            loaded_[index] = binary_chunk_;
        }
        // Some exporters count padding that they do not write.
        if (loaded_[index].size() + 3 >= source.length) return {};
        const bool external = !source.uri.empty() && !is_data_uri(source.uri);
        return fail(fmt::format("buffer '{}' is truncated: it has {} of its {} bytes",
                                label(external ? source.uri : source.name, index),
                                loaded_[index].size(), source.length),
                    "export or download it again");
    }

    Bytes binary_chunk_;
    Document& document_;
    std::vector<Bytes> loaded_;
};

constexpr bool has_khr_codec = MESHOPTIMIZER_VERSION >= 1000;

/// A view as the meshopt extensions describe it.
struct Packing {
    std::string mode;
    std::string filter;
    std::size_t count = 0;
    std::size_t stride = 0;

    /// meshoptimizer asserts all this rather than checking it.
    [[nodiscard]] bool valid() const {
        const bool unfiltered = filter.empty() || filter == "NONE";
        if (mode == "TRIANGLES" || mode == "INDICES") {
            return unfiltered && (stride == 2 || stride == 4) &&
                   (mode == "INDICES" || count % 3 == 0);
        }
        if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
        if (filter == "COLOR") return has_khr_codec && stride <= 8;
        return unfiltered || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
               (filter == "QUATERNION" && stride == 8);
    }

    [[nodiscard]] bool decode(Bytes packed, std::byte* out) const {
        int (*codec)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
            meshopt_decodeVertexBuffer;
        if (mode == "TRIANGLES") codec = meshopt_decodeIndexBuffer;
        if (mode == "INDICES") codec = meshopt_decodeIndexSequence;
        const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
        if (codec(out, count, stride, source, packed.size()) != 0) return false;
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(out, count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out, count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
        if (filter == "COLOR") meshopt_decodeFilterColor(out, count, stride);
#endif
        return true;
    }
};

const tinygltf::Value& meshopt_of(const tinygltf::BufferView& view) {
    const bool khr = has_khr_codec && view.extensions.contains(khr_meshopt);
    return extension(view.extensions, khr ? khr_meshopt : "EXT_meshopt_compression");
}

std::size_t size_in(const tinygltf::Value& meshopt, const char* name) {
    return static_cast<unsigned>(integer_or(member(meshopt, name), 0));
}

Packing packing_of(const tinygltf::Value& meshopt) {
    return {text_of(member(meshopt, "mode")), text_of(member(meshopt, "filter")),
            size_in(meshopt, "count"), size_in(meshopt, "byteStride")};
}

tl::unexpected<Error> damaged_meshopt() {
    return fail("its meshopt data is damaged", export_again);
}

/// The compressed bytes. Adds their unpacked size to `total`.
Result<Bytes> find_packed(const tinygltf::Value& meshopt, Buffers& buffers, std::size_t& total) {
    Result<Bytes> packed =
        buffers.part(integer_or(member(meshopt, "buffer"), -1), size_in(meshopt, "byteOffset"),
                     size_in(meshopt, "byteLength"));
    POPULACE_TRY(packed);
    const Packing packing = packing_of(meshopt);
    // Two bits stand for 16 zeros, or in the later codec for 256.
    constexpr std::size_t best_ratio = has_khr_codec ? 1024 : 64;
    const std::size_t size = packing.count * packing.stride;
    if (!packing.valid() || size > packed->size() * best_ratio) return damaged_meshopt();
    total += size;
    return packed;
}

}  // namespace

Result<void> check_khr_meshopt() {
    if (has_khr_codec) return {};
    return fail(fmt::format("it needs the extension {}, and this build's meshoptimizer is older "
                            "than 1.0, which reads that",
                            khr_meshopt),
                "export it uncompressed, or with EXT_meshopt_compression");
}

Result<void> load_views(Bytes binary_chunk, Document& document) {
    Buffers buffers(binary_chunk, document);
    document.views.reserve(document.gltf.bufferViews.size());
    std::size_t unpacked = 0;
    for (const tinygltf::BufferView& view : document.gltf.bufferViews) {
        const tinygltf::Value& meshopt = meshopt_of(view);
        if (meshopt.IsObject()) document.packed_views.insert(int(document.views.size()));
        Result<Bytes> bytes = meshopt.IsObject()
                                  ? find_packed(meshopt, buffers, unpacked)
                                  : buffers.part(view.buffer, view.byteOffset, view.byteLength);
        if (!bytes && view.extensions.contains(khr_meshopt)) POPULACE_TRY(check_khr_meshopt());
        if (!bytes) POPULACE_TRY(within("buffer view", label({}, document.views.size()), bytes));
        document.views.push_back(*bytes);
    }
    return reserve(document, unpacked, 1);
}

Result<Bytes> open_view(Document& document, int index) {
    POPULACE_TRY(check_index(index, document.views.size(), "buffer view"));
    Bytes& view = document.views[index];
    if (!document.packed_views.contains(index)) return view;
    const Packing packing = packing_of(meshopt_of(document.gltf.bufferViews[index]));
    auto& bytes = document.storage.emplace_back(packing.count * packing.stride);
    if (!bytes.empty() && !packing.decode(view, bytes.data())) {
        return within<Bytes>("buffer view", std::to_string(index), damaged_meshopt());
    }
    document.packed_views.erase(index);
    return view = bytes;
}

}  // namespace populace::io::gltf
