#include "io/foreign/scene.h"

#include <algorithm>

#include "io/child/child.h"
#include "io/foreign/assimp_scene.h"
#include "io/foreign/damaged.h"
#include "io/foreign/libraries.h"
#include "io/foreign/scene_transfer.h"

namespace populace::io {
namespace {

/// assimp quotes the file in its messages, whatever bytes that holds.
std::string printable(std::string text) {
    text.resize(std::min<std::size_t>(text.size(), 200));
    std::ranges::replace_if(
        text, [](char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

// The child says "open" and a name any number of times, perhaps "slow", and then "error" or
// "scene".

void speak(Channel& channel, std::string_view file, Format format) {
    const auto open = [&](const std::string& name) {
        send_text(channel, "open");
        send_text(channel, name);
        return receive_text(channel);
    };
    const Result<Scene> scene = read_with_assimp(file, format, open, [&] {
        send_text(channel, "slow");
        channel.flush();
    });
    send_text(channel, scene ? "scene" : "error");
    scene ? send_scene(channel, *scene) : send_text(channel, scene.error().cause);
}

Result<Scene> hear(Channel& channel, Libraries& libraries, Allowance& allowance) {
    std::string word;
    while ((word = receive_text(channel)) == "open") {
        send_text(channel, libraries.open(receive_text(channel)));
    }
    if (word == "slow") {
        allowance.seconds += 30.0;
        word = receive_text(channel);
    }
    if (word == "scene") return receive_scene(channel);
    return damaged(printable(receive_text(channel)));
}

/// Ordinary files take a small part of either.
Allowance allowance_for(std::size_t bulk) {
    return {2.0 + 2e-6 * static_cast<double>(bulk), (std::size_t{512} << 20U) + 200 * bulk};
}

Result<void> explain(Ending ending, const Allowance& allowance) {
    constexpr const char* remedy = "it may be damaged: export it again, as glTF if you can";
    switch (ending) {
        case Ending::finished:
            return {};
        case Ending::out_of_time:
            return fail(fmt::format("assimp, which reads this format, had not finished it after "
                                    "{:.0f} seconds, the limit for its size",
                                    allowance.seconds),
                        remedy);
        case Ending::out_of_memory:
            return fail(fmt::format("assimp, which reads this format, needs more memory for it "
                                    "than is free, or than {} MB, the limit for its size",
                                    allowance.bytes / 1'000'000),
                        remedy);
        case Ending::stalled:
            return fail("assimp, which reads this format, stopped responding", remedy);
        case Ending::not_started:
            return fail("no process can be started to read it",
                        "close other programs, or export it as glTF, which needs none");
        case Ending::crashed:
            break;
    }
    return fail("assimp, which reads this format, crashed on it", remedy);
}

void warn_of_omissions(std::span<const std::string> kinds, Warnings& warnings) {
    std::string list;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        list += i == 0 ? "" : i + 1 == kinds.size() ? " and " : ", ";
        list += kinds[i];
    }
    if (!list.empty()) warnings.push_back(fmt::format("its {} are left out", list));
}

}  // namespace

Result<Import> import_scene(std::string_view file, std::size_t bulk, Format format,
                            const std::filesystem::path& path, Warnings& warnings) {
    Libraries libraries(path);
    Result<Scene> scene;
    Allowance allowance = allowance_for(bulk);
    const Ending ending = run_in_child(
        allowance, [&](Channel& channel) { speak(channel, file, format); },
        [&](Channel& channel) {
            allowance = allowance_for(bulk);
            scene = hear(channel, libraries, allowance);
        });
    POPULACE_TRY(explain(ending, allowance));
    POPULACE_TRY(scene);
    libraries.report(*scene, warnings);
    if (format == Format::collada && file.find("BEZIER") != std::string_view::npos) {
        warnings.emplace_back(
            "its Bezier keys are joined by straight lines; export it with sampled animation");
    }
    warn_of_omissions(scene->left_out, warnings);
    const bool blender = scene->generator.starts_with("Blender") || file.starts_with("# Blender");
    return Import{std::move(*scene), format, path, blender};
}

}  // namespace populace::io
