#include <cstdlib>

#include "populace/bake.h"
#include "populace/internal/inspect.h"
#include "populace/thread_pool.h"
#include "workloads.h"

namespace populace::bench {

Executor& pool() {
    static const std::unique_ptr<Executor> executor = make_thread_pool();
    return *executor;
}

std::filesystem::path adventurer(const std::string& name) {
    const char* chosen = std::getenv("POPULACE_SHARED");
    const std::filesystem::path shared =
        chosen != nullptr ? chosen : POPULACE_SOURCE_DIR "/../shared";
    return shared / "assets/characters/kaykit-adventurers" / (name + ".glb");
}

const BakedCrowd& adventurers() {
    static const BakedCrowd baked = [] {
        const std::array paths{adventurer("Knight"), adventurer("Barbarian"), adventurer("Mage"),
                               adventurer("Rogue")};
        Warnings warnings;
        return must(
            bake(must(read_sources(paths, pool(), warnings)), pool(), warnings, {.lods = true}));
    }();
    return baked;
}

void add([[maybe_unused]] const char* name, void (*body)(benchmark::State&)) {
    [[maybe_unused]] const auto guarded = [body](benchmark::State& state) {
        try {
            body(state);
        } catch (const std::runtime_error& fault) {
            state.SkipWithError(fault.what());
        }
    };
#ifndef __clang_analyzer__  // It cannot see that the library owns what it registers.
    benchmark::RegisterBenchmark(name, guarded)->UseRealTime()->Unit(benchmark::kMillisecond);
#endif
}

}  // namespace populace::bench

int main(int argc, char** argv) {
    populace::bench::add_skin_benchmarks();
    populace::bench::add_dress_benchmarks();
    populace::bench::add_sweep_benchmarks();
    populace::bench::add_foliage_benchmarks();
    populace::bench::add_walk_benchmarks();
    populace::bench::add_edit_benchmarks();
    populace::bench::add_draw_benchmarks();
    populace::bench::add_foliage_draw_benchmarks();
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
