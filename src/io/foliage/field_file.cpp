#include <fstream>

#include "core/fail.h"
#include "core/limits.h"
#include "core/names.h"
#include "io/files.h"
#include "io/paths.h"
#include "io/write_linked.h"
#include "load/foliage/field_format.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/load.h"

namespace populace {
namespace {

/// A build names the files of levels before it writes them, so they are never searched for.
template <class Change, class ChangeLevels>
FieldSetup with_changed_paths(FieldSetup setup, const Change& change,
                              const ChangeLevels& change_levels) {
    for (GroundSource& ground : setup.ground) ground.file = change(ground.file);
    for (Layer& layer : setup.layers) layer.mask = change(layer.mask);
    for (Species& species : setup.species) {
        species.model = change(species.model);
        species.plant_model = change_levels(species.plant_model);
    }
    return setup;
}

}  // namespace

bool is_field_file(const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) == ".foliage") return true;
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) return false;
    std::string start(foliage::field_mark.size(), ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == foliage::field_mark;
}

Result<Field> read_field(const std::filesystem::path& path, Executor& executor) {
    const Result<std::vector<std::byte>> bytes = io::read_file(path);
    POPULACE_TRY(bytes);
    return io::decode_field(*bytes, path, executor);
}

Result<Field> io::decode_field(std::span<const std::byte> bytes, const std::filesystem::path& path,
                               Executor& executor) {
    Result<Field> field = in_file(path.string(), load_field(bytes, executor));
    POPULACE_TRY(field);
    const std::filesystem::path folder = path.parent_path();
    const auto found = [&](const std::string& text) { return path_from(text, folder).string(); };
    const auto exact = [&](const std::string& text) {
        return path_as_written(text, folder).string();
    };
    POPULACE_TRY(field->set_setup(with_changed_paths(field->setup(), found, exact)));
    return field;
}

Result<std::vector<std::byte>> io::encode_field(const Field& field,
                                                const std::filesystem::path& path) {
    const auto relative = [&](const std::string& text) {
        return path_text(text, path.parent_path());
    };
    std::vector<std::byte> bytes =
        foliage::encode_field(field, with_changed_paths(field.setup(), relative, relative));
    if (bytes.size() >= limits::file_bytes) {
        return in_file<std::vector<std::byte>>(
            path.string(),
            fail(fmt::format("its {} plants would take {} bytes; the limit for a file is {}",
                             field.size(), bytes.size(), limits::file_bytes),
                 "make a field for each layer, or for each part of the ground"));
    }
    return bytes;
}

Result<void> write_field(const Field& field, const std::filesystem::path& path) {
    return io::encode_field(field, path).and_then([&](const std::vector<std::byte>& bytes) {
        return io::write_file(path, bytes);
    });
}

}  // namespace populace
