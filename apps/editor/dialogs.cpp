#include <fmt/format.h>

#include "apps/editor/app.h"

namespace populace::window {
namespace {

/// Shows it while it is `wanted`. Call `ImGui::EndPopup` if it is open.
bool begin_dialog(const char* title, bool wanted) {
    if (wanted && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(28), 0});
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return false;
    if (wanted) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

void question(const std::string& words) {
    colored(ImGui::GetColorU32(ImGuiCol_Text), words);
    ImGui::Dummy({0, em(0.5F)});
}

bool answer(const char* words, int parts, int key) {
    if (key != GLFW_KEY_ENTER) ImGui::SameLine(0, 2);
    return button(words, parts, true, key == GLFW_KEY_ENTER) ||
           (!ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false));
}

}  // namespace

void App::welcome() {
    if (opener_.progress()) return;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::SetCursorPos({room.x / 2 - em(13), room.y / 2 - em(7)});
    ImGui::BeginChild("welcome", {em(26), em(14)});
    heading("Populace");
    question("Paint plants, drag roads and dress characters.");
    if (button("Open the sample project", 1, true, true) || pressed(GLFW_KEY_ENTER))
        opener_.open_sample("demo");
    std::error_code ignored;
    hint(fmt::format("A valley with a village, in {}",
                     std::filesystem::absolute("demo", ignored).string()));
    ImGui::Dummy({0, em(0.5F)});
    if (button("Open a file...", 1)) ask_to_open();
    hint(
        "A world, a field of plants, a ground, a character or a wardrobe. You can also drop one "
        "here.");
    ImGui::EndChild();
}

void App::ask_to_recover() {
    if (!begin_dialog("Recover unsaved work", desk_ && desk_->editor.can_recover() && !leaving_))
        return;
    Editor& editor = desk_->editor;
    question(fmt::format("Another run of the editor has left unsaved changes to {}.",
                         editor.file().filename().string()));
    if (answer("Recover", 2, GLFW_KEY_ENTER)) {
        const Result<void> recovered = editor.recover();
        recovery_error_ = recovered ? "" : recovered.error().message();
    }
    if (answer("Discard them (D)", 1, 'D')) editor.discard_autosave(), recovery_error_.clear();
    if (!recovery_error_.empty()) colored(color::error, recovery_error_);
    ImGui::EndPopup();
}

void App::ask_to_save() {
    const bool wanted = leaving_ && desk_->editor.modified() && !desk_->editor.saving();
    if (!begin_dialog("Unsaved changes", wanted)) return;
    Editor& editor = desk_->editor;
    const bool dressing = editor.kind() == Editor::Kind::character;
    question(dressing ? "The outfit has not been exported."
                      : fmt::format("Save the changes to {}?", editor.file().filename().string()));
    if (answer(dressing ? "Export..." : "Save", 3, GLFW_KEY_ENTER)) {
        tools_[tool_]->save();
        if (dressing) leaving_ = {};
    }
    const bool discards = answer("Discard them (D)", 2, 'D');
    if (answer("Cancel", 1, GLFW_KEY_ESCAPE)) leaving_ = {};
    ImGui::EndPopup();
    if (!discards || !leaving_) return;
    editor.discard_autosave();
    std::exchange(leaving_, {})();
}

void App::dialogs() {
    picker_.draw();
    ask_to_recover();
    ask_to_save();
}

}  // namespace populace::window
