#pragma once

#include <span>
#include <string_view>

namespace populace::fuzz {

/// Reads any bytes as one kind of input, and makes first use of what was accepted.
struct Target {
    std::string_view name;

    /// Whether the input was accepted. Throws if a promise of the library was broken.
    bool (*run)(std::string_view input);
};

[[nodiscard]] std::span<const Target> targets();

bool run_gltf(std::string_view input);
bool run_fbx(std::string_view input);
bool run_collada(std::string_view input);
bool run_image(std::string_view input);

bool run_svg(std::string_view input);
bool run_table(std::string_view input);
bool run_track(std::string_view input);

bool run_document(std::string_view input);
bool run_flag(std::string_view input);

bool run_crowd(std::string_view input);
bool run_field(std::string_view input);
bool run_map(std::string_view input);

}  // namespace populace::fuzz
