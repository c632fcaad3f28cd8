#include "apps/editor/app.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "apps/editor/run.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/world_files.h"

namespace populace::window {
namespace {

bool begin_pane(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({corner.x, corner.y});
    ImGui::SetNextWindowSize({size.x, size.y});
    return ImGui::Begin(name, nullptr,
                        flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                            ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

}  // namespace

App::App(Shell& shell, const std::filesystem::path& file, unsigned threads)
    : shell_(shell), viewport_(Shell::wake, threads), opener_(threads) {
    if (!file.empty()) opener_.open(file);
}

bool App::has_tool(std::size_t tool) const {
    if (!desk_) return false;
    const Editor::Kind kind = desk_->editor.kind();
    return kind == Editor::Kind::world || tool == (kind == Editor::Kind::field ? plants : wardrobe);
}

void App::adopt(Editor editor) {
    picker_.withdraw();
    picker_.set_folder(editor.file().parent_path());
    tools_ = {};
    desk_.emplace(Desk{std::move(editor), shell_, viewport_, picker_, messages_});
    tools_ = {make_plants_tool(*desk_), make_buildings_tool(*desk_), make_roads_tool(*desk_),
              make_wardrobe_tool(*desk_), make_crowds_tool(*desk_)};
    tool_ = has_tool(plants) ? plants : wardrobe;
    navigators_[1].go_to({{}, {1.6, 1.5, 3.9}, {0, 0.9, 0}, 0.55F});
    framed_map_ = none;
}

void App::take_in_work() {
    if (std::optional<Result<Editor>> opened = opener_.poll()) {
        if (!*opened) {
            messages_.add(opened->error());
        } else if (desk_ && (*opened)->file() == desk_->editor.file()) {
            messages_.add(EditorNotice{EditorNotice::Level::done, "That file is already open"});
        } else {
            leave([this, held = std::make_shared<Editor>(std::move(**opened))] {
                adopt(std::move(*held));
            });
        }
    }
    for (EditorNotice& notice : std::exchange(opener_.notices, {}))
        messages_.add(std::move(notice));
    if (!desk_) return;
    Editor& editor = desk_->editor;
    for (EditorNotice& notice : editor.update()) messages_.add(std::move(notice));
    messages_.set_problems(editor.problems());
    if (framed_map_ != editor.map() && editor.ready()) {
        navigators_[0].go_to(editor.cameras().front());
        framed_map_ = editor.map();
    }
    if (leaving_ && !editor.modified() && !editor.saving()) std::exchange(leaving_, {})();
}

void App::leave(std::function<void()> then) {
    end_drag();
    if (!desk_) return then();
    leaving_ = std::move(then);
}

void App::take_dropped(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) {
        const bool opens = !desk_ || tools_[tool_]->wanted().title == nullptr ||
                           is_world_file(file) || is_field_file(file);
        opens ? opener_.open(file) : tools_[tool_]->add(file);
    }
}

void App::ask_to_open() {
    picker_.ask({"Open",
                 std::string(FilePicker::models) + ".json .foliage .png .r16 .r32 .raw .exr .hgt ",
                 [this](const std::filesystem::path& file) { opener_.open(file); }});
}

void App::choose_map(std::uint32_t index) {
    desk_->run([&] { return desk_->editor.set_map(index); });
}

void App::frame_selection() {
    if (const auto sphere = tools_[tool_]->focus()) {
        navigator().frame(sphere->centre, 1.1 * sphere->radius);
    } else if (const std::optional<GroundPoint> under = desk_->ground_at(pointer())) {
        navigator().frame(under->position, 12);
    }
}

void App::shortcuts() {
    constexpr ImGuiKeyModFlags control = ImGuiKeyModFlags_Ctrl;
    if (ImGui::IsAnyItemActive()) {
        if (!desk_ || !desk_->in_step || !ImGui::IsKeyPressed(GLFW_KEY_ESCAPE)) return;
        desk_->editor.cancel_step();
        return ImGui::ClearActiveID();
    }
    if (pressed('O', control)) ask_to_open();
    if (pressed('Q', control)) leave([this] { closed_ = true; });
    if (!desk_) return;
    Editor& editor = desk_->editor;
    if (pressed('S', control)) tools_[tool_]->save();
    if (pressed('Z', control)) editor.undo();
    if (pressed('Y', control) || pressed('Z', control | ImGuiKeyModFlags_Shift)) editor.redo();
    if (pressed('I', control)) tools_[tool_]->ask_for_file();
    if (pressed(GLFW_KEY_SPACE)) view_.playing = !view_.playing;
    if (pressed('F') || pressed(GLFW_KEY_KP_DECIMAL)) frame_selection();
    if (pressed(GLFW_KEY_HOME) && tool_ != wardrobe) navigator().go_to(editor.cameras().back());
    for (std::size_t tool = 0; tool < tool_count; ++tool) {
        if (pressed(static_cast<int>('1' + tool)) && has_tool(tool)) tool_ = tool;
    }
}

void App::viewport(const Input& input) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    if (size.x < 1 || size.y < 1) return;
    Desk& desk = *desk_;
    view_.outfit = tool_ == wardrobe;
    const auto latest = viewport_.frame();
    desk.frame = latest.value_or(nullptr);
    const bool shown = desk.frame && desk.frame->outfit == view_.outfit;
    desk.lens = {
        shown ? desk.frame->camera : navigator().camera, {corner.x, corner.y}, {size.x, size.y}};
    if (shown) {
        ImGui::GetWindowDrawList()->AddImage(shell_.texture({desk.frame, &desk.frame->picture}),
                                             corner, {corner.x + size.x, corner.y + size.y});
    }
    ImGui::InvisibleButton("scene", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    const bool alt = ImGui::GetIO().KeyAlt;
    const bool begins = ImGui::IsItemActivated() && ImGui::IsMouseClicked(0) && !alt;
    touching_ = begins || (touching_ && ImGui::IsItemActive());
    const bool steering = ImGui::IsItemActive() && !touching_;
    const Touch touch{ImGui::IsItemHovered() && !steering && !alt, begins, touching_, input.trail};
    if (!touching_)
        navigator().steer(desk.lens, view_.outfit ? nullptr : &desk.editor, middle_pans_);
    tools_[tool_]->work(touch);
    if (!latest) {
        ImGui::SetCursorPos({em(1), em(1)});
        colored(color::error, latest.error().message());
    }
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    view_.width = static_cast<std::uint32_t>(size.x * density.x);
    view_.height = static_cast<std::uint32_t>(size.y * density.y);
    view_.camera = navigator().camera;
    view_.dragging = ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown();
}

void App::layout(const Input& input) {
    const glm::vec2 screen(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const float top = em(2.5F), bottom = em(2), side = desk_ ? em(21) : 0;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.75F), em(0.5F)});
    begin_pane("top", {0, 0}, {screen.x, top}, ImGuiWindowFlags_NoScrollbar);
    top_bar();
    ImGui::End();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.75F), em(0.25F)});
    begin_pane("status", {0, screen.y - bottom}, {screen.x, bottom}, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    status_bar();
    ImGui::End();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (desk_) {
        begin_pane(fmt::format("tool {}", tool_).c_str(), {0, top}, {side, screen.y - top - bottom},
                   ImGuiWindowFlags_AlwaysVerticalScrollbar);
        tools_[tool_]->panel();
        ImGui::End();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_pane("viewport", {side, top}, {screen.x - side, screen.y - top - bottom},
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    desk_ ? viewport(input) : welcome();
    ImGui::End();
    messages_.draw(side + em(0.75F), screen.y - bottom - em(0.75F),
                   std::min(em(44), screen.x - side - em(3)));
}

void App::end_drag() {
    if (desk_ && std::exchange(desk_->in_step, false)) desk_->editor.end_step();
}

std::optional<EditorProgress> App::progress() const {
    const std::optional<EditorProgress> opening = opener_.progress();
    return opening || !desk_ ? opening : desk_->editor.progress();
}

std::string App::title() const {
    const char* working = progress() || (desk_ && !desk_->frame) ? " (working)" : "";
    if (!desk_) return fmt::format("Populace{}", working);
    return fmt::format("{}{} - Populace{}", desk_->editor.file().filename().string(),
                       desk_->editor.modified() ? "*" : "", working);
}

bool App::frame() {
    const Input input = shell_.begin_frame(ImGui::IsAnyItemActive() ? 0.015 : 0.1);
    take_in_work();
    if (input.closing) leave([this] { closed_ = true; });
    take_dropped(input.dropped);
    shortcuts();
    layout(input);
    dialogs();
    if (!ImGui::IsAnyItemActive()) end_drag();
    if (desk_) viewport_.show(desk_->editor, view_);
    shell_.set_title(title());
    shell_.end_frame();
    return !closed_;
}

Result<void> run(const std::filesystem::path& file, unsigned threads) {
    return Shell::create().map([&](const std::unique_ptr<Shell>& shell) {
        for (App app(*shell, file, threads); app.frame();) {
        }
    });
}

}  // namespace populace::window
