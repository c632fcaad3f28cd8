#include "core/fail.h"
#include "io/foreign/formats.h"
#include "io/foreign/materials.h"
#include "io/foreign/meshes.h"
#include "io/foreign/obj_text.h"

namespace populace::io {

Result<Model> read_obj(std::string_view file, const std::filesystem::path& path,
                       Warnings& warnings) {
    glm::dvec3 origin(0.0);
    const auto text = tidy_obj(file, origin);
    POPULACE_TRY(text);
    const auto scene = import_scene(*text, text->size(), Format::obj, path, warnings);
    POPULACE_TRY(scene);
    Model model;
    for (std::size_t object = 1; object < scene->nodes.size(); ++object) {
        if (scene->shown[object].empty()) continue;
        std::string name = scene->nodes[object].name;
        if (name == "defaultobject") name = path.stem().string();
        const auto node = static_cast<std::uint32_t>(model.nodes.size());
        model.nodes.push_back({name, none, {glm::vec3(origin)}});
        for (const std::uint32_t mesh : scene->shown[object]) {
            POPULACE_TRY(add_mesh(scene->meshes[mesh], {node}, model));
        }
    }
    if (model.meshes.empty()) {
        return fail("it has vertices, but no faces",
                    "points and lines cannot be used; if it had faces, copy or export it again");
    }
    for (Mesh& mesh : model.meshes) mesh.name = model.nodes[mesh.node].name;
    add_materials(*scene, model, warnings);
    return model;
}

}  // namespace populace::io
