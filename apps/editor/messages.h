#pragma once

#include <vector>

#include "populace/editor.h"

namespace populace::window {

/// Notices, as cards over the viewport. An error stays until it is clicked.
class Messages {
public:
    void add(Notice notice);
    void add(const Error& error) { add(Notice{Notice::Level::error, error.message()}); }

    /// Shows the errors among them while they last.
    void set_problems(const std::vector<Notice>& problems);

    /// Upward from that corner.
    void draw(float left, float bottom, float width);

private:
    struct Card {
        Notice notice;
        double until = 0.0;
    };

    std::vector<Card> cards_;
    std::vector<Notice> problems_;
};

[[nodiscard]] unsigned color_of(const Notice& notice);

}  // namespace populace::window
