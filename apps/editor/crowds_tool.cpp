#include <algorithm>

#include <fmt/format.h>

#include "apps/editor/tool.h"

namespace populace::window {
namespace {

bool weight_rows(const char* title, std::vector<NameWeight>& weights, const char* by_default) {
    if (weights.size() < 2 ||
        !ImGui::TreeNodeEx(title, weights.size() < 7 ? ImGuiTreeNodeFlags_DefaultOpen : 0))
        return false;
    std::uint32_t sum = 0;
    for (const NameWeight& one : weights) sum += one.weight;
    bool changed = false;
    ImGui::Unindent();
    for (NameWeight& one : weights) {
        const std::string share =
            sum == 0 ? by_default : fmt::format("{:.0f}%%", 100.0 * one.weight / sum);
        auto weight = static_cast<int>(one.weight);
        label(one.name);
        ImGui::PushID(static_cast<int>(&one - weights.data()));
        changed |= ImGui::SliderInt("", &weight, 0, 10, share.c_str(), ImGuiSliderFlags_NoInput);
        ImGui::PopID();
        one.weight = weight;
    }
    ImGui::Indent();
    ImGui::TreePop();
    return changed;
}

class CrowdsTool final : public Toolbox {
public:
    using Toolbox::Toolbox;

    void panel() override {
        cast_rows();
        bake_rows();
        heading("Crowds");
        const std::vector<EditedCrowd> all = editor_.crowds();
        if (chosen_ >= all.size()) chosen_ = all.empty() ? none : 0;
        for (std::uint32_t c = 0; c < all.size(); ++c) {
            if (list_item(fmt::format("{}  ({})", all[c].name, grouped(all[c].count)),
                          c == chosen_))
                chosen_ = c;
        }
        const bool adds = button("New crowd", 2, !wish_.characters.empty()) || pressed('N');
        ImGui::SameLine(0, 2);
        if (button("Delete crowd", 1, chosen_ != none)) {
            desk_.run([&] { return editor_.remove_crowd(chosen_); });
        } else if (adds) {
            if (desk_.run([&] {
                    return editor_.set_crowd(all.size(), {.count = 100, .area = area_in_view()});
                }))
                chosen_ = all.size();
        } else if (chosen_ != none) {
            crowd_rows(all[chosen_]);
        }
    }

    void work(const Touch& touch) override {
        const std::vector<EditedCrowd> all = editor_.crowds();
        if (touch.begins) grab(all);
        if (!touch.holds) holding_ = false;
        if (chosen_ < all.size() && corner_ < all[chosen_].area.size()) {
            EditedCrowd crowd = all[chosen_];
            const auto under = holding_ && ImGui::IsMouseDragging(0, 2) ? desk_.ground_at(pointer())
                                                                        : std::nullopt;
            if (under) crowd.area[corner_] = {under->position.x, under->position.z};
            if (pressed(GLFW_KEY_DELETE) && !holding_ && crowd.area.size() > 3)
                crowd.area.erase(crowd.area.begin() + std::exchange(corner_, none));
            if (crowd.area != all[chosen_].area) set(crowd);
        }
        for (std::uint32_t c = 0; c < all.size(); ++c) draw(all[c], c == chosen_);
    }

    void add(const std::filesystem::path& file) override { desk_.add_to_cast(file); }

    [[nodiscard]] Wanted wanted() const override {
        return {"Add a character or a wardrobe", std::string(FilePicker::models) + ".json "};
    }

    [[nodiscard]] const char* help() const override {
        const std::vector<EditedCrowd> all = editor_.crowds();
        if (chosen_ >= all.size() || all[chosen_].road != none)
            return "N adds a crowd.  Click an outline to choose another.";
        return "Drag a corner of the area.  Ctrl-click adds one.  Delete removes it.";
    }

    [[nodiscard]] std::optional<Sphere> focus() const override {
        const std::vector<EditedCrowd> all = editor_.crowds();
        return chosen_ < all.size() ? sphere_around(outline(all[chosen_])) : std::nullopt;
    }

private:
    void cast_rows() {
        const EditedCast cast = editor_.cast();
        if (std::tie(cast.characters, cast.clips, cast.tolerance) !=
            std::tie(seen_.characters, seen_.clips, seen_.tolerance))
            wish_ = seen_ = cast;
        heading("Cast");
        for (std::size_t c = 0; c < cast.characters.size(); ++c) {
            ImGui::PushID(static_cast<int>(c));
            if (button("\u00D7")) {
                EditedCast fewer = cast;
                fewer.characters.erase(fewer.characters.begin() + static_cast<std::ptrdiff_t>(c));
                desk_.run([&] { return editor_.set_cast(fewer); });
            }
            ImGui::PopID();
            ImGui::SameLine();
            ImGui::TextUnformatted(std::filesystem::path(cast.characters[c]).filename().c_str());
        }
        if (button("Add...", 1)) ask_for_file();
        tooltip("Ctrl+I, or drop files on this window");
    }

    void bake_rows() {
        if (wish_.characters.empty()) return;
        const auto kept = std::ranges::count_if(
            wish_.clips, [](const NameWeight& clip) { return clip.weight > 0; });
        label("Clips");
        const std::string summary = kept == 0 ? fmt::format("all {}", wish_.clips.size())
                                              : fmt::format("{} of {}", kept, wish_.clips.size());
        if (ImGui::BeginCombo("##clips", summary.c_str(), ImGuiComboFlags_HeightLarge)) {
            hint("With none ticked, all are baked.");
            for (NameWeight& clip : wish_.clips) {
                ImGui::PushID(static_cast<int>(&clip - wish_.clips.data()));
                if (bool on = clip.weight > 0; ImGui::Checkbox("", &on)) clip.weight = on ? 1 : 0;
                ImGui::PopID();
                ImGui::SameLine();
                ImGui::TextUnformatted(clip.name.c_str());
            }
            ImGui::EndCombo();
        }
        slider("Tolerance", wish_.tolerance, {0, 50, "%.1f mm", true, 1000, "by their size"});
        const bool differs = wish_.clips != seen_.clips || wish_.tolerance != seen_.tolerance;
        if (const std::optional<EditorProgress> progress = editor_.progress();
            progress && progress->baking) {
            ImGui::ProgressBar(progress->share, {-FLT_MIN, 0});
        } else if (button(differs || editor_.cancelled() ? "Bake" : "Baked", 1,
                          differs || editor_.cancelled(), differs)) {
            editor_.resume();
            desk_.run([&] { return editor_.set_cast(wish_); });
        }
        if (const BakedCrowd* baked = editor_.baked()) {
            for (const Character& who : baked->characters) {
                label(who.name);
                ImGui::AlignTextToFramePadding();
                colored(color::good, fmt::format("error {:.2f} mm, limit {:.2f}", 1000 * who.error,
                                                 1000 * who.tolerance));
                tooltip("The largest error that was measured, and the tolerance");
            }
        }
    }

    void crowd_rows(EditedCrowd crowd) {
        heading(crowd.name);
        bool changed = slider("Count", crowd.count, {1, 100000, "%.0f", true});
        std::vector<std::string> places{"Stands in an area"};
        for (const EditedRoad& road : editor_.roads()) places.push_back("Walks on " + road.name);
        std::uint32_t place = crowd.road == none ? 0 : crowd.road + 1;
        label("Place");
        changed |= combo("place", place, places);
        crowd.road = place == 0 ? none : place - 1;
        if (crowd.road == none && crowd.area.empty()) crowd.area = area_in_view();
        changed |=
            crowd.road == none
                ? slider("Spacing", crowd.spacing, {0, 10, "%.2f m", false, 1, "by their size"})
                : slider("Lanes", crowd.lanes, {0, 8, "%.0f each way", false, 1, "as many as fit"});
        changed |= slider("Scale", crowd.scale, {0.01F, 10, "%.2f", true});
        changed |= weight_rows("Mix of characters", crowd.characters, "even");
        changed |= weight_rows("Mix of clips", crowd.clips, "as suits");
        if (changed) set(crowd);
    }

    void set(const EditedCrowd& crowd) {
        desk_.run([&] { return editor_.set_crowd(chosen_, crowd); });
    }

    [[nodiscard]] Boundary area_in_view() const {
        const Lens& lens = desk_.lens;
        const glm::dvec3 middle = desk_.ground_at(lens.corner + lens.size / 2.0F)
                                      .value_or(GroundPoint{lens.camera.look_at})
                                      .position;
        const glm::dvec2 at = glm::round(glm::dvec2(middle.x, middle.z));
        return {at - 10.0, at + glm::dvec2(10, -10), at + 10.0, at + glm::dvec2(-10, 10)};
    }

    [[nodiscard]] glm::dvec3 lifted(const glm::dvec2& corner) const {
        return desk_.lifted({corner.x, desk_.lens.camera.look_at.y, corner.y});
    }

    [[nodiscard]] std::vector<glm::dvec3> side(const Boundary& area, std::size_t index) const {
        return desk_.draped(lifted(area[index]), lifted(area[(index + 1) % area.size()]), 12);
    }

    [[nodiscard]] std::vector<glm::dvec3> outline(const EditedCrowd& crowd) const {
        std::vector<glm::dvec3> line;
        if (crowd.road != none && !editor_.roads()[crowd.road].lines.empty())
            line = editor_.roads()[crowd.road].lines[0];
        for (std::size_t c = 0; c < crowd.area.size(); ++c) {
            const std::vector<glm::dvec3> part = side(crowd.area, c);
            line.insert(line.end(), part.begin(), part.end());
        }
        return line;
    }

    void grab(const std::vector<EditedCrowd>& all) {
        corner_ = none;
        if (chosen_ >= all.size()) return;
        EditedCrowd crowd = all[chosen_];
        std::pair<float, std::uint32_t> corner{em(0.8F), none}, edge{FLT_MAX, none},
            other{em(0.8F), chosen_};
        for (std::uint32_t c = 0; c < crowd.area.size(); ++c) {
            corner = std::min(corner, {desk_.lens.gap(pointer(), lifted(crowd.area[c])), c});
            edge = std::min(edge, {desk_.lens.gap(pointer(), side(crowd.area, c)), c});
        }
        corner_ = corner.second;
        const std::optional<GroundPoint> under = desk_.ground_at(pointer());
        if (corner_ == none && ImGui::GetIO().KeyCtrl && edge.second != none && under) {
            corner_ = edge.second + 1;
            crowd.area.insert(crowd.area.begin() + corner_, {under->position.x, under->position.z});
            set(crowd);
        }
        holding_ = corner_ != none;
        for (std::uint32_t c = 0; c < all.size() && !holding_; ++c)
            other = std::min(other, {desk_.lens.gap(pointer(), outline(all[c])), c});
        chosen_ = other.second;
    }

    void draw(const EditedCrowd& crowd, bool chosen) const {
        desk_.lens.draw_line(outline(crowd), chosen ? color::chosen : color::faint,
                             chosen ? 0.12F : 0.1F);
        for (std::size_t c = 0; c < crowd.area.size() && chosen; ++c)
            desk_.lens.draw_dot(lifted(crowd.area[c]), c == corner_ ? color::chosen : color::mark,
                                0.3F);
    }

    EditedCast seen_;
    EditedCast wish_;  ///< What the next bake will be.
    std::uint32_t chosen_ = none;
    std::uint32_t corner_ = none;
    bool holding_ = false;
};

}  // namespace

std::unique_ptr<Toolbox> make_crowds_tool(Desk& desk) {
    return std::make_unique<CrowdsTool>(desk);
}

}  // namespace populace::window
