#pragma once

#include <string>

#include "io/child/channel.h"
#include "io/foreign/scene.h"

// Both ends are one program, so numbers travel as they lie in memory.
namespace populace::io {

void send_text(Channel& channel, const std::string& text);
[[nodiscard]] std::string receive_text(Channel& channel);

void send_scene(Channel& channel, const Scene& scene);

/// The sender's memory may have been damaged, so this checks every size and index. The caller must
/// check the channel first.
[[nodiscard]] Result<Scene> receive_scene(Channel& channel);

}  // namespace populace::io
