#include "io/foreign/fbx_checks.h"

#include "core/limits.h"
#include "io/foreign/damaged.h"

namespace populace::io::fbx {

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
    if (vertices <= limits::vertices) return {};
    return fail(fmt::format("it has {} vertices; the limit is {}", vertices, limits::vertices),
                "split the model, or simplify it");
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
