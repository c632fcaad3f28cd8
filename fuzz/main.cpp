// The libFuzzer program: populace-fuzz --target=NAME [libFuzzer's flags] CORPUS...
// Without a target, it lists them. FUZZ_SECONDS limits its time on a core.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "mutate/mutate.h"
#include "targets/targets.h"

namespace {

const populace::fuzz::Target* chosen = nullptr;

/// libFuzzer's own limit goes by the wall clock, which says little on a busy machine.
void stop_after(long cpu_seconds) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGUSR1;  // libFuzzer then finishes its run, and exits.
    timer_t timer{};
    const itimerspec once{{}, {cpu_seconds, 0}};
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, TIMER_ABSTIME, &once, nullptr) != 0) {
        std::perror("no timer");
        std::exit(2);
    }
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// libFuzzer passes over flags that start with two dashes.
int LLVMFuzzerInitialize(int* argc, char*** argv) {
    std::string names;
    for (const populace::fuzz::Target& target : populace::fuzz::targets()) {
        const std::string flag = "--target=" + std::string(target.name);
        if (std::count(*argv, *argv + *argc, flag) > 0) chosen = &target;
        names.append(target.name).append("\n");
    }
    if (const char* seconds = std::getenv("FUZZ_SECONDS")) stop_after(std::atol(seconds));
    if (chosen != nullptr) return 0;
    std::fputs(names.c_str(), *argc > 1 ? stderr : stdout);
    std::exit(*argc > 1 ? 2 : 0);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
    const auto blind = [](std::string& bytes) {
        const std::size_t used = bytes.size();
        bytes.resize(used + 64);
        bytes.resize(
            LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), used, bytes.size()));
    };
    const std::string changed = populace::fuzz::mutate({data, data + size}, seed, blind);
    if (changed.size() > most) return size;
    std::ranges::copy(changed, data);
    return changed.size();
}
}
