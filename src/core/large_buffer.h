#pragma once

#include <cstddef>
#include <vector>

namespace populace {

/// Asks the system to back the range with huge pages, where it has them and the range holds one.
void prefer_huge_pages(void* start, std::size_t bytes);

/// `reserve` for a buffer of megabytes that will be filled at once. The first touch of each small
/// page would take longer than filling it.
template <class T>
void reserve_large(std::vector<T>& values, std::size_t count) {
    if (count <= values.capacity()) return;
    std::vector<T> larger;
    larger.reserve(count);
    prefer_huge_pages(larger.data(), count * sizeof(T));
    larger.insert(larger.end(), values.begin(), values.end());
    values.swap(larger);
}

}  // namespace populace
