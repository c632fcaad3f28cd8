#include "targets/checks.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "io/files.h"

namespace populace::fuzz {

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("broken promise: " + std::string(promise));
}

void check_error(const Error& error) {
    require(!error.cause.empty() && !error.remedy.empty(),
            "an error has a cause and a remedy: " + error.message());
    // Readers give an exception's own words after this one. Further on, they may quote the input.
    constexpr std::string_view lead = "is damaged";
    const std::size_t at = std::string_view(error.cause).substr(0, 26).find(lead);
    if (at == std::string_view::npos) return;
    const std::string words =
        error.cause.substr(std::min(at + lead.size() + 2, error.cause.size()));
    for (const char* slip : {"vector::", "std::bad_", "basic_string", "cannot create", "map::"})
        require(!words.starts_with(slip), "a container is not what refuses it: " + error.cause);
}

std::filesystem::path as_file(std::string_view input, std::string_view name) {
    static io::ScratchFolder scratch;
    static const std::filesystem::path folder = scratch.make().value();
    std::filesystem::path path = folder / name;
    // Emptying the file first would give its pages back, which takes longer than most runs.
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    require(::write(file, input.data(), input.size()) == std::ssize(input) &&
                ::ftruncate(file, std::ssize(input)) == 0 && ::close(file) == 0,
            "the input can be saved");
    return path;
}

}  // namespace populace::fuzz
