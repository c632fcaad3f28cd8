#include "io/surveys/text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

namespace populace::io::surveys {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view narrow_space = "\xE2\x80\xAF";
constexpr std::string_view minus_sign = "\xE2\x88\x92";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether `text` starts with three digits and no more.
bool starts_with_group(std::string_view text) {
    return std::find_if_not(text.begin(), text.end(), is_digit) - text.begin() == 3;
}

/// With an ASCII minus, and without the spaces or apostrophes that group thousands.
std::string ascii_spelling(std::string_view text) {
    constexpr std::array<std::string_view, 5> gaps{" ", "'", no_break_space, narrow_space,
                                                   "\xE2\x80\x99"};
    std::string out;
    if (text.starts_with(minus_sign)) {
        out = '-';
        text.remove_prefix(minus_sign.size());
    }
    for (; !text.empty(); text.remove_prefix(1)) {
        if (!is_digit(text[0]) && !out.empty() && is_digit(out.back()) &&
            out.find_first_of(".,") == std::string::npos) {
            for (const std::string_view gap : gaps) {
                if (text.starts_with(gap) && starts_with_group(text.substr(gap.size()))) {
                    text.remove_prefix(gap.size());
                }
            }
        }
        out += text[0];
    }
    return out;
}

/// Whether `whole` is like `12,345,678`.
bool is_grouped(std::string_view whole, char mark) {
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    const std::size_t lead = whole.find(mark);
    if (lead == 0 || lead > 3 || whole[0] == '0' || (whole.size() - lead) % 4 != 0) return false;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
    }
    return true;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    // The last three are a zero-width space, a byte-order mark and DOS's end of file.
    constexpr std::array<std::string_view, 8> blanks{
        " ", "\t", "\n", no_break_space, narrow_space, "\xE2\x80\x8B", "\xEF\xBB\xBF", "\x1A"};
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    while (!text.empty() && !(visible(text.front()) && visible(text.back()))) {
        const std::size_t before = text.size();
        for (const std::string_view blank : blanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
        if (text.size() == before) break;
    }
    return text;
}

std::string excerpt(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.find('\n'), 60);
    if (size >= text.size()) return std::string(text);
    while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
    return fmt::format("{}...", text.substr(0, size));
}

std::optional<double> plain_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0.0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end) return std::nullopt;
    return value;
}

std::optional<LocalNumber> local_number(std::string_view text) {
    std::string spelt = ascii_spelling(text);
    LocalNumber number;
    if (const std::size_t last = spelt.find_last_of(".,"); last != std::string::npos) {
        const char mark = spelt[last];
        const char other = mark == '.' ? ',' : '.';
        const bool alone = spelt.find_first_of(".,") == last;
        const bool could_group = is_grouped(spelt, mark);
        if (alone) {
            if (spelt.back() == ',') return std::nullopt;
            (could_group ? number.doubtful : number.decimal_mark) = mark;
        } else if (could_group || is_grouped(std::string_view(spelt).substr(0, last), other)) {
            number.grouped = true;
            number.decimal_mark = could_group ? other : mark;
            std::erase(spelt, could_group ? mark : other);
        }
        std::replace(spelt.begin(), spelt.end(), ',', '.');
    }
    const std::optional<double> value = plain_number(spelt);
    if (!value) return std::nullopt;
    number.value = *value;
    return number;
}

}  // namespace populace::io::surveys
