#pragma once

#include <filesystem>

namespace populace::test {

/// Writes `body.glb`, `coat.glb`, `tuft.glb`, `land.r16`, `road.csv`, `rules.json`, `strokes.json`
/// and `world.json`. They owe nothing to the samples, the maths library or the order in which a
/// compiler evaluates arguments, so only a change to Populace changes what is made of them.
void write_fixed_inputs(const std::filesystem::path& folder);

}  // namespace populace::test
