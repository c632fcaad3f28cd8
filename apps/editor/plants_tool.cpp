#include <algorithm>

#include <fmt/format.h>

#include "apps/editor/tool.h"

namespace populace::window {
namespace {

class PlantsTool final : public Toolbox {
public:
    using Toolbox::Toolbox;

    void panel() override {
        follow_palette();
        palette();
        brush_rows();
        if (chosen_.empty()) return;
        species_rows(chosen_.back());
        rule_rows(editor_.palette().species[chosen_.back()].layer);
    }

    void work(const Touch& touch) override {
        if (typed('[')) brush_.radius = std::max(brush_.radius / 1.2F, least_radius);
        if (typed(']')) brush_.radius = std::min(brush_.radius * 1.2F, most_radius);
        if (pressed(GLFW_KEY_DELETE) && !touch.holds) remove();
        const std::optional<GroundPoint> under =
            touch.hovers || touch.holds ? desk_.ground_at(pointer()) : std::nullopt;
        if (under) draw_ring(*under, brush());
        if (touch.begins) {
            last_pixel_ = pointer();
            last_point_.reset();
            failed_ = false;
            dab_at(last_pixel_);
        }
        if (!touch.holds || brush().tool == BrushTool::place) return;
        // The ground between two events may rise or fall, so the way is followed on screen.
        for (const glm::vec2& pixel : touch.trail) {
            const int steps = 1 + static_cast<int>(glm::distance(last_pixel_, pixel) / 6);
            for (int s = 1; s <= steps; ++s) dab_at(glm::mix(last_pixel_, pixel, float(s) / steps));
            last_pixel_ = pixel;
        }
    }

    void add(const std::filesystem::path& file) override {
        desk_.run([&] { return editor_.add_species(file); });
    }

    [[nodiscard]] Wanted wanted() const override { return {"Add a plant", FilePicker::models}; }

    [[nodiscard]] const char* help() const override {
        return "Drag to paint.  Shift erases.  [ and ] change the size.";
    }

private:
    static constexpr float least_radius = 0.1F, most_radius = 50.0F;

    /// A plant that is new is the one that is wanted.
    void follow_palette() {
        const std::vector<Species>& all = editor_.palette().species;
        if (all.size() == names_.size()) return;
        std::uint32_t same = 0;
        while (same < std::min(all.size(), names_.size()) && all[same].name == names_[same]) ++same;
        chosen_.assign(all.empty() ? 0 : 1, all.size() == names_.size() + 1 ? same : 0);
        names_.resize(all.size());
        std::ranges::transform(all, names_.begin(), &Species::name);
    }

    void palette() {
        heading("Palette");
        const std::vector<Species>& all = editor_.palette().species;
        if (all.empty()) hint("Add a plant, or drop a model on this window.");
        const float rows = std::min(std::ceil(float(all.size()) / 4),
                                    ImGui::GetWindowHeight() > em(50) ? 3.4F : 2.3F);
        if (!all.empty()) {
            ImGui::BeginChild("palette", {0, rows * tile_height()});
            for (std::uint32_t s = 0; s < all.size(); ++s) {
                const bool has = std::ranges::count(chosen_, s) > 0;
                if (!tile(desk_.thumbnail(all[s].model), all[s].name, has, s)) continue;
                const bool more = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
                std::erase_if(chosen_, [&](std::uint32_t one) { return !more || one == s; });
                if (!more || !has) chosen_.push_back(s);
            }
            ImGui::EndChild();
        }
        if (button("Add...", 2)) ask_for_file();
        tooltip("Ctrl+I. Ctrl-click selects several plants.");
        ImGui::SameLine(0, 2);
        if (button("Remove", 1, chosen_.size() == 1)) remove();
    }

    void remove() {
        if (chosen_.size() == 1) desk_.run([&] { return editor_.remove_species(chosen_[0]); });
        follow_palette();
    }

    void brush_rows() {
        heading("Brush");
        choice("##tool", brush_.tool, {"Paint", "Erase", "Place", "Reapply"});
        slider("Size", brush_.radius, {2 * least_radius, 2 * most_radius, "%.1f m", true, 2});
        brush_.radius = std::clamp(brush_.radius, least_radius, most_radius);
        slider("Density", brush_.density, {0.001F, 100, "%.3f per m\u00B2", true});
        slider("Soft edge", brush_.falloff, {0, 100, "%.0f%%", false, 100});
        slider("Random scale", spread_, {0, 90, "\u00B1%.0f%%", false, 100, "each plant's own"});
        choice("Erases", only_chosen_, {"All plants", "Selected"});
    }

    void species_rows(std::uint32_t index) {
        Species one = editor_.palette().species[index];
        heading(one.name);
        ImGui::PushID("species");
        bool changed = slider("Scale", one.scale, {0.05F, 10, "%.2f", true});
        changed |= slider("Heading", one.heading, {0, 360, "%.0f\u00B0", false, degrees});
        changed |= slider("Tilt to slope", one.tilt, {0, 100, "%.0f%%", false, 100});
        changed |= slider("Sink", one.sink, {0, 2, "%.2f m"});
        changed |= slider("Spacing", one.spacing, {0, 20, "%.2f m", true});
        changed |= slider("Share", one.share, {0.01F, 100, "%.2f", true});
        changed |= slider("Colour varies", one.color_variation, {0, 100, "%.0f%%", false, 100});
        changed |= slider("Ground blend", one.ground_blend, {0, 2, "%.2f m"});
        changed |= slider("Sway", one.sway, {0, 100, "%.0f%%", false, 100});
        changed |= slider("Clump", one.clump, {1, 32, "%.0f"});
        if (one.clump > 1) changed |= slider("Clump radius", one.clump_radius, {0, 5, "%.2f m"});
        changed |= slider("Thins from", one.thin_from, {0, 2000, "%.0f m", true, 1, "by its size"});
        changed |= slider("Gone at", one.thin_until, {0, 5000, "%.0f m", true, 1, "by its size"});
        ImGui::PopID();
        if (changed) desk_.run([&] { return editor_.set_species(index, one); });
    }

    void rule_rows(std::uint32_t index) {
        Layer layer = editor_.palette().layers[index];
        heading(fmt::format("Scatter rules of {}", layer.name));
        ImGui::PushID("layer");
        bool changed =
            slider("Density", layer.density, {0, 50, "%.3f per m\u00B2", true, 1, "only painted"});
        changed |= slider("Spacing", layer.spacing, {0, 20, "%.2f m", true});
        changed |= slider("Clearance", layer.clearance, {0, 20, "%.2f m", true});
        changed |= slider("Slope", layer.slope, {0, 90, "%.0f\u00B0", false, degrees});
        const auto level =
            static_cast<float>(100 * std::round(editor_.cameras().back().look_at.y / 100));
        changed |= slider("Altitude", layer.altitude, {level - 300, level + 300, "%.0f m"});
        changed |=
            slider("Patch size", layer.noise.size, {0, 200, "%.1f m", true, 1, "no patches"});
        if (layer.noise.size > 0.0F) {
            changed |= slider("Coverage", layer.noise.coverage, {0, 100, "%.0f%%", false, 100});
            changed |= slider("Softness", layer.noise.softness, {0, 100, "%.0f%%", false, 100});
        }
        label("Layout");
        if (button("Shuffle", 1)) ++layer.seed, changed = true;
        ImGui::PopID();
        if (changed) desk_.run([&] { return editor_.set_layer(index, layer); });
    }

    [[nodiscard]] Brush brush() const {
        Brush brush = brush_;
        if (ImGui::GetIO().KeyShift) brush.tool = BrushTool::erase;
        if (brush.tool != BrushTool::erase || only_chosen_) brush.species = chosen_;
        if (spread_ > 0.0F) brush.scale = {1 - spread_, 1 + spread_};
        return brush;
    }

    void dab_at(const glm::vec2& pixel) {
        const std::optional<GroundPoint> under = desk_.ground_at(pixel);
        if (failed_ || !under) return last_point_.reset();
        // A long jump for a few pixels is over the crest of a hill, onto what lies behind it.
        const bool joined = last_point_ && glm::distance(*last_point_, under->position) <
                                               200 * desk_.lens.pixel_size(*last_point_);
        last_point_ = under->position;
        failed_ = !desk_.run([&]() -> Result<void> {
            if (chosen_.empty() && !names_.empty() &&
                (brush().tool != BrushTool::erase || only_chosen_))
                return tl::unexpected(
                    Error{{}, "no plant is selected", "click one in the palette"});
            return editor_.paint(brush(), under->position, joined);
        });
    }

    void draw_ring(const GroundPoint& centre, const Brush& brush) const {
        const ImU32 tint = brush.tool == BrushTool::erase ? color::error : color::mark;
        desk_.lens.draw_dot(centre.position, tint, 0.12F);
        if (brush.tool == BrushTool::place) return;
        const glm::dvec3 up = centre.normal;
        const glm::dvec3 u = glm::normalize(
            glm::cross(up, std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)));
        for (const float share : {1.0F, 1 - brush.falloff}) {
            std::vector<glm::dvec3> ring;
            const double radius = share * brush.radius;
            for (int i = 0; i <= 72; ++i) {
                const double angle = i * glm::two_pi<double>() / 72;
                glm::dvec3 offset =
                    radius * (std::cos(angle) * u + std::sin(angle) * glm::cross(up, u));
                // The brush is a ball, so this finds where the ground leaves it.
                for (int pass = 0; pass < 3 && up.y > 0.3 && radius > 0.0; ++pass) {
                    const glm::dvec3 lifted =
                        desk_.lifted(centre.position + offset) - centre.position;
                    if (glm::length(lifted) < 2 * radius) offset = radius * glm::normalize(lifted);
                }
                ring.push_back(centre.position + offset);
            }
            desk_.lens.draw_line(ring, share == 1.0F ? tint : color::faint,
                                 share == 1.0F ? 0.12F : 0.08F);
        }
    }

    Brush brush_{.radius = 4.0F, .density = 4.0F, .falloff = 0.3F};
    float spread_ = 0.0F;
    bool only_chosen_ = false;
    std::vector<std::uint32_t> chosen_;  ///< The last is the one whose settings show.
    std::vector<std::string> names_;

    glm::vec2 last_pixel_{0.0F};
    std::optional<glm::dvec3> last_point_;
    bool failed_ = false;
};

}  // namespace

std::unique_ptr<Toolbox> make_plants_tool(Desk& desk) {
    return std::make_unique<PlantsTool>(desk);
}

}  // namespace populace::window
