// Models and pictures. assimp is never reached.
#include <webp/decode.h>

#include <algorithm>

#include "core/fail.h"
#include "io/foreign/collada_outline.h"
#include "io/foreign/fbx_checks.h"
#include "io/foreign/fbx_takes.h"
#include "io/image_codec.h"
#include "io/repair.h"
#include "populace/model_io.h"
#include "populace/sweep_io.h"
#include "targets/checks.h"
#include "targets/targets.h"
#include "targets/uses.h"

namespace populace::fuzz {
namespace {

bool is_flat(const Model& model) {
    return std::ranges::all_of(model.meshes, [](const Mesh& mesh) {
        return mesh.positions.size() < 200 &&
               std::ranges::all_of(mesh.positions, [](const glm::vec3& p) { return p.z == 0; });
    });
}

void export_and_read(const Model& model, const std::filesystem::path& path) {
    if (model.nodes.size() > 100 || !accepted(write_model(model, path))) return;
    Warnings warnings;
    require(read_model(path, warnings), "an exported model can be read");
}

/// The steps of `read_fbx` up to the meshes, and then those of `read_model`.
Result<Model> read_fbx_skeleton(std::string_view file) {
    const Result<io::fbx::Record> records = io::fbx::parse_records(file);
    POPULACE_TRY(records);
    POPULACE_TRY(io::fbx::check_version(*records));
    POPULACE_TRY(io::fbx::check_arrays(*records));
    const io::fbx::Document document(*records);
    const Result<io::fbx::Rig> rig = io::fbx::read_rig(document);
    POPULACE_TRY(rig);
    POPULACE_TRY(io::fbx::check_size(*rig));
    POPULACE_TRY(io::fbx::check_joints(document));
    POPULACE_TRY(io::fbx::check_deformers(document));
    require(io::fbx::hidden_bulk(*records, *rig) < std::size_t{1} << 48U, "no size wraps");
    Warnings warnings;
    Result<std::vector<Clip>> clips = io::fbx::read_takes(document, *rig, warnings);
    POPULACE_TRY(clips);
    require(io::fbx::without_takes(file, *records).size() == file.size(), "offsets stay true");

    Model model{.nodes = rig->rest_nodes(), .clips = std::move(*clips)};
    io::Findings findings;
    io::repair_names(model, findings);
    io::repair_motion(model, findings);
    POPULACE_TRY(validate(model));
    return model;
}

/// A heightmap's last byte also chooses its options.
bool read_heights(std::string_view input, std::string_view name) {
    const unsigned choice = static_cast<unsigned char>(input.back());
    HeightmapOptions options{.encoding = static_cast<HeightEncoding>((choice & 3U) % 3)};
    if ((choice & 4U) != 0) options.size = {300, 200};
    if ((choice & 8U) != 0) options.heights = {0, (choice & 16U) != 0 ? 65535 : 90};
    if ((choice & 32U) != 0) options.samples = {choice >> 6U, input.size() / 6};
    Warnings warnings;
    return accepted(read_model(as_file(input, name), warnings, {.heightmap = options}));
}

}  // namespace

bool run_gltf(std::string_view input) {
    // Anything else might be taken for a format of assimp's.
    if (!input.starts_with("glTF") && !input.starts_with('{')) return false;
    const std::filesystem::path path = as_file(input, "model.glb");
    Warnings warnings;
    bool any = false;
    if (has(input, "\"mode\":1") || has(input, "\"mode\":2") || has(input, "\"mode\":3")) {
        const Result<std::vector<FileCurve>> curves = read_curves(path, warnings);
        any = accepted(curves);
        if (any) use_curve(curves->at(0).curve);
    }
    const Result<Model> model = read_model(path, warnings);
    if (!accepted(model)) return any;
    use_model(*model);
    if (input.size() % 16 == 0) export_and_read(*model, path.parent_path() / "exported.glb");
    if (is_flat(*model)) {
        if (const Result<Section> section = read_section(path, warnings); accepted(section))
            use_section(*section);
    }
    return true;
}

bool run_fbx(std::string_view input) {
    const Result<Model> model = read_fbx_skeleton(input);
    if (accepted(model)) use_model(*model);
    return model.has_value();
}

bool run_collada(std::string_view input) {
    if (!accepted(io::outline_collada(input))) return false;
    return !io::tidy_collada(input).empty();
}

bool run_image(std::string_view input) {
    if (input.empty()) return false;
    if (input.starts_with("\x76\x2F\x31\x01")) return read_heights(input, "heights.exr");
    // A sound WebP of a few bytes can fill the largest image that is allowed.
    int width = 0;
    int height = 0;
    WebPGetInfo(reinterpret_cast<const std::uint8_t*>(input.data()), input.size(), &width, &height);
    if (std::int64_t{width} * height > 1'000'000) return false;
    const io::ImageFormat format = io::sniff_image(as_bytes(input));
    const Result<Image> image = io::decode_pixels(as_bytes(input));
    if (accepted(image)) require(io::check_pixels(*image), "an image has all its pixels");
    if (format == io::ImageFormat::unknown) return read_heights(input, "heights.r16");
    if (format == io::ImageFormat::png && (!image || image->pixels.size() < 10'000))
        read_heights(input, "heights.png");
    return image.has_value();
}

}  // namespace populace::fuzz
