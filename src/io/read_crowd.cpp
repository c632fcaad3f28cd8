#include <array>
#include <cstring>
#include <fstream>

#include "core/fail.h"
#include "io/files.h"
#include "load/crowd_format.h"
#include "populace/crowd_io.h"
#include "populace/image_io.h"
#include "populace/internal/file_io.h"
#include "populace/load.h"

namespace populace {

bool is_crowd_file(const std::filesystem::path& path) {
    std::error_code failed;
    const std::uintmax_t size = std::filesystem::file_size(path, failed);
    if (failed) return false;
    std::ifstream file(path, std::ios::binary);
    std::array<char, 20> header{};
    if (!file.read(header.data(), header.size()) || std::memcmp(header.data(), "glTF", 4) != 0) {
        return false;
    }
    std::uint32_t length = 0;
    std::memcpy(&length, &header[12], sizeof length);
    if (length > size) return false;
    std::vector<char> json(length);
    if (!file.read(json.data(), length)) return false;
    const Result<Container> container = open_container(std::as_bytes(std::span(json)));
    return container && crowd_format::is_used(*container);
}

Result<BakedCrowd> read_crowd(const std::filesystem::path& path) {
    const auto read = [&]() -> Result<BakedCrowd> {
        const Result<std::vector<std::byte>> bytes = io::read_file(path);
        POPULACE_TRY(bytes);
        Result<BakedCrowd> crowd = load_crowd(*bytes);
        POPULACE_TRY(crowd);
        for (Image& image : crowd->images) POPULACE_TRY(decode_image(image));
        return crowd;
    };
    return in_file(path.string(), read());
}

}  // namespace populace
