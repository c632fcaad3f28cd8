#include "text.h"

#include <cstdlib>

#include <fmt/format.h>

namespace populace::cli {

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    std::string number = std::to_string(count);
    for (std::size_t end = number.size(); end > 3; end -= 3) number.insert(end - 3, 1, ',');
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", number, noun)
                          : fmt::format("{} {}", number, plural);
}

std::string size_text(std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (bytes < 1000) return counted(bytes, "byte");
    return size < 1e6 ? fmt::format("{:.0f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

std::string rounded(double number) {
    return number >= 100.0 && number < 1e9 ? fmt::format("{:.0f}", number)
                                           : fmt::format("{:.3g}", number);
}

std::string printable(std::string_view text) {
    std::string out;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        const bool control = (code < 0x20 && c != '\n') || code == 0x7F;
        out += control ? fmt::format("\\x{:02x}", code) : std::string(1, c);
    }
    return out;
}

const char* encoding_name(Encoding encoding) {
    return encoding == Encoding::bone ? "bone" : "vertex";
}

double decimal(float value) {
    return std::strtod(fmt::format("{}", value).c_str(), nullptr);
}

}  // namespace populace::cli
