#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "populace/internal/nearest_names.h"
#include "populace/result.h"
#include "populace/space.h"

namespace populace {

/// Whether all of `name` matches `pattern`, in which `*` is any text and `?` any one character.
[[nodiscard]] bool glob_match(std::string_view pattern, std::string_view name);

/// `text` with its ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

/// `'a', 'b' and 'c'`. Past `most` names it ends with `and 12 more`.
[[nodiscard]] std::string quoted_list(std::span<const std::string> names, std::size_t most = 5);

/// `name`, or `name_2`, `name_3` and so on: the first that is not among `taken`.
[[nodiscard]] std::string unique_name(const std::string& name, std::span<const std::string> taken);

/// The error for a name that `owner` lacks, with the nearest of the `names` that it has.
[[nodiscard]] Error no_such_name(const std::string& owner, std::string_view kind,
                                 std::string_view wanted, std::span<const std::string> names);

template <class Items>
[[nodiscard]] std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.push_back(item.name);
    return names;
}

/// The index of the first item with that name, or `none`.
template <class Items>
[[nodiscard]] std::uint32_t index_of(const Items& items, std::string_view name) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (items[i].name == name) return i;
    }
    return none;
}

/// `index_of`, or `no_such_name`.
template <class Items>
[[nodiscard]] Result<std::uint32_t> find_name(const std::string& owner, std::string_view kind,
                                              std::string_view wanted, const Items& items) {
    if (const std::uint32_t index = index_of(items, wanted); index != none) return index;
    return tl::unexpected<Error>(no_such_name(owner, kind, wanted, names_of(items)));
}

}  // namespace populace
