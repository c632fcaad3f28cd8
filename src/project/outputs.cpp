#include "project/outputs.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "core/names.h"
#include "io/read_model.h"

namespace populace::project {

std::filesystem::path real_place(const std::filesystem::path& output) {
    std::error_code absent;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(output, absent), absent);
}

Result<void> check_output(const std::filesystem::path& output,
                          std::initializer_list<std::string_view> extensions,
                          std::span<const std::filesystem::path> inputs,
                          const SourceOptions& options) {
    if (std::count(extensions.begin(), extensions.end(), lower_case(output.extension().string())) ==
        0) {
        return in_file<void>(output.string(), fail("this command does not write that kind of file",
                                                   fmt::format("end the name in {}",
                                                               fmt::join(extensions, " or "))));
    }
    std::vector<std::filesystem::path> sources(inputs.begin(), inputs.end());
    sources.insert(sources.end(), options.animations.begin(), options.animations.end());
    for (const MaterialImage& texture : options.read.textures) {
        sources.emplace_back(texture.file);
    }
    return check_not_a_source(output, sources);
}

Result<void> check_not_a_source(const std::filesystem::path& output,
                                std::span<const std::filesystem::path> sources) {
    const std::filesystem::path target = real_place(output);
    std::error_code absent;
    if (!std::filesystem::exists(target, absent)) return {};
    for (const std::filesystem::path& source : sources) {
        if (std::filesystem::equivalent(io::model_file(source), target, absent)) {
            return in_file<void>(output.string(), fail("the output would overwrite its own source",
                                                       "choose another name with -o"));
        }
    }
    return {};
}

}  // namespace populace::project
