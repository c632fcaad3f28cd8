#include "support/testing.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace populace::test {
namespace {

std::string shell_word(const std::string& word) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "' ";
}

}  // namespace

std::filesystem::path shared(std::string_view relative) {
    const char* chosen = std::getenv("POPULACE_SHARED");
    const std::filesystem::path root =
        chosen != nullptr ? chosen : POPULACE_SOURCE_DIR "/../shared";
    return root / relative;
}

TempFolder::TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "populace-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string read_text(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

void write_text(const std::filesystem::path& path, std::string_view text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
}

Outcome run(const std::vector<std::string>& command) {
    const TempFolder folder;
    std::string line;
    for (const std::string& word : command) line += shell_word(word);
    line += ">" + shell_word(folder / "out") + "2>" + shell_word(folder / "err");
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(folder / "out"),
            read_text(folder / "err")};
}

}  // namespace populace::test
