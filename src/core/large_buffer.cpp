#include "core/large_buffer.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace populace {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = std::size_t{2} << 20U;
    if (std::align(page, page, start, bytes) != nullptr)
        ::madvise(start, bytes - bytes % page, MADV_HUGEPAGE);
#endif
}

}  // namespace populace
