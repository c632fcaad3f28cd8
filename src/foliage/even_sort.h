#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace populace::foliage {

/// Sorts by a key that is spread evenly over its lowest `key_bits`, and equal keys by `<`. A
/// counting sort on the top bits leaves next to nothing out of place.
template <class Item, class Key>
void even_sort(std::span<Item> items, std::uint32_t key_bits, const Key& key) {
    if (items.size() < 2) return;
    std::uint32_t bits = 1;
    while (std::size_t{1} << bits < 2 * items.size() && bits < 22) ++bits;
    const std::uint32_t down = key_bits - bits;
    const std::vector<Item> source(items.begin(), items.end());
    std::vector<std::uint32_t> starts((std::size_t{1} << bits) + 1);
    std::uint32_t fullest = 0;
    for (const Item& item : source) fullest = std::max(fullest, ++starts[(key(item) >> down) + 1]);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Item& item : source) items[starts[key(item) >> down]++] = item;

    const auto before = [&](const Item& a, const Item& b) {
        return key(a) != key(b) ? key(a) < key(b) : a < b;
    };
    if (fullest > 256) return std::sort(items.begin(), items.end(), before);
    std::uint64_t top = key(items[0]);
    for (std::size_t i = 1; i < items.size(); ++i) {
        const std::uint64_t next = key(items[i]);
        if (next > top) {
            top = next;
            continue;
        }
        for (std::size_t j = i; j > 0 && before(items[j], items[j - 1]); --j)
            std::swap(items[j], items[j - 1]);
    }
}

}  // namespace populace::foliage
