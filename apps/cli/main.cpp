#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <set>

#include "arguments.h"
#include "heap.h"
#include "populace/thread_pool.h"
#include "progress_bar.h"
#include "text.h"

namespace populace::cli {
namespace {

void write(std::FILE* stream, std::string_view text) {
    std::fputs(printable(text).c_str(), stream);
}

/// Lines after the first are indented to sit under it.
void write_labelled(std::string_view label, std::string_view message) {
    std::string text(label);
    for (const char c : message)
        text += c == '\n' ? "\n" + std::string(label.size(), ' ') : std::string(1, c);
    write(stderr, text + "\n");
}

int report(const Invocation& invocation, const Result<Outcome>& outcome, const Warnings& warnings,
           int failure_status) {
    if (outcome && !invocation.json) write(stdout, outcome->listing);
    std::fflush(stdout);
    if (!invocation.quiet) {
        for (const std::string& warning : warnings) write_labelled("warning: ", warning);
        if (outcome) write(stderr, outcome->summary);
    }
    if (!outcome) write_labelled("error: ", outcome.error().message());
    if (invocation.json) {
        Json json = outcome ? outcome->json : Json{{"error", outcome.error().message()}};
        json["warnings"] = warnings;
        std::puts(json.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
    }
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return outcome ? 0 : failure_status;
    write_labelled("error: ", "standard output cannot be written\nsend it to a disk with room");
    return 1;
}

int execute(const Invocation& invocation, const Stop& stop) {
    if (stop.status == 0) return std::fputs(stop.text.c_str(), stdout) < 0 ? 1 : 0;
    return report(invocation, tl::unexpected<Error>({.cause = stop.text}), {}, stop.status);
}

template <class Arguments>
int execute(const Invocation& invocation, const Arguments& arguments) {
    Warnings warnings;
    Result<Outcome> outcome;
    try {
        std::optional<ProgressBar> bar;
        if (!invocation.quiet && !std::is_same_v<Arguments, EditArguments>) bar.emplace();
        const auto show = [&](const Progress& progress) {
            if (bar) bar->report(progress);
        };
        outcome = run(arguments, {*make_thread_pool(invocation.threads, show), warnings});
    } catch (const std::bad_alloc&) {
        outcome = tl::unexpected<Error>(
            {{}, "there is not enough memory", "use fewer or smaller inputs"});
    }
    std::set<std::string> said;
    std::erase_if(warnings, [&](const std::string& text) { return !said.insert(text).second; });
    return report(invocation, outcome, warnings, 1);
}

}  // namespace
}  // namespace populace::cli

int main(int argc, char** argv) try {
    using namespace populace::cli;
    tune_heap();
    // Past a limit on the size of files, a write then fails as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    const Invocation invocation = parse_arguments(argc, argv);
    return std::visit([&](const auto& command) { return execute(invocation, command); },
                      invocation.command);
} catch (const std::exception& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return 1;
}
