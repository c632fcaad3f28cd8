#pragma once

#include <array>

#include "apps/editor/opener.h"
#include "apps/editor/tool.h"

namespace populace::window {

/// The window's contents. Its bars are in bars.cpp, and its dialogs in dialogs.cpp.
class App {
public:
    App(Shell& shell, const std::filesystem::path& file, unsigned threads);

    /// Returns false once the user has closed it.
    bool frame();

private:
    enum ToolIndex : std::size_t { plants, buildings, roads, wardrobe, crowds, tool_count };

    void take_in_work();
    void adopt(Editor editor);
    void take_dropped(std::span<const std::filesystem::path> files);
    void shortcuts();
    void layout(const Input& input);
    void viewport(const Input& input);
    void end_drag();
    void frame_selection();
    void choose_map(std::uint32_t index);
    void ask_to_open();

    /// Runs `then`, once any unsaved changes have been saved or given up.
    void leave(std::function<void()> then);

    void top_bar();
    void menus();
    void status_bar();
    void dialogs();
    void welcome();
    void ask_to_recover();
    void ask_to_save();

    [[nodiscard]] bool has_tool(std::size_t tool) const;
    [[nodiscard]] Navigator& navigator() { return navigators_[tool_ == wardrobe ? 1 : 0]; }
    [[nodiscard]] std::optional<EditorProgress> progress() const;
    [[nodiscard]] std::string title() const;

    Shell& shell_;
    Viewport viewport_;
    FilePicker picker_;
    Messages messages_;
    Opener opener_;
    std::optional<Desk> desk_;
    std::array<std::unique_ptr<Toolbox>, tool_count> tools_;
    std::size_t tool_ = plants;
    std::array<Navigator, 2> navigators_;  ///< For the map, and for the outfit.
    std::uint32_t framed_map_ = none;
    ViewportOptions view_;
    std::optional<EditorProgress> shown_work_;
    bool middle_pans_ = false;
    bool touching_ = false;

    std::function<void()> leaving_;
    std::string recovery_error_;
    bool closed_ = false;
};

}  // namespace populace::window
