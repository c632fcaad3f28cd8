#pragma once

#include <string>
#include <variant>

#include "commands.h"

namespace populace::cli {

/// Help was asked for, or the usage was wrong.
struct Stop {
    int status = 0;
    std::string text;
};

/// A command line, understood.
struct Invocation {
    std::variant<Stop, InspectArguments, BakeArguments, PoseArguments, RenderArguments,
                 ExportArguments, SplitArguments, DressArguments, SweepArguments, ScatterArguments,
                 PaintArguments, ReprojectArguments, BuildArguments, EditArguments, DemoArguments>
        command;
    unsigned threads = 0;
    bool quiet = false;
    bool json = false;
};

[[nodiscard]] Invocation parse_arguments(int argc, const char* const* argv);

}  // namespace populace::cli
