#include "apps/editor/widgets.h"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

namespace populace::window {
namespace {

bool bare_slider(const char* id, float& value, const Range& range) {
    float shown = value * range.unit;
    ImGui::PushID(id);
    const bool changed = ImGui::SliderFloat(
        "", &shown, range.low, range.high,
        shown == 0.0F && range.zero != nullptr && !ImGui::TempInputIsActive(ImGui::GetID(""))
            ? range.zero
            : range.format,
        range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    ImGui::PopID();
    if (changed) value = shown / range.unit;
    return changed;
}

bool keys_are_free() {
    return !ImGui::GetIO().WantTextInput && ImGui::GetTopMostPopupModal() == nullptr;
}

void clipped_text(ImVec2 from, ImVec2 to, std::string_view words, ImU32 color) {
    const ImVec4 clip(from.x, from.y, to.x, to.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, from, color, words.data(),
                                        words.data() + words.size(), 0, &clip);
}

}  // namespace

void heading(std::string_view title) {
    if (ImGui::GetCursorPosY() > em(2)) ImGui::Dummy({0, em(0.3F)});
    colored(IM_COL32(140, 184, 240, 255), title);
    ImGui::Separator();
}

void hint(std::string_view words) {
    colored(ImGui::GetColorU32(ImGuiCol_TextDisabled), words);
}

void colored(ImU32 color, std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%.*s", static_cast<int>(words.size()), words.data());
    ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive())
        ImGui::SetTooltip("%.*s", static_cast<int>(words.size()), words.data());
}

void label(std::string_view name) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    clipped_text({at.x, at.y + ImGui::GetStyle().FramePadding.y},
                 {at.x + em(6.2F), at.y + ImGui::GetFrameHeight()}, name,
                 ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SetCursorScreenPos({at.x + em(6.4F), at.y});
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool slider(const char* name, float& value, const Range& range) {
    label(name);
    return bare_slider(name, value, range);
}

bool slider(const char* name, std::uint32_t& value, const Range& range) {
    auto shown = static_cast<float>(value);
    if (!slider(name, shown, range)) return false;
    value = static_cast<std::uint32_t>(std::lround(std::clamp(shown, 0.0F, 4e9F)));
    return true;
}

bool slider(const char* name, Interval& value, const Range& range) {
    label(name);
    ImGui::PushID(name);
    const float half = (ImGui::GetContentRegionAvail().x - 2) / 2;
    bool changed = false;
    for (float* end : {&value.min, &value.max}) {
        if (end == &value.max) ImGui::SameLine(0, 2);
        ImGui::SetNextItemWidth(half);
        float shown = std::isfinite(*end) ? *end : std::clamp(*end, range.low, range.high);
        if (!bare_slider(end == &value.min ? "min" : "max", shown, range)) continue;
        *end = shown;
        value = {std::min(value.min, shown), std::max(value.max, shown)};
        changed = true;
    }
    ImGui::PopID();
    return changed;
}

bool checkbox(const char* name, bool& value) {
    label(name);
    ImGui::PushID(name);
    const bool changed = ImGui::Checkbox("", &value);
    ImGui::PopID();
    return changed;
}

bool list_item(std::string_view words, bool selected) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    const bool clicked =
        ImGui::Selectable("", selected, ImGuiSelectableFlags_AllowDoubleClick, {0, em(1.1F)});
    ImGui::PopID();
    clipped_text({at.x + em(0.3F), at.y}, ImGui::GetItemRectMax(), words,
                 ImGui::GetColorU32(ImGuiCol_Text));
    return clicked;
}

bool combo(const char* id, std::uint32_t& index, std::span<const std::string> words) {
    bool changed = false;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end(at.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                     at.y + ImGui::GetFrameHeight());
    ImGui::PushID(id);
    if (ImGui::BeginCombo("", "", ImGuiComboFlags_HeightLarge)) {
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            if (list_item(words[i], i == index)) index = i, changed = true;
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    if (index < words.size())
        clipped_text({at.x + padding.x, at.y + padding.y}, end, words[index],
                     ImGui::GetColorU32(ImGuiCol_Text));
    return changed;
}

bool button(const char* words, int parts, bool enabled, bool lit) {
    const float width =
        parts > 0 ? std::floor((ImGui::GetContentRegionAvail().x - 2.0F * (parts - 1)) / parts) : 0;
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(lit ? ImGuiCol_Header : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          lit ? color::accent : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {parts > 0 ? 0 : em(0.7F), ImGui::GetStyle().FramePadding.y});
    const bool clicked = ImGui::Button(words, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    ImGui::EndDisabled();
    return clicked;
}

float tile_height() {
    return em(5.2F) + ImGui::GetStyle().ItemSpacing.y;
}

bool tile(ImTextureID picture, std::string_view caption, bool selected, std::size_t index) {
    if (index % 4 != 0) ImGui::SameLine(0, em(0.3F));
    const float side = em(4.2F), rounding = em(0.25F);
    const ImVec2 at = ImGui::GetCursorScreenPos(), end(at.x + side, at.y + side);
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("tile", {side, em(5.2F)});
    ImGui::PopID();
    tooltip(caption);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, end, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    if (picture != nullptr)
        list.AddImageRounded(picture, at, end, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
    if (selected || ImGui::IsItemHovered())
        list.AddRect({at.x + 1, at.y + 1}, {end.x - 1, end.y - 1},
                     selected ? color::chosen : color::mark, rounding, 0, em(0.16F));
    const ImVec4 clip(at.x, end.y, end.x, end.y + em(1));
    list.AddText(nullptr, em(0.875F), {at.x + 1, end.y + 1},
                 selected ? color::chosen : ImGui::GetColorU32(ImGuiCol_Text), caption.data(),
                 caption.data() + caption.size(), 0, &clip);
    return clicked;
}

bool pressed(int key, ImGuiKeyModFlags modifiers) {
    return keys_are_free() && ImGui::GetIO().KeyMods == modifiers &&
           ImGui::IsKeyPressed(key, false);
}

bool typed(char character) {
    return keys_are_free() && ImGui::GetIO().InputQueueCharacters.contains(character);
}

std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

}  // namespace populace::window
