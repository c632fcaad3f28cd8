#include <algorithm>

#include <fmt/format.h>

#include "apps/editor/app.h"

namespace populace::window {
namespace {

/// A button that opens a menu under it. Call `ImGui::EndPopup` if it is open.
bool begin_menu(const char* name) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button(name)) ImGui::OpenPopup(name);
    ImGui::PopStyleColor();
    const ImVec2 under(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F));
    ImGui::SameLine(0, 0);
    if (ImGui::IsPopupOpen(name)) ImGui::SetNextWindowPos(under);
    return ImGui::BeginPopup(name);
}

void list_controls() {
    for (const auto& [action, keys] :
         {std::pair("Orbit", "Middle button, or Alt + left"),
          {"Pan", "Shift + middle, Alt + middle, or Ctrl + Alt + left"},
          {"Zoom", "Wheel, Ctrl + middle, or Alt + right"},
          {"Fly", "Right button with W A S D Q E; Shift is faster"},
          {"Frame", "F for the selection, Home for all"},
          {"Tools", "1 to 5"},
          {"Pause", "Space"},
          {"Give up a drag", "Esc"},
          {"Type a number", "Ctrl-click its slider"}}) {
        ImGui::TextDisabled("%s", action);
        ImGui::SameLine(em(8));
        ImGui::TextUnformatted(keys);
    }
}

std::string counts_of(const ViewportFrame& frame) {
    const FrameReport& report = frame.report;
    const std::string plants =
        frame.outfit
            ? ""
            : fmt::format("{} of {} plants    ", grouped(report.plants), grouped(frame.plants));
    return fmt::format("{} draws    {} triangles    {}{:.1f} ms{}", grouped(report.draw_calls),
                       grouped(report.triangles), plants, report.milliseconds,
                       frame.rough ? ", rough" : "");
}

}  // namespace

void App::menus() {
    Editor* editor = desk_ ? &desk_->editor : nullptr;
    if (begin_menu("File")) {
        if (ImGui::MenuItem("Open...", "Ctrl+O")) ask_to_open();
        if (ImGui::MenuItem("Open the sample project")) opener_.open_sample("demo");
        if (ImGui::MenuItem("Save", "Ctrl+S", false, editor != nullptr)) tools_[tool_]->save();
        if (ImGui::MenuItem("Quit", "Ctrl+Q")) leave([this] { closed_ = true; });
        ImGui::EndPopup();
    }
    if (editor != nullptr && begin_menu("Edit")) {
        const std::string undo = editor->next_undo(), redo = editor->next_redo();
        if (ImGui::MenuItem(("Undo " + undo).c_str(), "Ctrl+Z", false, !undo.empty()))
            editor->undo();
        if (ImGui::MenuItem(("Redo " + redo).c_str(), "Ctrl+Y", false, !redo.empty()))
            editor->redo();
        ImGui::EndPopup();
    }
    if (editor != nullptr && begin_menu("View")) {
        ImGui::MenuItem("Middle button pans, as in Unity", nullptr, &middle_pans_);
        ImGui::Separator();
        for (const Viewpoint& camera : editor->cameras()) {
            if (list_item("Camera: " + camera.name, false)) navigators_[0].go_to(camera);
        }
        ImGui::EndPopup();
    }
    if (begin_menu("Help")) {
        list_controls();
        ImGui::EndPopup();
    }
}

void App::top_bar() {
    menus();
    if (!desk_) return;
    Editor& editor = desk_->editor;
    const std::array names{"Plants", "Buildings", "Roads", "Wardrobe", "Crowds"};
    for (std::size_t tool = 0; tool < tool_count; ++tool) {
        tool == 0 ? ImGui::SameLine(em(21)) : ImGui::SameLine(0, 2);
        if (button(names[tool], 0, has_tool(tool), tool == tool_)) tool_ = tool;
        tooltip(std::to_string(tool + 1));
    }
    const std::vector<std::string> maps = editor.maps();
    const float used = ImGui::GetItemRectMax().x + em(1);
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() - em(maps.size() > 1 ? 28.7F : 20.3F), used));
    if (std::uint32_t map = editor.map(); maps.size() > 1) {
        ImGui::SetNextItemWidth(em(8));
        if (combo("map", map, maps)) choose_map(map);
        ImGui::SameLine();
    }
    auto quality = static_cast<std::uint32_t>(view_.foliage);
    ImGui::SetNextItemWidth(em(9));
    combo("quality", quality,
          std::vector<std::string>{"No plants", "Low quality", "Medium quality", "High quality"});
    view_.foliage = static_cast<FoliageQuality>(quality);
    ImGui::SameLine();
    if (button(view_.playing ? "Pause###play" : "Play###play", 2)) view_.playing = !view_.playing;
    tooltip("Space");
    ImGui::SameLine(0, 2);
    if (button(editor.modified() ? "Save *###save" : "Saved###save", 1, editor.modified(),
               editor.modified()))
        tools_[tool_]->save();
}

void App::status_bar() {
    ImGui::AlignTextToFramePadding();
    // It holds still during a drag, which starts one short task after another.
    if (!ImGui::IsMouseDown(0)) shown_work_ = progress();
    if (shown_work_) {
        if (button("Cancel"))
            opener_.progress() || !desk_ ? opener_.cancel() : desk_->editor.cancel();
        ImGui::SameLine();
        ImGui::ProgressBar(shown_work_->share, {em(8), 0}, "");
        ImGui::SameLine();
        ImGui::TextUnformatted(shown_work_->task.c_str());
    } else if (desk_ && desk_->editor.cancelled()) {
        if (button("Resume")) desk_->editor.resume();
        ImGui::SameLine();
        ImGui::TextUnformatted("Stopped, so the picture may be out of date.");
    } else {
        ImGui::TextDisabled("%s", desk_ ? tools_[tool_]->help() : "");
    }
    if (!desk_) return;
    const std::string counts = desk_->frame ? counts_of(*desk_->frame) : "";
    const std::vector<EditorNotice> problems = desk_->editor.problems();
    const float width = ImGui::CalcTextSize(counts.c_str()).x + em(problems.empty() ? 0.75F : 8.0F);
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() - width, ImGui::GetItemRectMax().x + em(1)));
    ImGui::TextUnformatted(counts.c_str());
    if (desk_->frame) tooltip(desk_->frame->device);
    if (problems.empty()) return;
    ImGui::SameLine(0, em(0.75F));
    ImGui::PushStyleColor(ImGuiCol_Text, color::warning);
    if (button(
            fmt::format("{} problem{}###problems", problems.size(), problems.size() > 1 ? "s" : "")
                .c_str(),
            1))
        ImGui::OpenPopup("problems");
    ImGui::PopStyleColor();
    if (!ImGui::IsPopupOpen("problems")) return;
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y - em(0.5F)},
                            ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSizeConstraints({em(36), 0}, {em(36), em(24)});
    if (!ImGui::BeginPopup("problems")) return;
    if (ImGui::IsKeyPressed(GLFW_KEY_ESCAPE)) ImGui::CloseCurrentPopup();
    for (const EditorNotice& problem : problems) colored(color_of(problem), problem.text);
    ImGui::EndPopup();
}

}  // namespace populace::window
