#include "io/foreign/fbx_checks.h"

#include <algorithm>

#include "core/limits.h"
#include "core/model_size.h"
#include "io/foreign/damaged.h"

namespace populace::io::fbx {
namespace {

struct Unpacked {
    std::size_t largest = 0;
    std::size_t total = 0;
};

void add_arrays(const Record& record, Unpacked& bytes) {
    for (const Value& value : record.values) {
        if (!value.deflated) continue;
        bytes.largest = std::max(bytes.largest, unpacked_size(value));
        bytes.total += unpacked_size(value);
    }
    for (const Record& child : record.children) add_arrays(child, bytes);
}

}  // namespace

Result<void> check_version(const Record& file) {
    const auto version = file.child("FBXHeaderExtension").child("FBXVersion").value().integer;
    if (version == 0) return damaged("it has no FBX header");
    if (version < 7100) {
        return fail(
            fmt::format("FBX version {} is too old; the oldest that is read is 7100", version),
            "export it as FBX 2011 or later");
    }
    if (file.child("Connections").name.empty()) return damaged("it ends before its connections");
    return {};
}

Result<void> check_size(const Rig& rig) {
    std::size_t vertices = 0;
    for (const RigNode& node : rig.nodes) {
        for (const Object* geometry : node.object->parts("Geometry")) {
            vertices += geometry->record->child("Vertices").value().count / 3;
        }
    }
    return check_model_size(vertices);
}

Result<void> check_arrays(const Record& file) {
    Unpacked bytes;
    add_arrays(file, bytes);
    if (bytes.largest >= limits::file_bytes) {
        return fail(fmt::format("an array unpacks to {} bytes; the limit is 2 GiB", bytes.largest),
                    "split the model, or simplify it");
    }
    if (bytes.total <= 2 * limits::file_bytes) return {};
    return fail(fmt::format("it unpacks to {} bytes; the limit is 4 GiB", bytes.total),
                "split the model, or simplify it");
}

Result<void> check_joints(const Document& document) {
    for (const Object& skin : document.objects()) {
        if (skin.kind != "Deformer" || skin.subkind != "Skin") continue;
        const std::size_t joints = skin.parts("Deformer", "Cluster").size();
        if (joints <= limits::joints) continue;
        return fail(fmt::format("a skin has {} joints; the limit is {}", joints, limits::joints),
                    "export only the joints that deform the mesh");
    }
    return {};
}

std::size_t hidden_bulk(const Record& file, const Rig& rig) {
    Unpacked bytes;
    add_arrays(file, bytes);
    for (const RigNode& node : rig.nodes) {
        for (const Object* geometry : node.object->parts("Geometry")) {
            const std::size_t corners = geometry->record->child("PolygonVertexIndex").value().count;
            bytes.total += corners * node.targets.size();
        }
    }
    return bytes.total;
}

Result<void> check_deformers(const Document& document) {
    for (const Object& geometry : document.objects()) {
        if (geometry.kind != "Geometry") continue;
        std::vector<const Object*> users;
        for (const Object* deformer : geometry.parts("Deformer")) {
            for (const Object* part : deformer->parts("Deformer")) {
                users.push_back(part);
                for (const Object* shape : part->parts("Geometry")) users.push_back(shape);
            }
        }
        const std::uint32_t vertices = geometry.record->child("Vertices").value().count / 3;
        for (const Object* user : users) {
            for (const double index : numbers(user->record->child("Indexes").value())) {
                if (index >= 0.0 && index < vertices) continue;
                return damaged(fmt::format("deformer '{}' moves vertex {}, but its mesh has {}",
                                           user->name, index, vertices));
            }
        }
    }
    return {};
}

std::string without_takes(std::string_view file, const Record& records) {
    std::string copy(file);
    for (const Record& object : records.child("Objects").children) {
        if (object.name == "AnimationStack") copy[object.name.data() - file.data()] = 'X';
    }
    return copy;
}

}  // namespace populace::io::fbx
