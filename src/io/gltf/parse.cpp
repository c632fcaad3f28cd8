#include <algorithm>
#include <array>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/fail.h"
#include "io/gltf/document.h"

// tinygltf is given only the sections that it reads well. Its buffers must have an exact size and
// no meshopt fallback, it does not check an image's bounds, and it fails on a flawed camera or
// light that we have no use for.
namespace populace::io::gltf {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 13> plain_sections{
    "accessors",      "animations", "asset",   "bufferViews", "extensionsRequired",
    "extensionsUsed", "materials",  "nodes",   "samplers",    "scene",
    "scenes",         "skins",      "textures"};

constexpr std::array<std::string_view, 9> known_extensions{"EXT_mesh_gpu_instancing",
                                                           "EXT_meshopt_compression",
                                                           "EXT_texture_webp",
                                                           "KHR_draco_mesh_compression",
                                                           "KHR_materials_emissive_strength",
                                                           "KHR_materials_pbrSpecularGlossiness",
                                                           "KHR_mesh_quantization",
                                                           "KHR_texture_transform",
                                                           "POPULACE_crowd"};

bool among(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_known(std::string_view extension) {
    return among(known_extensions, extension) || (extension == khr_meshopt && check_khr_meshopt());
}

/// nlohmann's message without its code, nor more of the file than fits a line.
std::string reason_of(const json::exception& exception) {
    const std::string_view what = exception.what();
    return std::string(what.substr(what.find(']') + 2, 200));
}

/// Parses the whole text again, so that a syntax error is placed by the file's own lines.
tl::unexpected<Error> explain(const Container& container, std::string reason) {
    try {
        reason = json::parse(container.json).is_object() ? reason : "it is not an object";
    } catch (const json::exception& exception) {
        reason = reason_of(exception);
    }
    return fail("its JSON is not valid glTF: " + reason, export_again);
}

Result<void> check_version(const Container& container) {
    std::string version;
    for (const JsonPart& section : container.sections) {
        if (section.name != "asset") continue;
        const json stated = json::parse(section.value).value("version", json(""));
        version = stated.is_string() ? stated.get<std::string>() : stated.dump();
    }
    if (version == "2" || version.starts_with("2.")) return {};
    if (version.empty()) {
        return fail("it is JSON, but not glTF: it has no asset version", "give a glTF 2.0 file");
    }
    return fail(fmt::format("it is glTF {}, and only 2.0 can be read", version),
                "export it as glTF 2.0");
}

std::vector<Source> parse_sources(std::string_view text) {
    std::vector<Source> sources;
    for (json& item : json::parse(text)) {
        Source& source = sources.emplace_back();
        if (item["name"].is_string()) source.name = item["name"].get<std::string>();
        if (item["uri"].is_string()) source.uri = std::move(item["uri"].get_ref<std::string&>());
        if (const json& view = item["bufferView"]; view.is_number_integer()) {
            // Clamped, since an index that wrapped could come back into range.
            source.view = static_cast<int>(std::clamp(view.get<double>(), -2.0, 2e9));
        }
        if (item["byteLength"].is_number_unsigned()) {
            source.length = item["byteLength"].get<std::size_t>();
        }
    }
    return sources;
}

std::string with_indices_as_attribute(std::string_view text) {
    json meshes = json::parse(text);
    for (json& mesh : meshes) {
        for (json& primitive : mesh["primitives"]) {
            if (!primitive.contains("indices")) continue;
            primitive["attributes"][indices_attribute] = primitive["indices"];
            primitive.erase("indices");
        }
    }
    return meshes.dump();
}

/// Takes out the buffers and images, and returns the JSON for tinygltf.
std::string divide_sections(const Container& container, Document& document) {
    std::string text = "{";
    const auto append = [&](std::string_view name, std::string_view value) {
        text.append(text.size() > 1 ? ",\"" : "\"").append(name).append("\":").append(value);
    };
    for (const auto& [name, value] : container.sections) {
        if (name == "buffers") document.buffers = parse_sources(value);
        if (name == "images") document.images = parse_sources(value);
        if (name == "meshes") append(name, with_indices_as_attribute(value));
        if (among(plain_sections, name)) append(name, value);
    }
    text += '}';
    return text;
}

/// tinygltf skips some faulty items, and says so only in the text of its errors.
Result<void> review_complaints(const std::string& complaints, Findings& findings) {
    std::istringstream lines(complaints);
    for (std::string line; std::getline(lines, line);) {
        const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
        if (says("'inverseBindMatrices' property is missing")) continue;  // They are optional.
        if (says("'node' property is missing") || says("`node` field is missing")) {
            findings.add("animation channels that target no node are left out");
        } else if (!line.empty()) {
            return fail("its JSON is not valid glTF: " + line, export_again);
        }
    }
    return {};
}

Result<void> check_extensions(Document& document) {
    for (const std::string& name : document.gltf.extensionsRequired) {
        // Without these the shapes are still right, and exporters mark them required regardless.
        const bool only_looks = name.starts_with("KHR_materials_") || name == "KHR_lights_punctual";
        if (only_looks || is_known(name)) continue;
        if (name == khr_meshopt) return check_khr_meshopt();
        return fail(fmt::format("it requires the extension {}, which is not supported", name),
                    "export it without that extension");
    }
    for (const std::string& name : document.gltf.extensionsUsed) {
        if (!is_known(name)) document.findings.add("extensions are ignored", name);
    }
    return {};
}

}  // namespace

Result<void> parse_document(const Container& container, Document& document) {
    std::string text;
    try {
        POPULACE_TRY(check_version(container));
        text = divide_sections(container, document);
    } catch (const json::exception& exception) {
        return explain(container, reason_of(exception));
    }
    std::string complaints;
    std::string unused;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.gltf, &complaints, &unused, text.data(),
                                                  static_cast<unsigned>(text.size()), "",
                                                  tinygltf::NO_REQUIRE)) {
        // What stopped it comes last.
        complaints.erase(complaints.find_last_not_of('\n') + 1);
        return explain(container, complaints.substr(complaints.rfind('\n') + 1, 200));
    }
    POPULACE_TRY(check_extensions(document));
    return review_complaints(complaints, document.findings);
}

}  // namespace populace::io::gltf
