#pragma once

namespace populace::cli {

/// Suits glibc's allocator to large buffers that come and go. Call it before any thread starts.
void tune_heap();

}  // namespace populace::cli
