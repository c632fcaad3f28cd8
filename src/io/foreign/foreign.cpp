#include <array>
#include <exception>
#include <new>

#include "core/names.h"
#include "io/foreign/damaged.h"
#include "io/foreign/formats.h"
#include "io/readers.h"

namespace populace::io {
namespace {

Result<Model> read_by_format(std::string_view file, const std::filesystem::path& path,
                             Warnings& warnings) {
    if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".fbx" || file.starts_with("Kaydara FBX") || file.starts_with("; FBX")) {
        return read_fbx(file, path, warnings);
    }
    if (extension == ".dae" || file.substr(0, 1024).find("<COLLADA") != std::string_view::npos) {
        return read_collada(file, path, warnings);
    }
    if (extension == ".obj") return read_obj(file, path, warnings);
    return fail("it is not an FBX, OBJ or COLLADA file",
                "give it the extension of its format, or export it as glTF");
}

Result<Model> read_guarded(std::string_view file, const std::filesystem::path& path,
                           Warnings& warnings) {
    try {
        return read_by_format(file, path, warnings);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to read it", "split the model, or simplify it");
    } catch (const std::exception& error) {
        return damaged(error.what());
    }
}

}  // namespace

Result<Model> read_foreign(std::span<const std::byte> bytes, const std::filesystem::path& path,
                           Warnings& warnings) {
    const std::string name = path.filename().string();
    Warnings found;
    auto model =
        read_guarded({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, path, found);
    if (model) {
        model->name = path.stem().string();
        for (const std::string& line : found) warnings.push_back(fmt::format("{}: {}", name, line));
    }
    return in_file(name, std::move(model));
}

}  // namespace populace::io
