#include <algorithm>
#include <set>

#include "apps/editor/tool.h"

namespace populace::window {
namespace {

/// How far along the ray it enters the building's box.
std::optional<double> entry_into(const EditedBuilding& building, const glm::dvec3& origin,
                                 const glm::dvec3& way) {
    if (building.bounds.empty()) return std::nullopt;
    const glm::dmat4 to_own = glm::inverse(building.to_world);
    const glm::dvec3 from = to_own * glm::dvec4(origin, 1), step = to_own * glm::dvec4(way, 0);
    const glm::dvec3 a = (glm::dvec3(building.bounds.min) - from) / step;
    const glm::dvec3 b = (glm::dvec3(building.bounds.max) - from) / step;
    const glm::dvec3 in = glm::min(a, b), out = glm::max(a, b);
    const double entry = std::max({in.x, in.y, in.z, 0.0});
    return entry <= std::min({out.x, out.y, out.z}) ? std::optional(entry) : std::nullopt;
}

std::vector<glm::dvec3> corners_of(const EditedBuilding& building) {
    std::vector<glm::dvec3> corners;
    for (int c = 0; c < 8 && !building.bounds.empty(); ++c)
        corners.emplace_back(building.to_world * glm::dvec4(building.bounds.corner(c), 1));
    return corners;
}

class BuildingsTool final : public Toolbox {
public:
    using Toolbox::Toolbox;

    void panel() override {
        follow_buildings();
        heading("Models");
        hint(models_.empty() ? "Add a model, or drop one on this window."
                             : "Choose one, then click the ground.");
        std::size_t index = 0;
        for (const std::string& model : models_) {
            if (tile(desk_.thumbnail(model), std::filesystem::path(model).stem().string(),
                     model == placing_, index++))
                placing_ = placing_ == model ? "" : model;
        }
        if (button("Add...", 1)) ask_for_file();
        tooltip("Ctrl+I");
        if (chosen_ == none) return;
        EditedBuilding one = editor_.buildings()[chosen_];
        heading(one.name);
        label("Cell");
        bool changed = ImGui::DragInt2("##cell", &one.at.x, 0.1F);
        changed |= slider("Heading", one.heading, {-180, 180, "%.0f\u00B0", false, degrees});
        if (changed) move(one.at, one.heading);
        if (button("Turn 90\u00B0", 2)) move(one.at, one.heading + 90 / degrees);
        ImGui::SameLine(0, 2);
        if (button("Delete", 1)) remove();
    }

    void work(const Touch& touch) override {
        follow_buildings();
        if (pressed(GLFW_KEY_ESCAPE)) placing_.clear();
        if (!placing_.empty()) return place(touch);
        const std::uint32_t hovered = touch.hovers && !touch.holds ? building_at(pointer()) : none;
        if (touch.begins) grab();
        if (chosen_ != none) drag(touch);
        if (hovered != none && hovered != chosen_) draw_box(hovered, color::faint);
        if (chosen_ == none) return;
        draw_box(chosen_, color::chosen);
        if (pressed(GLFW_KEY_DELETE) && !touch.holds) remove();
    }

    void add(const std::filesystem::path& file) override { placing_ = file.string(); }

    [[nodiscard]] Wanted wanted() const override { return {"Add a building", FilePicker::models}; }

    [[nodiscard]] const char* help() const override {
        return placing_.empty() ? "Drag a building.  R and Shift+R turn it.  Delete removes it."
                                : "Click to place it.  Shift places several.  Esc stops.";
    }

    [[nodiscard]] std::optional<Sphere> focus() const override {
        if (chosen_ >= editor_.buildings().size()) return std::nullopt;
        return sphere_around(corners_of(editor_.buildings()[chosen_]));
    }

private:
    void follow_buildings() {
        const std::span<const EditedBuilding> all = editor_.buildings();
        if (all.size() == count_) return;
        chosen_ = std::exchange(placed_, false) && all.size() > count_ ? all.size() - 1 : none;
        count_ = all.size();
        for (const EditedBuilding& one : all) models_.insert(one.model);
    }

    [[nodiscard]] glm::dvec2 on_grid(const glm::dvec3& point) const {
        const glm::dvec4 own = glm::inverse(editor_.grid()) * glm::dvec4(point, 1);
        return {own.x, own.z};
    }

    [[nodiscard]] std::uint32_t building_at(const glm::vec2& pixel) const {
        std::pair<double, std::uint32_t> nearest{HUGE_VAL, none};
        for (std::uint32_t b = 0; b < count_; ++b) {
            if (const auto entry = entry_into(editor_.buildings()[b], desk_.lens.camera.eye,
                                              desk_.lens.ray(pixel)))
                nearest = std::min(nearest, {*entry, b});
        }
        return nearest.second;
    }

    void place(const Touch& touch) {
        const auto under = touch.hovers ? desk_.ground_at(pointer()) : std::nullopt;
        if (!under) return;
        const glm::ivec2 at(glm::round(on_grid(under->position)));
        draw_grid(at, under->position.y);
        desk_.lens.draw_dot(desk_.lifted(editor_.grid() * glm::dvec4(at.x, 0, at.y, 1)),
                            color::chosen);
        if (!touch.begins) return;
        placed_ = desk_.run([&] { return editor_.add_building(placing_, at); }).has_value();
        grip_.reset();
        if (!ImGui::GetIO().KeyShift) placing_.clear();
    }

    /// The pointer keeps its place on the screen relative to the building's foot.
    void grab() {
        chosen_ = building_at(pointer());
        grip_.reset();
        if (chosen_ == none) return;
        const glm::dvec3 foot = desk_.lifted(editor_.buildings()[chosen_].to_world[3]);
        grip_ = desk_.lens.pixel(foot).value_or(pointer()) - pointer();
    }

    void drag(const Touch& touch) {
        const EditedBuilding one = editor_.buildings()[chosen_];
        float heading = one.heading;
        if (pressed('R')) heading += 15 / degrees;
        if (pressed('R', ImGuiKeyModFlags_Shift)) heading -= 15 / degrees;
        glm::ivec2 at = one.at;
        if (touch.holds && grip_ && ImGui::IsMouseDragging(0)) {
            if (const auto foot = desk_.ground_at(pointer() + *grip_))
                at = glm::round(on_grid(foot->position));
            draw_grid(at, one.to_world[3].y);
        }
        if (at != one.at || heading != one.heading) move(at, heading);
    }

    void move(glm::ivec2 at, float heading) {
        desk_.run([&] { return editor_.move_building(chosen_, at, heading); });
    }

    void remove() {
        desk_.run([&] { return editor_.remove_building(chosen_); });
        follow_buildings();
    }

    void draw_box(std::uint32_t index, ImU32 tint) const {
        const std::vector<glm::dvec3> corners = corners_of(editor_.buildings()[index]);
        for (std::size_t c = 0; c < corners.size(); ++c) {
            for (const std::size_t bit : {1, 2, 4}) {
                if ((c & bit) == 0)
                    desk_.lens.draw_line(std::array{corners[c], corners[c | bit]}, tint);
            }
        }
    }

    void draw_grid(glm::ivec2 centre, double y) const {
        constexpr int reach = 10;
        const auto corner = [&](int x, int z) {
            return glm::dvec3(editor_.grid() * glm::dvec4(centre.x + x, y, centre.y + z, 1));
        };
        for (int i = 1 - reach; i < reach; ++i) {
            const auto half = static_cast<int>(std::sqrt(reach * reach - i * i));
            desk_.lens.draw_line(desk_.draped(corner(i, -half), corner(i, half), half),
                                 color::faint, 0.06F);
            desk_.lens.draw_line(desk_.draped(corner(-half, i), corner(half, i), half),
                                 color::faint, 0.06F);
        }
    }

    std::set<std::string> models_;
    std::string placing_;
    bool placed_ = false;
    std::uint32_t chosen_ = none;
    std::size_t count_ = 0;
    std::optional<glm::vec2> grip_;
};

}  // namespace

std::unique_ptr<Toolbox> make_buildings_tool(Desk& desk) {
    return std::make_unique<BuildingsTool>(desk);
}

}  // namespace populace::window
