#include "core/fail.h"
#include "io/gltf/stages.h"
#include "io/readers.h"

namespace populace::io {
namespace {

Result<Model> translate(gltf::Document& document) {
    Model model;
    const auto placements = gltf::read_nodes(document, model);
    POPULACE_TRY(placements);
    POPULACE_TRY(gltf::read_skins(document, *placements, model));
    POPULACE_TRY(gltf::read_meshes(document, *placements, model));
    POPULACE_TRY(gltf::read_materials(document, model));
    POPULACE_TRY(gltf::read_clips(document, *placements, model));
    return model;
}

}  // namespace

Result<void> gltf::open_document(Bytes bytes, const std::filesystem::path& path,
                                 Document& document) {
    document.path = path;
    const Result<Container> container = open_container(bytes);
    POPULACE_TRY(container);
    POPULACE_TRY(parse_document(*container, document));
    return load_views(container->binary, document);
}

Result<Model> read_gltf(std::span<const std::byte> bytes, const std::filesystem::path& path,
                        Warnings& warnings) {
    gltf::Document document;
    Result<Model> model =
        gltf::open_document(bytes, path, document).and_then([&] { return translate(document); });
    if (model) document.findings.report(path, warnings);
    return in_file(path.string(), std::move(model));
}

}  // namespace populace::io
