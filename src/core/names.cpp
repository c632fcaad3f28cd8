#include "core/names.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

namespace populace {
namespace {

/// The position after the UTF-8 character that starts at `at`.
std::size_t next_character(std::string_view text, std::size_t at) {
    ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) ++at;
    return at;
}

/// The fewest edits that turn `wanted` into some stretch of `name`, so `walk` is near `Walking_A`.
std::size_t edits_to_substring(std::string_view wanted, std::string_view name) {
    std::vector<std::size_t> column(wanted.size() + 1);
    std::iota(column.begin(), column.end(), 0);
    std::size_t best = wanted.size();
    for (const char letter : name) {
        std::size_t diagonal = 0;
        for (std::size_t i = 1; i <= wanted.size(); ++i) {
            const std::size_t replace = diagonal + (wanted[i - 1] == letter ? 0 : 1);
            diagonal = column[i];
            column[i] = std::min({replace, column[i] + 1, column[i - 1] + 1});
        }
        best = std::min(best, column.back());
    }
    return best;
}

}  // namespace

bool glob_match(std::string_view pattern, std::string_view name) {
    std::size_t p = 0;
    std::size_t n = 0;
    std::size_t after_star = std::string_view::npos;
    std::size_t star_end = 0;
    while (n < name.size()) {
        if (p < pattern.size() && pattern[p] == '*') {
            after_star = ++p;
            star_end = n;
        } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == name[n])) {
            n = pattern[p++] == '?' ? next_character(name, n) : n + 1;
        } else if (after_star != std::string_view::npos) {
            p = after_star;
            n = star_end = next_character(name, star_end);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string quoted_list(std::span<const std::string> names, std::size_t most) {
    const std::size_t shown = std::min(names.size(), most);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
        text += fmt::format("'{}'", names[i]);
    }
    if (shown < names.size()) text += fmt::format(" and {} more", names.size() - shown);
    return text;
}

std::vector<std::string> nearest_names(std::string_view wanted, std::span<const std::string> names,
                                       std::size_t most) {
    const std::string lower = lower_case(wanted);
    std::vector<std::pair<std::pair<std::size_t, std::size_t>, std::string>> ranked;
    for (const std::string& name : names) {
        ranked.push_back({{edits_to_substring(lower, lower_case(name)), name.size()}, name});
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(most, ranked.size()));
    std::vector<std::string> nearest;
    nearest.reserve(ranked.size());
    for (auto& entry : ranked) nearest.push_back(std::move(entry.second));
    return nearest;
}

bool is_likely_slip(std::string_view wanted, std::string_view name) {
    return edits_to_substring(lower_case(wanted), lower_case(name)) <= 1 + wanted.size() / 4;
}

std::string unique_name(const std::string& name, std::span<const std::string> taken) {
    if (std::find(taken.begin(), taken.end(), name) == taken.end()) return name;
    const std::unordered_set<std::string_view> used(taken.begin(), taken.end());
    std::string candidate = name;
    for (int n = 2; used.contains(candidate); ++n) {
        candidate = fmt::format("{}_{}", name, n);
    }
    return candidate;
}

Error no_such_name(const std::string& owner, std::string_view kind, std::string_view wanted,
                   std::span<const std::string> names) {
    const std::vector<std::string> nearest = nearest_names(wanted, names);
    std::string remedy = fmt::format("it has no {}s at all", kind);
    if (names.size() > nearest.size()) {
        remedy = fmt::format("nearest are {}; `populace inspect` lists all {}",
                             quoted_list(nearest), names.size());
    } else if (!names.empty()) {
        remedy = "it has " + quoted_list(nearest);
    }
    return {owner, fmt::format("there is no {} '{}'", kind, wanted), remedy};
}

}  // namespace populace
