#include <fmt/format.h>

#include "flags.h"
#include "text.h"
#include "values.h"

namespace populace::cli {
namespace {

Outcome folder_outcome(const ExportFolderReport& report, const ExportArguments& arguments) {
    std::vector<std::string> files;
    std::size_t bytes = 0;
    for (const std::filesystem::path& file : report.files) {
        std::error_code unknown;
        const std::size_t size = std::filesystem::file_size(file, unknown);
        bytes += unknown ? 0 : size;
        files.push_back(file.string());
    }
    Outcome outcome{{{"output", arguments.output},
                     {"files", files},
                     {"file_bytes", bytes},
                     {"plants", report.plants},
                     {"members", report.members}},
                    fmt::format("wrote {} and {}, {} in all", files[0],
                                counted(files.size() - 1, "more file"), size_text(bytes))};
    if (report.plants > 0) outcome.summary += "; " + counted(report.plants, "plant");
    if (report.error) {
        outcome.json["error_mm"] = decimal(1000.0F * *report.error);
        outcome.json["animation_bytes"] = report.animation_bytes;
        outcome.summary +=
            fmt::format("; {}, with {} of frames and an error of {:.{}f} mm",
                        counted(report.members, "character"), size_text(report.animation_bytes),
                        1000.0F * *report.error, *report.error < 0.01F ? 2 : 0);
    }
    outcome.summary += '\n';
    return outcome;
}

}  // namespace

void add_folder_flags(CLI::App& app, ExportArguments& arguments) {
    ExportFolderOptions& options = arguments.folder;
    add_choice<std::optional<FolderFormat>>(app, "--format",
                                            {{"gltf", std::nullopt},
                                             {"openvat", FolderFormat::openvat},
                                             {"godot", FolderFormat::godot},
                                             {"runtime", FolderFormat::runtime}},
                                            arguments.format, "What to write (default: gltf)");
    app.add_option("--character", options.character, "Only this character of a crowd")
        ->type_name("NAME");
    add_repeated(app, "--clips", "A,B", options.clips, "Only these clips, by name or glob")
        ->delimiter(',');
    add_parsed(app, "--tolerance", "LENGTH", "How far a vertex should stray (default: the bake's)",
               parse_length, [&options](float metres) { options.tolerance = metres; });
    app.add_option("--max-texture-side", options.max_texture_side, "The limit for animation")
        ->capture_default_str()
        ->type_name("N");
    app.add_option_function<std::uint32_t>(
           "--max-animation-mib",
           [&options](std::uint32_t mb) { options.max_animation_bytes = std::size_t{mb} << 20U; },
           "The most that a texture of animation may take on a GPU (default: 256)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    add_choice<VatImage>(app, "--image", {{"exr", VatImage::exr}, {"png", VatImage::png}},
                         options.image, "OpenVAT's texture: half floats or 16 bits (default: exr)");
    app.add_option("--fps", options.frames_per_second,
                   "One frame rate for OpenVAT (default: one for each clip, by its error)")
        ->check(CLI::Range(0.01, 1000.0).description(""))
        ->type_name("N");
    app.add_option("--count", options.count, "How many of a crowd a Godot scene has (default: 100)")
        ->check(CLI::Range(1U, 1'000'000U).description(""))
        ->type_name("N");
    app.add_option("--seed", options.seed, "Chooses their places, clips and outfits")
        ->type_name("N");
}

Result<Outcome> run_export_folder(const ExportArguments& arguments, FolderFormat format,
                                  const Context& context) {
    ExportFolderOptions options = arguments.folder;
    options.format = format;
    options.source = arguments.source;
    options.hide = arguments.hide;
    options.world = arguments.world;
    return export_folder(arguments.file, arguments.output, context.executor, context.warnings,
                         options)
        .map([&](const ExportFolderReport& report) { return folder_outcome(report, arguments); });
}

}  // namespace populace::cli
