#include "io/gltf/document.h"

#include "core/fail.h"
#include "core/limits.h"

namespace populace::io::gltf {
namespace {

const tinygltf::Value& null_value() {
    static const tinygltf::Value null;
    return null;
}

}  // namespace

Result<void> reserve(Document& document, std::size_t count, std::size_t size) {
    constexpr std::size_t most = 2 * limits::file_bytes;
    if (size != 0 && count > (most - document.unpacked) / size) {
        const double total = double(document.unpacked) + double(count) * double(size);
        return fail(fmt::format("it unpacks to at least {:.0f} bytes; the limit is {} GiB", total,
                                most >> 30U),
                    "split the model, or simplify it");
    }
    document.unpacked += count * size;
    return {};
}

Result<void> check_index(int index, std::size_t count, const char* kind) {
    if (index >= 0 && static_cast<std::size_t>(index) < count) return {};
    return fail(fmt::format("{} index {} is out of range; there are {}", kind, index, count),
                export_again);
}

Result<Bytes> slice(Bytes bytes, std::size_t offset, std::size_t length, const char* what) {
    if (offset <= bytes.size() && length <= bytes.size() - offset) {
        return bytes.subspan(offset, length);
    }
    return fail(fmt::format("{} bytes at offset {} overrun its {}, which has {}", length, offset,
                            what, bytes.size()),
                export_again);
}

std::string label(const std::string& name, std::size_t index) {
    return name.empty() ? std::to_string(index) : name;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& map, const char* name) {
    if (map.empty()) return null_value();
    const auto found = map.find(name);
    return found == map.end() ? null_value() : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const char* name) {
    return object.IsObject() ? object.Get(name) : null_value();
}

int integer_or(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.Get<int>() : fallback;
}

float number_or(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

std::string text_of(const tinygltf::Value& value) {
    return value.IsString() ? value.Get<std::string>() : std::string();
}

}  // namespace populace::io::gltf
