#include "io/read_model.h"

#include <algorithm>
#include <array>
#include <exception>
#include <new>
#include <optional>
#include <string_view>

#include "core/fail.h"
#include "core/names.h"
#include "io/files.h"
#include "io/readers.h"
#include "io/repair.h"
#include "io/select.h"
#include "io/unicode.h"
#include "populace/internal/file_io.h"

namespace populace {
namespace {

constexpr const char* give_a_model = "give a glTF, GLB, FBX, OBJ or COLLADA file";
constexpr const char* convert_heights =
    "give a glTF, GLB, FBX, OBJ or COLLADA file, or save a heightmap as a 16-bit grey PNG";
constexpr const char* export_from_blender = "in Blender, choose File > Export > glTF 2.0";

enum class Format { gltf, foreign, heightmap };

/// A kind of file that people mistake for a model.
struct Mistake {
    std::string_view start;
    const char* what;
    const char* remedy;
};

constexpr std::array<Mistake, 9> mistakes{{
    {"\x89PNG", "a PNG picture", "if it is a heightmap, end its name in .png"},
    {"\xFF\xD8\xFF", "a JPEG picture", convert_heights},
    {{"II*\0", 4}, "a TIFF picture", convert_heights},
    {{"MM\0*", 4}, "a TIFF picture", convert_heights},
    {"PK\x03\x04", "a zip archive", "unpack it, and give the model inside"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the real file with 'git lfs pull'"},
    {"BLENDER", "a Blender project", export_from_blender},
    {"<!DOCTYPE html", "a web page", "download the model itself, not the page that shows it"},
    {"<!doctype html", "a web page", "download the model itself, not the page that shows it"},
}};

std::optional<Format> format_by_extension(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".glb" || extension == ".gltf") return Format::gltf;
    if (extension == ".fbx" || extension == ".obj" || extension == ".dae") return Format::foreign;
    return std::nullopt;
}

std::optional<Format> format_by_content(std::string_view head) {
    if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
    head.remove_prefix(std::min(head.size(), head.find_first_not_of(" \t\r\n")));
    if (head.starts_with("glTF") || head.starts_with('{')) return Format::gltf;
    const bool collada = head.starts_with('<') && head.find("<COLLADA") != std::string_view::npos;
    if (collada || head.starts_with("Kaydara FBX") || head.starts_with("; FBX")) {
        return Format::foreign;
    }
    return std::nullopt;
}

Result<Format> find_format(std::span<const std::byte> bytes, const std::filesystem::path& path) {
    if (bytes.empty()) return fail("the file is empty", "export or download it again");
    const std::string_view head(reinterpret_cast<const char*>(bytes.data()),
                                std::min<std::size_t>(bytes.size(), 4096));
    const bool heightmap = is_heightmap_file(path);
    if (const auto format = format_by_content(head); format && !heightmap) return *format;
    for (const Mistake& mistake : mistakes) {
        // Raw samples can start with any short mark.
        if (!head.starts_with(mistake.start) || (heightmap && mistake.start.size() <= 4)) continue;
        return fail(fmt::format("it is {}, not a model that can be read", mistake.what),
                    mistake.remedy);
    }
    if (heightmap) return Format::heightmap;
    // A compressed project has no mark of its own.
    if (lower_case(path.extension().string()) == ".blend") {
        return fail("it is a Blender project, not a model that can be read", export_from_blender);
    }
    if (lower_case(path.extension().string()) == ".hgt") {
        return fail("it is an SRTM tile, which does not state its size",
                    "end its name in .raw, and give --height-encoding big-endian "
                    "--heights 0,65535 and its --size");
    }
    const std::optional<Format> named = format_by_extension(path);
    if (named == Format::foreign) return Format::foreign;
    return fail(named ? "it is not a glTF file, whatever its name says"
                      : "it is not a model in a known format",
                give_a_model);
}

struct Request {
    std::filesystem::path file;
    std::optional<std::string> glob;
};

/// Splits `model.glb#GLOB`. Folders, files and globs may all hold a `#`, so what exists decides.
Request parse_request(const std::filesystem::path& path) {
    std::error_code ignored;
    Request guess{path, std::nullopt};
    if (std::filesystem::exists(path, ignored)) return guess;
    const std::string text = path.string();
    for (std::size_t at = text.size(); at-- > 0;) {
        if (text[at] != '#') continue;
        Request split{text.substr(0, at), text.substr(at + 1)};
        if (std::filesystem::is_regular_file(split.file, ignored)) return split;
        if (format_by_extension(split.file)) guess = std::move(split);
    }
    return guess;
}

Result<Model> translate(const std::filesystem::path& path, const HeightmapOptions& heightmap,
                        io::HeightWording words, Warnings& warnings) {
    Result<std::vector<std::byte>> bytes = io::read_file(path);
    POPULACE_TRY(bytes);
    if (format_by_extension(path)) POPULACE_TRY(io::narrow_text(*bytes));
    const Result<Format> format = find_format(*bytes, path);
    POPULACE_TRY(format);
    if (*format == Format::heightmap)
        return io::read_heightmap(*bytes, path, warnings, heightmap, words);
    if (heightmap != HeightmapOptions{}) {
        warnings.push_back(
            fmt::format("{}: it is not a heightmap, so {}, {}, {} and {} have no effect",
                        path.string(), words.name("size"), words.name("heights"),
                        words.name("encoding"), words.name("samples")));
    }
    if (*format == Format::gltf) return io::read_gltf(*bytes, path, warnings);
    return io::read_foreign(*bytes, path, warnings);
}

Result<void> finish(Model& model, const Request& request, const ReadOptions& options,
                    const io::ReadContext& context, io::Findings& findings) {
    io::repair_names(model, findings);
    if (request.glob) POPULACE_TRY(io::select_meshes(model, *request.glob));
    for (const std::string& glob : io::exclude_meshes(model, options.exclude, findings)) {
        if (context.idle_globs != nullptr) {
            context.idle_globs->push_back(glob);
        } else {
            findings.add(io::exclude_miss, glob);
        }
    }
    io::drop_unused_materials(model);
    POPULACE_TRY(io::supply_textures(model, options.textures, findings));
    io::drop_unused_images(model);
    POPULACE_TRY(io::repair_meshes(model, findings));
    io::repair_uv_sets(model, findings);
    io::repair_motion(model, findings);

    // While the model has no name, an error is left for the caller to attribute to the file.
    model.name.clear();
    POPULACE_TRY(validate(model));
    model.name = io::composed(request.file.stem().string());
    return {};
}

Result<Model> read(const Request& request, const ReadOptions& options,
                   const io::ReadContext& context, Warnings& warnings) {
    try {
        Result<Model> model = translate(request.file, options.heightmap, context.words, warnings);
        POPULACE_TRY(model);
        io::Findings findings;
        POPULACE_TRY(finish(*model, request, options, context, findings));
        findings.report(request.file, warnings);
        return model;
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to read it", "split the model, or simplify it");
    } catch (const std::exception& exception) {
        return fail(fmt::format("it is damaged ({})", exception.what()), "export it again");
    }
}

}  // namespace

std::filesystem::path io::model_file(const std::filesystem::path& path) {
    return parse_request(path).file;
}

Result<Model> io::read_model_in(const ReadContext& context, const std::filesystem::path& path,
                                Warnings& warnings, const ReadOptions& options) {
    const Request request = parse_request(path);
    return in_file(request.file.string(), populace::read(request, options, context, warnings));
}

Result<Model> read_model(const std::filesystem::path& path, Warnings& warnings,
                         const ReadOptions& options) {
    return io::read_model_in({}, path, warnings, options);
}

}  // namespace populace
