#include "project/file_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/names.h"
#include "io/unicode.h"

namespace populace::project {
namespace {

/// Not so are those that shells or file systems treat specially, and those that cannot be seen.
bool is_plain(std::string_view character) {
    const char c = character[0];
    if (character.size() == 1) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '-' || c == '.';
    }
    // UTF-8 sorts as its characters do.
    const auto within = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    return !within("\xC2\x80", "\u00A0") && !within("\u2000", "\xE2\x80\x8F") &&
           !within("\u2028", "\u202F") && !within("\u205F", "\u206F") && character != "\uFEFF";
}

/// Windows takes these for devices, whatever follows a dot.
bool is_device(std::string_view stem) {
    const std::string name = lower_case(stem.substr(0, stem.find('.')));
    const bool port = name.starts_with("com") || name.starts_with("lpt");
    return name == "con" || name == "prn" || name == "aux" || name == "nul" ||
           (port && name.size() == 4 && name[3] >= '0' && name[3] <= '9') ||
           (port && name.size() == 5 &&
            (name.ends_with("¹") || name.ends_with("²") || name.ends_with("³")));
}

std::string safe_stem(std::string_view name) {
    constexpr std::size_t longest = 80;
    const std::string whole = io::composed(name.substr(0, 4 * longest));
    std::string stem;
    for (std::string_view rest = whole; !rest.empty();) {
        const std::string_view character = rest.substr(0, io::character_size(rest));
        if (stem.size() + character.size() > longest) break;
        stem += is_plain(character) ? character : "_";
        rest.remove_prefix(character.size());
    }
    // Windows drops a dot at the end.
    if (stem.ends_with('.')) stem.back() = '_';
    const bool awkward = stem.empty() || stem[0] == '.' || stem[0] == '-' || is_device(stem);
    return awkward ? '_' + stem : stem;
}

}  // namespace

std::string FileNames::take(std::string_view name, std::string_view extension) {
    const std::string stem = safe_stem(name);
    std::string file = fmt::format("{}{}", stem, extension);
    unsigned& last = numbers_.try_emplace(io::folded(file), 1).first->second;
    while (!taken_.insert(io::folded(file)).second)
        file = fmt::format("{}_{}{}", stem, ++last, extension);
    return file;
}

}  // namespace populace::project
