#include "bytes/digest.h"

#include <cstring>
#include <set>

#include <nlohmann/json.hpp>

#include "io/file_log.h"
#include "populace/image_io.h"
#include "support/testing.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;

std::uint64_t hash_of(std::string_view bytes) {
    return io::content_hash(std::as_bytes(std::span(bytes)));
}

std::uint64_t hash_of_pixels(std::string_view file) {
    const auto bytes = std::as_bytes(std::span(file));
    Image image{.encoded = {bytes.begin(), bytes.end()}};
    must(decode_image(image));
    return io::content_hash(std::as_bytes(std::span(image.pixels))) + image.width;
}

std::uint64_t hash_of_triangles(std::string_view indices, std::size_t triangle_bytes) {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < indices.size(); at += triangle_bytes) {
        sum += hash_of(indices.substr(at, triangle_bytes));
    }
    return sum;
}

/// The JSON, with a hash in place of each buffer view's place.
std::uint64_t hash_of_glb(std::string_view file) {
    std::uint32_t length = 0;
    std::memcpy(&length, &file[12], sizeof(length));
    nlohmann::json json = nlohmann::json::parse(file.substr(20, length));
    std::map<std::size_t, std::size_t> triangle_bytes;
    for (auto& mesh : json["meshes"]) {
        for (auto& primitive : mesh["primitives"]) {
            auto& accessor = json["accessors"][primitive["indices"].get<std::size_t>()];
            triangle_bytes[accessor["bufferView"]] = accessor["componentType"] == 5123 ? 6 : 12;
        }
    }
    std::set<std::size_t> images;
    for (auto& image : json["images"]) images.insert(image["bufferView"].get<std::size_t>());
    for (std::size_t i = 0; i < json["bufferViews"].size(); ++i) {
        auto& view = json["bufferViews"][i];
        const std::string_view bytes =
            file.substr(28 + length + view.value("byteOffset", 0U), view["byteLength"]);
        view["byteLength"] = images.contains(i) ? hash_of_pixels(bytes)
                             : triangle_bytes.contains(i)
                                 ? hash_of_triangles(bytes, triangle_bytes[i])
                                 : hash_of(bytes);
        view.erase("byteOffset");
    }
    json.erase("buffers");
    json["asset"].erase("generator");
    return hash_of(json.dump());
}

std::uint64_t hash_of_file(const fs::path& name, std::string_view bytes) {
    const std::string path = "/" + name.generic_string();
    if (path.find("/.") != path.npos || path.find("/levels/") != path.npos ||
        path.ends_with(".schema.json")) {
        return 0;
    }
    if (name.extension() == ".glb") return hash_of_glb(bytes);
    if (name.extension() == ".png") return hash_of_pixels(bytes);
    if (name.extension() != ".gltf") return hash_of(bytes);
    nlohmann::json json = nlohmann::json::parse(bytes);
    json["asset"].erase("generator");
    return hash_of(json.dump());
}

template <class Hash>
std::uint64_t hash_of_files(const fs::path& folder, const Hash& hash) {
    std::uint64_t sum = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        const fs::path name = entry.path().lexically_relative(folder);
        sum += hash(name, read_text(entry.path())) * (hash_of(name.string()) | 1U);
    }
    return sum;
}

}  // namespace

std::uint64_t hash_of_bytes(const fs::path& folder) {
    return hash_of_files(folder, [](const fs::path&, std::string_view b) { return hash_of(b); });
}

std::uint64_t hash_of_content(const fs::path& folder) {
    return hash_of_files(folder, hash_of_file);
}

}  // namespace populace::test
