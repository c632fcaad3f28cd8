#pragma once

#include <span>
#include <string>
#include <string_view>

#include "apps/editor/theme.h"
#include "populace/field_setup.h"

// The rows of a panel. Each returns whether the user changed or pressed it.
namespace populace::window {

void heading(std::string_view title);
void hint(std::string_view words);
void colored(ImU32 color, std::string_view words);

/// For the last item.
void tooltip(std::string_view words);

/// Starts a row: the next item fills the rest of it.
void label(std::string_view name);

/// A value that the slider can reach, or that is typed after a Ctrl-click.
struct Range {
    float low = 0.0F;
    float high = 1.0F;
    const char* format = "%.2f";
    bool logarithmic = false;
    float unit = 1.0F;           ///< Shown for each one of the value.
    const char* zero = nullptr;  ///< Shown in place of zero.
};

inline constexpr float degrees = 180 / glm::pi<float>();

bool slider(const char* name, float& value, const Range& range);
bool slider(const char* name, std::uint32_t& value, const Range& range);

/// An end that is out of range is shown at the range's, and stays as it is unless it is moved.
bool slider(const char* name, Interval& value, const Range& range);

bool checkbox(const char* name, bool& value);

/// These take text from users' files as it is, where ImGui would stop at `##`.
bool list_item(std::string_view words, bool selected);
bool combo(const char* id, std::uint32_t& index, std::span<const std::string> words);

/// One of `parts` that share the row, or as wide as its text.
bool button(const char* words, int parts = 0, bool enabled = true, bool lit = false);

/// Buttons side by side, of which one is lit.
template <class Enum>
bool choice(const char* name, Enum& value, std::initializer_list<const char*> words) {
    if (name[0] != '#') label(name);
    ImGui::PushID(name);
    bool changed = false;
    for (int i = 0, count = static_cast<int>(words.size()); i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, 2);
        if (!button(words.begin()[i], count - i, true, static_cast<int>(value) == i)) continue;
        value = static_cast<Enum>(i);
        changed = true;
    }
    ImGui::PopID();
    return changed;
}

/// A picture with a caption, which flows into rows of four. The texture may be null.
bool tile(ImTextureID picture, std::string_view caption, bool selected, std::size_t index);
[[nodiscard]] float tile_height();

/// Whether the key has just been pressed with just those modifiers, while no text is being typed
/// and no dialog is open.
[[nodiscard]] bool pressed(int key, ImGuiKeyModFlags modifiers = 0);
[[nodiscard]] bool typed(char character);

/// With commas between the thousands.
[[nodiscard]] std::string grouped(std::uint64_t number);

}  // namespace populace::window
