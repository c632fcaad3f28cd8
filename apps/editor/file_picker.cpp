#include "apps/editor/file_picker.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include <imgui_stdlib.h>

#include "apps/editor/widgets.h"

namespace populace::window {
namespace {

std::string folded(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

}  // namespace

void FilePicker::ask(Request request) {
    request_ = std::move(request);
    name_ = request_.new_name;
    opening_ = focus_ = true;
    to_replace_.clear();
    set_folder(folder_.empty() ? "." : folder_);
}

void FilePicker::set_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    folder_ = (std::filesystem::absolute(folder, ignored) / "").lexically_normal();
    list();
}

void FilePicker::list() {
    entries_ = {"../"};
    std::error_code error, ignored;
    for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const std::string extension = folded(entry->path().extension().string());
        if (name.starts_with('.')) continue;
        if (entry->is_directory(ignored)) {
            entries_.push_back(name + '/');
        } else if (!extension.empty() &&
                   request_.extensions.find(extension + ' ') != std::string::npos) {
            entries_.push_back(name);
        }
    }
    complaint_ = error ? "This folder cannot be read: " + error.message() : "";
    std::ranges::sort(entries_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), folded(name));
    });
}

void FilePicker::accept() {
    const std::filesystem::path path = (folder_ / name_).lexically_normal();
    std::error_code absent;
    focus_ = true;
    if (std::filesystem::is_directory(path, absent)) {
        name_ = request_.new_name;
        return set_folder(path);
    }
    if (!request_.new_name.empty() && std::filesystem::exists(path, absent) &&
        std::exchange(to_replace_, path) != path) {
        complaint_ = "That file exists. Choose it again to replace it.";
        return;
    }
    ImGui::CloseCurrentPopup();
    if (std::filesystem::is_directory(path.parent_path(), absent))
        folder_ = path.parent_path() / "";
    std::exchange(request_.chosen, {})(path);
}

void FilePicker::draw() {
    const std::string id = request_.title + "###picker";
    if (std::exchange(opening_, false)) ImGui::OpenPopup(id.c_str());
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(36), screen.x), std::min(em(28), screen.y)});
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return;
    hint(folder_.string());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg));
    ImGui::BeginChild("entries", {0, -em(3.4F)}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    bool accepted = false;
    for (const std::string& entry : entries_) {
        if (!list_item(entry, entry == name_)) continue;
        name_ = entry;
        accepted = ImGui::IsMouseDoubleClicked(0);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (std::exchange(focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-em(10));
    accepted |= ImGui::InputTextWithHint(
        "##name", "A name, or a whole path", &name_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    accepted |= button("Choose", 2, !name_.empty(), true);
    ImGui::SameLine(0, 2);
    if (button("Cancel", 1) || !request_.chosen ||
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)))
        ImGui::CloseCurrentPopup();
    colored(color::warning, complaint_);
    if (accepted && request_.chosen) accept();
    ImGui::EndPopup();
}

}  // namespace populace::window
