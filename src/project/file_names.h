#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace populace::project {

/// Makes the names of files in one folder from names of any kind. They are valid and distinct on
/// Linux, macOS and Windows, and need no quotes in a shell.
class FileNames {
public:
    /// `extension` has its dot. A name that is taken gets `_2`, `_3` and so on.
    [[nodiscard]] std::string take(std::string_view name, std::string_view extension);

private:
    std::set<std::string> taken_;
    std::map<std::string, unsigned> numbers_;  ///< The last that each name was given.
};

}  // namespace populace::project
