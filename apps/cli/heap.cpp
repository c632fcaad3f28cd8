#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace populace::cli {

#ifdef __GLIBC__
namespace {

constexpr int kept_bytes = 256 << 20;

rlim_t cap_on(int resource) {
    rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &cap);
    return cap.rlim_cur;
}

/// Grows the heap at once, without touching it, and asks for huge pages there. Faults on small ones
/// take a fifth of a quick command's time.
void prefer_huge_heap() {
    constexpr int usual_pad = 128 << 10;
    constexpr std::uintptr_t huge_page = 2U << 20U;
    const auto start = reinterpret_cast<std::uintptr_t>(sbrk(0));
    mallopt(M_TOP_PAD, kept_bytes - (16 << 20));
    void* volatile spur = std::malloc(4 * usual_pad);
    mallopt(M_TOP_PAD, usual_pad);
    std::free(spur);
    char* const end = static_cast<char*>(sbrk(0));
    const std::uintptr_t first = (start / huge_page + 1) * huge_page;
    if (const auto last = reinterpret_cast<std::uintptr_t>(end); last > first)
        madvise(end - (last - first), last - first, MADV_HUGEPAGE);
}

}  // namespace

void tune_heap() {
    // Or the system would clear fresh pages for each buffer.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, kept_bytes);
    // Each thread's own heap reserves 64 MB, so on many cores they would use up a cap on addresses.
    const rlim_t addresses = cap_on(RLIMIT_AS);
    if (addresses < rlim_t{64} << 30U) mallopt(M_ARENA_MAX, 1 + static_cast<int>(addresses >> 30U));
    // Even untouched, the larger heap would count against either cap.
    if (addresses == RLIM_INFINITY && cap_on(RLIMIT_DATA) == RLIM_INFINITY) prefer_huge_heap();
}
#else
void tune_heap() {}
#endif

}  // namespace populace::cli
