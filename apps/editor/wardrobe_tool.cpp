#include <algorithm>

#include "apps/editor/tool.h"

namespace populace::window {
namespace {

/// A list with an arrow on each side. `step` is what the keys ask for.
bool stepper(const char* id, std::uint32_t& index, std::span<const std::string> words, int step) {
    ImGui::PushID(id);
    if (ImGui::ArrowButton("less", ImGuiDir_Left)) step = -1;
    ImGui::SameLine(0, 2);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - 2);
    const bool picked = combo("list", index, words);
    ImGui::SameLine(0, 2);
    if (ImGui::ArrowButton("more", ImGuiDir_Right)) step = 1;
    ImGui::PopID();
    index = (index + words.size() + step) % words.size();
    return picked || step != 0;
}

template <class Items>
std::vector<std::string> names_in(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.push_back(item.name);
    return names;
}

class WardrobeTool final : public Toolbox {
public:
    using Toolbox::Toolbox;

    void panel() override {
        heading("Outfit");
        const Result<const Wardrobe*> ready = editor_.wardrobe();
        if (!ready) {
            hint(ready.error().message());
            if (editor_.kind() == Editor::Kind::world && button("Add a character...", 1))
                ask_for_file();
        }
        if (ready && *ready == nullptr) hint("The wardrobe is being fitted.");
        if (!ready || *ready == nullptr) return;
        const Wardrobe& wardrobe = **ready;
        const std::size_t rows = wardrobe.slots.size() + 1;
        row_ = (row_ + rows + (pressed(GLFW_KEY_DOWN) ? 1 : 0) - (pressed(GLFW_KEY_UP) ? 1 : 0)) %
               rows;
        Outfit outfit = editor_.outfit();
        DressMode mode = editor_.dress_mode();
        if (button("Randomise", 2) || pressed('R')) {
            const glm::vec3 alone(0.0F);
            if (const auto drawn = desk_.run([&] {
                    return random_outfits(wardrobe, {&alone, 1}, ++seed_);
                }))
                outfit = drawn->front();
        }
        ImGui::SameLine(0, 2);
        if (button("Export...", 1) || pressed('E', ImGuiKeyModFlags_Ctrl)) ask_to_export();
        choice("Meshes", mode, {"Shared", "Merged"});
        if (pressed('M')) mode = mode == DressMode::shared ? DressMode::merged : DressMode::shared;
        if (desk_.frame && desk_.frame->outfit) {
            label("Draw calls");
            ImGui::AlignTextToFramePadding();
            ImGui::Text("%u", desk_.frame->outfit_draws);
        }
        heading("Parts");
        body_row(wardrobe, outfit);
        for (std::uint32_t s = 0; s < wardrobe.slots.size(); ++s) slot_row(wardrobe, s, outfit);
        if (outfit != editor_.outfit() || mode != editor_.dress_mode())
            desk_.run([&] { return editor_.dress(outfit, mode); });
    }

    void work(const Touch& /*touch*/) override {}

    void save() override {
        editor_.kind() == Editor::Kind::character ? ask_to_export() : editor_.save();
    }

    void add(const std::filesystem::path& file) override { desk_.add_to_cast(file); }

    [[nodiscard]] Wanted wanted() const override {
        return {editor_.kind() == Editor::Kind::world ? "Add a character or a wardrobe" : nullptr,
                std::string(FilePicker::models) + ".json "};
    }

    [[nodiscard]] const char* help() const override {
        return "Arrow keys step through parts, and with Shift through variants.  R is random.";
    }

    [[nodiscard]] std::optional<Sphere> focus() const override { return Sphere{{0, 0.9, 0}, 1.15}; }

private:
    [[nodiscard]] int step_for(std::size_t row, ImGuiKeyModFlags modifiers) const {
        if (row != row_) return 0;
        return (pressed(GLFW_KEY_RIGHT, modifiers) ? 1 : 0) -
               (pressed(GLFW_KEY_LEFT, modifiers) ? 1 : 0);
    }

    /// Returns whether the part changed.
    bool part_row(std::size_t row, const std::string& name, std::uint32_t& index,
                  std::span<const std::string> words, std::span<const Variant> variants,
                  Choice& choice) {
        ImGui::PushID(static_cast<int>(row));
        ImGui::PushStyleColor(ImGuiCol_Text,
                              row == row_ ? color::chosen : ImGui::GetColorU32(ImGuiCol_Text));
        label(name);
        ImGui::PopStyleColor();
        const bool changed = stepper("part", index, words, step_for(row, 0));
        if (changed) row_ = row;
        if (variants.size() > 1) {
            label("");
            if (stepper("variant", choice.variant, names_in(variants),
                        step_for(row, ImGuiKeyModFlags_Shift)))
                row_ = row;
        }
        ImGui::Dummy({0, em(0.1F)});
        ImGui::PopID();
        return changed;
    }

    /// Another body keeps what fits it.
    void body_row(const Wardrobe& wardrobe, Outfit& outfit) {
        std::uint32_t body = outfit.body.index;
        if (!part_row(0, "body", body, names_in(wardrobe.bodies), wardrobe.bodies[body].variants,
                      outfit.body))
            return;
        const Outfit old = std::exchange(outfit, default_outfit(wardrobe, body).value_or(outfit));
        if (old.body.variant < wardrobe.bodies[body].variants.size())
            outfit.body.variant = old.body.variant;
        for (std::size_t s = 0; s < old.slots.size(); ++s) {
            const Choice& worn = old.slots[s];
            if (put_on(wardrobe, s, worn.index, outfit) && outfit.slots[s].index == worn.index)
                outfit.slots[s] = worn;
        }
    }

    static bool put_on(const Wardrobe& wardrobe, std::size_t slot, std::uint32_t garment,
                       Outfit& outfit) {
        return wear(wardrobe, wardrobe.slots[slot].name,
                    garment != none ? wardrobe.garments[garment].name : "", outfit)
            .has_value();
    }

    void slot_row(const Wardrobe& wardrobe, std::uint32_t slot, Outfit& outfit) {
        std::vector<std::uint32_t> garments{none};
        std::vector<std::string> words{"nothing"};
        for (std::uint32_t g = 0; g < wardrobe.garments.size(); ++g) {
            const Garment& garment = wardrobe.garments[g];
            if (garment.slot == slot &&
                (garment.fits.empty() || std::ranges::count(garment.fits, outfit.body.index) > 0))
                garments.push_back(g), words.push_back(garment.name);
        }
        Choice& worn = outfit.slots[slot];
        std::uint32_t index = std::ranges::find(garments, worn.index) - garments.begin();
        const auto variants = worn.index != none ? std::span(wardrobe.garments[worn.index].variants)
                                                 : std::span<const Variant>();
        if (part_row(slot + 1, wardrobe.slots[slot].name, index, words, variants, worn))
            put_on(wardrobe, slot, garments[index], outfit);
    }

    void ask_to_export() {
        desk_.picker.ask({"Export the outfit", ".glb .gltf ",
                          [this](const std::filesystem::path& file) {
                              desk_.run([&] { return editor_.export_outfit(file); });
                          },
                          "outfit.glb"});
    }

    std::size_t row_ = 0;  ///< That the keys change.
    std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Toolbox> make_wardrobe_tool(Desk& desk) {
    return std::make_unique<WardrobeTool>(desk);
}

}  // namespace populace::window
