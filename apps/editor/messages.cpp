#include "apps/editor/messages.h"

#include <algorithm>

#include "apps/editor/widgets.h"

namespace populace::window {

unsigned color_of(const EditorNotice& notice) {
    return notice.level == EditorNotice::Level::error     ? color::error
           : notice.level == EditorNotice::Level::warning ? color::warning
                                                          : color::good;
}

void Messages::add(EditorNotice notice) {
    constexpr std::size_t most = 4;
    const double seconds = notice.level == EditorNotice::Level::error     ? 1e9
                           : notice.level == EditorNotice::Level::warning ? 20
                                                                          : 3;
    std::erase_if(cards_, [&](const Card& card) { return card.notice == notice; });
    if (cards_.size() == most) cards_.erase(cards_.begin());
    cards_.push_back({std::move(notice), ImGui::GetTime() + seconds});
}

void Messages::set_problems(const std::vector<EditorNotice>& problems) {
    for (const EditorNotice& old : problems_) {
        if (std::ranges::count(problems, old) == 0)
            std::erase_if(cards_, [&](const Card& card) { return card.notice == old; });
    }
    for (const EditorNotice& notice : problems) {
        if (notice.level == EditorNotice::Level::error &&
            std::ranges::count(problems_, notice) == 0)
            add(notice);
    }
    problems_ = problems;
}

void Messages::draw(float left, float bottom, float width) {
    std::erase_if(cards_, [](const Card& card) { return card.until < ImGui::GetTime(); });
    if (cards_.empty()) return;
    ImGui::SetNextWindowPos({left, bottom}, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.3F));
    ImGui::Begin("messages", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(width);
    for (Card& card : cards_) {
        if (&card != cards_.data()) ImGui::Separator();
        colored(color_of(card.notice), card.notice.text);
        tooltip("Click to dismiss");
        if (ImGui::IsItemClicked()) card.until = 0.0;
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace populace::window
