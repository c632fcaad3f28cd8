#include "io/surveys/source.h"

#include <array>
#include <optional>
#include <string_view>

#include "core/fail.h"
#include "core/names.h"
#include "io/files.h"
#include "io/paths.h"
#include "io/surveys/text.h"
#include "io/unicode.h"

namespace populace::io::surveys {
namespace {

/// A kind of file that people give in place of a table.
struct Lookalike {
    std::string_view start;
    const char* what;
    const char* remedy;
};

constexpr std::array<Lookalike, 6> lookalikes{{
    {"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack the archive"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook", "save the sheet as CSV"},
    {"\x1F\x8B", "compressed with gzip", "unpack it first"},
    {"\x89PNG", "a PNG picture", "trace it into an SVG"},
    {"\xFF\xD8\xFF", "a JPEG picture", "trace it into an SVG"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the real file with 'git lfs pull'"},
}};

std::optional<FileKind> kind_by_extension(const std::string& extension) {
    if (extension == ".svg") return FileKind::svg;
    if (extension == ".obj") return FileKind::obj;
    if (extension == ".gltf" || extension == ".glb") return FileKind::gltf;
    if (extension == ".fbx" || extension == ".dae") return FileKind::other_model;
    return std::nullopt;
}

/// Past blanks and the comments that JSON may start with.
std::string_view past_comments(std::string_view text) {
    for (text = trimmed(text); text.starts_with("//") || text.starts_with("/*");) {
        const std::string_view close = text[1] == '/' ? "\n" : "*/";
        const std::size_t end = text.find(close);
        text = end == std::string_view::npos ? "" : trimmed(text.substr(end + close.size()));
    }
    return text;
}

FileKind kind_by_content(std::string_view text, const std::string& extension) {
    text = past_comments(text);
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (text.starts_with("<?xml") || (text.starts_with('<') && text.ends_with('>'))) {
        return holds("<svg") && !holds("<gpx") ? FileKind::svg : FileKind::xml;
    }
    if (text.starts_with('{') && holds("\"asset\"") && holds("\"accessors\""))
        return FileKind::gltf;
    // A table's title may start with a bracket too.
    const bool list = text.starts_with('[') && text.ends_with(']');
    if (text.starts_with('{') || list || extension.ends_with("json")) return FileKind::json;
    return extension == ".gpx" || extension == ".xml" ? FileKind::xml : FileKind::table;
}

Result<void> identify(SourceFile& source) {
    if (source.bytes.empty()) return fail("the file is empty", "save or export it again");
    const std::string_view raw(reinterpret_cast<const char*>(source.bytes.data()),
                               source.bytes.size());
    for (const Lookalike& lookalike : lookalikes) {
        if (!raw.starts_with(lookalike.start)) continue;
        return fail(fmt::format("it is {}", lookalike.what), lookalike.remedy);
    }
    const std::string extension = lower_case(source.path.extension().string());
    const std::optional<FileKind> named =
        raw.starts_with("glTF\x02") ? FileKind::gltf : kind_by_extension(extension);
    if (!named || named == FileKind::obj) {
        Result<std::string> text = decode_text(source.bytes);
        POPULACE_TRY(text);
        source.text = std::move(*text);
    }
    source.kind = named ? *named : kind_by_content(source.text, extension);
    if (source.kind != FileKind::gltf) source.bytes = std::vector<std::byte>();
    return narrow_text(source.bytes);
}

}  // namespace

Result<SourceFile> open_source(const std::filesystem::path& path) {
    SourceFile source{path};
    const std::string given = path.string();
    std::error_code ignored;
    if (const std::size_t mark = glob_start(given);
        mark < given.size() && !std::filesystem::exists(path, ignored)) {
        source.path = given.substr(0, mark);
        source.glob = given.substr(mark + 1);
    }
    Result<std::vector<std::byte>> bytes = read_file(source.path);
    POPULACE_TRY(bytes);
    source.bytes = std::move(*bytes);
    POPULACE_TRY(in_file(source.path.string(), identify(source)));
    return source;
}

}  // namespace populace::io::surveys
