#include "project/output_folder.h"

#include <system_error>

#include "core/fail.h"

namespace populace::project {

Result<void> check_inside(const std::filesystem::path& folder, const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const fs::path& culprit, std::string_view cause) {
        return in_file<void>(culprit.string(), fail(fmt::format("{} {}", cause, folder.string()),
                                                    "remove it, or give another output folder"));
    };
    std::error_code error;
    const fs::path real_folder = fs::canonical(folder, error);
    fs::path reached = folder;
    const fs::path route = file.lexically_relative(folder);
    if (route.empty()) return refuse(file, "it lies outside");
    for (const fs::path& step : route) {
        if (step == "..") return refuse(file, "it lies outside");
        reached /= step;
        if (!fs::is_symlink(reached, error)) continue;
        const fs::path end = fs::canonical(reached, error).lexically_relative(real_folder);
        if (error || end.empty() || *end.begin() == "..")
            return refuse(reached, "it is a link that does not lead to anything in");
    }
    return {};
}

}  // namespace populace::project
