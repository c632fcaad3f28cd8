#include <algorithm>

#include <fmt/format.h>

#include "apps/editor/tool.h"

namespace populace::window {
namespace {

class RoadsTool final : public Toolbox {
public:
    using Toolbox::Toolbox;

    void panel() override {
        follow_roads();
        heading("Roads");
        for (std::uint32_t r = 0; r < editor_.roads().size(); ++r) {
            if (list_item(editor_.roads()[r].name, r == road_)) choose(r, none);
        }
        if (button(drawing_ ? "Finish" : "New road", 2, true, drawing_)) toggle_drawing();
        tooltip("N");
        ImGui::SameLine(0, 2);
        if (button("Delete road", 1, road_ != none)) remove_road();
        if (road_ == none) return;
        EditedRoad road = editor_.roads()[road_];
        bool changed = point_ != none && point_rows(road);
        changed |= shape_rows(road);
        changed |= material_rows(road);
        if (changed) desk_.run([&] { return editor_.set_road(road_, road); });
    }

    void work(const Touch& touch) override {
        follow_roads();
        if (pressed('N') || (drawing_ && (pressed(GLFW_KEY_ENTER) || pressed(GLFW_KEY_ESCAPE))))
            toggle_drawing();
        if (pressed(GLFW_KEY_DELETE) && point_ != none && !touch.holds) {
            if (desk_.run([&] { return editor_.remove_road_point(road_, point_); })) point_ = none;
        }
        if (touch.begins) drawing_ ? extend() : grab();
        if (touch.holds && grip_ && point_ != none && ImGui::IsMouseDragging(0, 2)) drag();
        if (!touch.holds) grip_.reset();
        draw(touch);
    }

    void add(const std::filesystem::path& file) override {
        change_road([&](EditedRoad& road) { road.profile = file.string(); });
    }

    [[nodiscard]] Wanted wanted() const override {
        return {"Choose a profile", ".csv .svg .obj .glb .gltf "};
    }

    [[nodiscard]] const char* help() const override {
        return drawing_
                   ? "Click along the ground.  Enter finishes."
                   : "Drag a point.  Shift drags it up.  Ctrl-click adds one.  Delete removes it.";
    }

    [[nodiscard]] std::optional<Sphere> focus() const override {
        if (road_ >= editor_.roads().size()) return std::nullopt;
        const EditedRoad& road = editor_.roads()[road_];
        if (point_ < road.points.size()) return Sphere{road.points[point_].position, 25};
        return road.lines.empty() ? std::nullopt : sphere_around(road.lines[0]);
    }

private:
    void follow_roads() {
        const std::span<const EditedRoad> all = editor_.roads();
        if (road_ >= all.size()) choose(all.empty() || drawing_ ? none : 0, none);
        if (road_ != none && point_ >= all[road_].points.size()) point_ = none;
    }

    void choose(std::uint32_t road, std::uint32_t point) { road_ = road, point_ = point; }

    void toggle_drawing() {
        drawing_ = !drawing_;
        start_.reset();
        if (drawing_) choose(none, none);
    }

    void remove_road() {
        desk_.run([&] { return editor_.remove_road(road_); });
        choose(none, none);
    }

    void change_road(const std::function<void(EditedRoad&)>& change) {
        if (road_ >= editor_.roads().size())
            return desk_.messages.add(Error{{}, "no road is selected", "draw or click one first"});
        EditedRoad road = editor_.roads()[road_];
        change(road);
        desk_.run([&] { return editor_.set_road(road_, road); });
    }

    bool point_rows(EditedRoad& road) const {
        RoadPoint& point = road.points[point_];
        heading(fmt::format("{} {}", road.is_handle(point_) ? "Handle" : "Point", point_));
        ImGui::PushID("point");
        bool changed = checkbox("On the ground", point.grounded);
        if (!point.grounded) {
            label("Height");
            changed |= ImGui::DragScalar("##y", ImGuiDataType_Double, &point.position.y, 0.05F,
                                         nullptr, nullptr, "%.2f m");
        }
        changed |= slider("Banking", point.roll, {-45, 45, "%.0f\u00B0", false, degrees});
        changed |= slider("Width", point.width, {0, 40, "%.1f m", false, 1, "the road's"});
        ImGui::PopID();
        return changed;
    }

    bool shape_rows(EditedRoad& road) {
        heading("Shape");
        std::vector<std::string> profiles{"road", "tunnel", "rectangle", "circle",
                                          "From a file..."};
        const std::size_t from_file = profiles.size() - 1;
        std::uint32_t profile = std::ranges::find(profiles, road.profile) - profiles.begin();
        if (profile > from_file) profiles.push_back(std::filesystem::path(road.profile).filename());
        label("Profile");
        bool changed = combo("profile", profile, profiles);
        if (changed && profile < from_file) road.profile = profiles[profile];
        if (changed && profile == from_file) ask_for_file();
        changed |= slider("Width", road.width, {0, 40, "%.1f m", false, 1, "the profile's"});
        auto curve = static_cast<std::uint32_t>(road.curve);
        label("Curve");
        changed |= combo("curve", curve,
                         std::vector<std::string>{"Straight", "Smooth", "One handle a span",
                                                  "Two handles a span"});
        if (std::exchange(road.curve, static_cast<CurveKind>(curve)) != road.curve) point_ = none;
        changed |= checkbox("Closed", road.closed);
        changed |= choice("Ground", road.fit, {"Cut", "Drape", "Free"});
        if (road.fit == RoadFit::cut)
            changed |= slider("Slope of cuts", road.bank, {5, 80, "%.0f\u00B0", false, degrees});
        changed |= slider("Verge", road.verge, {0, 20, "%.1f m"});
        return changed;
    }

    bool material_rows(EditedRoad& road) {
        heading("Materials");
        bool changed = choice("UV mode", road.uv, {"Tile", "Stretch", "Fit"});
        if (road.uv == UvMode::tile)
            changed |= slider("Repeat", road.tile, {0.1F, 100, "%.1f m", true});
        for (std::size_t m = 0; m < road.materials.size(); ++m) {
            RoadMaterial& material = road.materials[m];
            ImGui::PushID(static_cast<int>(m));
            label(material.name);
            const std::string file = std::filesystem::path(material.texture).filename();
            if (ImGui::Button(file.empty() ? "Texture..." : file.c_str(), {-em(2), 0})) {
                desk_.picker.ask(
                    {"Choose a texture", ".png .jpg .jpeg .webp .tga .bmp ",
                     [this, name = material.name](const std::filesystem::path& chosen) {
                         change_road([&](EditedRoad& own) { own.materials = {{name, chosen}}; });
                     }});
            }
            ImGui::SameLine(0, 2);
            if (button("\u00D7", 1, !file.empty())) material.texture.clear(), changed = true;
            ImGui::PopID();
        }
        return changed;
    }

    [[nodiscard]] std::uint32_t point_under_pointer(std::uint32_t road) const {
        std::pair<float, std::uint32_t> nearest{em(0.8F), none};
        const std::vector<RoadPoint>& points = editor_.roads()[road].points;
        for (std::uint32_t p = 0; p < points.size(); ++p)
            nearest = std::min(nearest, {desk_.lens.gap(pointer(), points[p].position), p});
        return nearest.second;
    }

    [[nodiscard]] std::uint32_t road_under_pointer() const {
        std::pair<float, std::uint32_t> nearest{em(1), none};
        for (std::uint32_t r = 0; r < editor_.roads().size(); ++r) {
            for (const std::vector<glm::dvec3>& line : editor_.roads()[r].lines)
                nearest = std::min(nearest, {desk_.lens.gap(pointer(), line), r});
        }
        return nearest.second;
    }

    void add_point(const glm::dvec3& position, bool last) {
        const auto add = last ? &Editor::append_road_point : &Editor::insert_road_point;
        point_ = desk_.run([&] { return (editor_.*add)(road_, position); }).value_or(none);
    }

    void extend() {
        const std::optional<GroundPoint> under = desk_.ground_at(pointer());
        if (!under)
            return desk_.messages.add(Error{{}, "that is off the ground", "click within its edge"});
        if (road_ != none) {
            add_point(under->position, true);
        } else if (!start_) {
            start_ = under->position;
        } else if (desk_.run([&] { return editor_.add_road(*start_, under->position); })) {
            choose(editor_.roads().size() - 1, 1);
            start_.reset();
        }
        grip_ = glm::vec2(0.0F);
    }

    void grab() {
        point_ = road_ != none ? point_under_pointer(road_) : none;
        const std::uint32_t hovered = point_ != none ? road_ : road_under_pointer();
        if (hovered != none) choose(hovered, point_under_pointer(hovered));
        const bool adds =
            ImGui::GetIO().KeyCtrl || (ImGui::IsMouseDoubleClicked(0) && hovered != none);
        if (const auto under = desk_.ground_at(pointer());
            adds && under && road_ != none && point_ == none)
            add_point(under->position, false);
        if (point_ == none) return;
        const glm::dvec3 position = editor_.roads()[road_].points[point_].position;
        grip_ = desk_.lens.pixel(position).value_or(pointer()) - pointer();
    }

    void drag() {
        const ImGuiIO& io = ImGui::GetIO();
        if (io.MouseDelta.x == 0.0F && io.MouseDelta.y == 0.0F) return;
        const RoadPoint point = editor_.roads()[road_].points[point_];
        if (io.KeyShift) {
            return change_road([&](EditedRoad& road) {
                road.points[point_].grounded = false;
                road.points[point_].position.y -=
                    io.MouseDelta.y * desk_.lens.pixel_size(point.position);
            });
        }
        std::optional<glm::dvec3> to = desk_.lens.on_level(pointer() + *grip_, point.position.y);
        if (const auto under = point.grounded ? desk_.ground_at(pointer() + *grip_) : std::nullopt)
            to = under->position;
        if (to) desk_.run([&] { return editor_.move_road_point(road_, point_, *to); });
    }

    void draw(const Touch& touch) const {
        const Lens& lens = desk_.lens;
        for (std::uint32_t r = 0; r < editor_.roads().size(); ++r) {
            for (const std::vector<glm::dvec3>& line : editor_.roads()[r].lines)
                lens.draw_line(line, r == road_ ? color::mark : color::faint,
                               r == road_ ? 0.12F : 0.1F);
        }
        if (start_) lens.draw_dot(*start_, color::chosen);
        std::optional<glm::dvec3> end = start_;
        if (road_ != none) {
            const EditedRoad& road = editor_.roads()[road_];
            const std::size_t count = road.points.size();
            for (std::size_t p = 0; p < count; ++p) {
                for (const std::size_t near : {(p + count - 1) % count, (p + 1) % count}) {
                    if (road.is_handle(p) && !road.is_handle(near))
                        lens.draw_line(
                            std::array{road.points[p].position, road.points[near].position},
                            color::accent);
                }
            }
            const std::uint32_t hovered = touch.hovers ? point_under_pointer(road_) : none;
            for (std::size_t p = 0; p < count; ++p) {
                lens.draw_dot(road.points[p].position,
                              p == point_         ? color::chosen
                              : road.is_handle(p) ? color::accent
                                                  : color::mark,
                              (road.is_handle(p) ? 0.28F : 0.38F) + (p == hovered ? 0.1F : 0.0F));
                end = road.points[p].position;
            }
        }
        if (const auto under =
                drawing_ && touch.hovers && end ? desk_.ground_at(pointer()) : std::nullopt)
            lens.draw_line(desk_.draped(*end, under->position, 24), color::chosen);
    }

    std::uint32_t road_ = none;
    std::uint32_t point_ = none;
    std::optional<glm::vec2> grip_;  ///< From the pointer to the point, while one is held.
    bool drawing_ = false;
    std::optional<glm::dvec3> start_;  ///< Of a road that has no second point yet.
};

}  // namespace

std::unique_ptr<Toolbox> make_roads_tool(Desk& desk) {
    return std::make_unique<RoadsTool>(desk);
}

}  // namespace populace::window
