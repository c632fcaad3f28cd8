#include "apps/editor/theme.h"

#include <array>
#include <cmath>
#include <filesystem>

namespace populace::window {
namespace {

void load_font(float size) {
    // Latin, Greek and Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x203A, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    for (const char* file :
         {"/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
          "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
          "/usr/share/fonts/noto/NotoSans-Regular.ttf",
          "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"}) {
        std::error_code absent;
        if (std::filesystem::exists(file, absent) &&
            fonts.AddFontFromFileTTF(file, size, nullptr, ranges.data()) != nullptr)
            return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = size;
    fonts.AddFontDefault(&built_in);
}

}  // namespace

void apply_theme(float scale) {
    load_font(std::round(16 * scale));
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> items) {
        for (const ImGuiCol item : items)
            style.Colors[item] = ImGui::ColorConvertU32ToFloat4(value);
    };
    paint(IM_COL32(230, 233, 238, 255), {ImGuiCol_Text});
    paint(IM_COL32(150, 157, 168, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(34, 37, 43, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(25, 27, 32, 255),
          {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(41, 45, 53, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(22, 24, 28, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(56, 61, 71, 255), {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator,
                                      ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(73, 80, 94, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(50, 92, 146, 255), {ImGuiCol_Header, ImGuiCol_SliderGrab});
    paint(color::accent, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_CheckMark,
                          ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(color::shade, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace populace::window
