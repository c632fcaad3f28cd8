#pragma once

#include <cstddef>
#include <cstdint>

namespace populace {

/// Asks for `Bytes` of memory that start `ahead` bytes past a pointer. They need not exist.
template <std::size_t Bytes = 64>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* from,
                                            [[maybe_unused]] std::size_t ahead = 0) {
#ifdef __GNUC__
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(from) + ahead;
#pragma GCC unroll 8
    for (std::size_t line = 0; line < Bytes; line += 64)
        __builtin_prefetch(reinterpret_cast<const void*>(first + line));  // NOLINT(*-int-to-ptr)
#endif
}

}  // namespace populace
