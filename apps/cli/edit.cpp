#include "apps/editor/run.h"
#include "commands.h"

namespace populace::cli {

Result<Outcome> run(const EditArguments& arguments, const Context& context) {
    return window::run(arguments.file, context.executor.workers()).map([] {
        return Outcome{Json::object()};
    });
}

}  // namespace populace::cli
