#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <benchmark/benchmark.h>

#include "populace/baked_crowd.h"
#include "populace/executor.h"
#include "populace/result.h"

namespace populace::bench {

/// The thread pool that the commands use.
Executor& pool();

/// A KayKit adventurer under `POPULACE_SHARED`, which defaults to `shared` beside the checkout.
std::filesystem::path adventurer(const std::string& name);

/// Four of them, baked with levels of detail.
const BakedCrowd& adventurers();

/// The value of a result. An error skips the benchmark with its message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Registers a benchmark that reports real time in milliseconds.
void add(const char* name, void (*body)(benchmark::State&));

void add_skin_benchmarks();
void add_dress_benchmarks();
void add_sweep_benchmarks();
void add_foliage_benchmarks();
void add_walk_benchmarks();
void add_edit_benchmarks();
void add_draw_benchmarks();
void add_foliage_draw_benchmarks();

}  // namespace populace::bench
