#pragma once

#include <vector>

#include "populace/internal/editor.h"

namespace populace::window {

/// Notices, as cards over the viewport. An error stays until it is clicked.
class Messages {
public:
    void add(EditorNotice notice);
    void add(const Error& error) { add(EditorNotice{EditorNotice::Level::error, error.message()}); }

    /// Shows the errors among them while they last.
    void set_problems(const std::vector<EditorNotice>& problems);

    /// Upward from that corner.
    void draw(float left, float bottom, float width);

private:
    struct Card {
        EditorNotice notice;
        double until = 0.0;
    };

    std::vector<Card> cards_;
    std::vector<EditorNotice> problems_;
};

[[nodiscard]] unsigned color_of(const EditorNotice& notice);

}  // namespace populace::window
