#pragma once

#include <imgui.h>

namespace populace::window {

namespace color {
inline constexpr ImU32 accent = IM_COL32(74, 144, 226, 255);
inline constexpr ImU32 chosen = IM_COL32(255, 196, 61, 255);
inline constexpr ImU32 mark = IM_COL32(255, 255, 255, 235);
inline constexpr ImU32 faint = IM_COL32(255, 255, 255, 110);
inline constexpr ImU32 shade = IM_COL32(0, 0, 0, 140);
inline constexpr ImU32 good = IM_COL32(126, 211, 143, 255);
inline constexpr ImU32 warning = IM_COL32(240, 192, 96, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 112, 255);
}  // namespace color

/// Sets colours, sizes and the font, for a screen of that density.
void apply_theme(float scale);

/// A length in pixels, from one in heights of the font.
[[nodiscard]] inline float em(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace populace::window
