#include "core/fail.h"
#include "populace/dress_files.h"
#include "project/edit/session.h"
#include "project/outputs.h"
#include "project/sources.h"

namespace populace {
namespace {

std::string choice_text(const std::string& name, std::span<const Variant> variants,
                        const Choice& choice) {
    return variants.empty() ? name : fmt::format("{}:{}", name, variants[choice.variant].name);
}

OutfitOptions options_for(const Wardrobe& wardrobe, const Outfit& outfit) {
    const Body& body = wardrobe.bodies[outfit.body.index];
    OutfitOptions options{choice_text(body.name, body.variants, outfit.body)};
    for (const Slot& slot : wardrobe.slots) options.wear.push_back(slot.name + '=');
    for (const Choice& choice : outfit.slots) {
        if (choice.index == none) continue;
        const Garment& garment = wardrobe.garments[choice.index];
        options.wear.push_back(fmt::format("{}={}", wardrobe.slots[garment.slot].name,
                                           choice_text(garment.name, garment.variants, choice)));
    }
    return options;
}

Result<const Wardrobe*> ready_wardrobe(const Editor& editor) {
    Result<const Wardrobe*> wardrobe = editor.wardrobe();
    if (wardrobe && *wardrobe == nullptr) return fail("the wardrobe is not ready", "wait for it");
    return wardrobe;
}

}  // namespace

Result<const Wardrobe*> Editor::wardrobe() const {
    const edit::Troupe& troupe = *state_->troupe;
    if (troupe.room) return &troupe.room->baked->wardrobe;
    if (troupe.no_room) return tl::unexpected(*troupe.no_room);
    if (state_->cast() != nullptr) return nullptr;
    return fail("there is nobody to dress",
                "add a character or a wardrobe to the cast, or open one");
}

Outfit Editor::outfit() const {
    return state_->outfit();
}

DressMode Editor::dress_mode() const {
    return state_->draft().mode;
}

Result<void> Editor::dress(const Outfit& outfit, DressMode mode) {
    const Result<const Wardrobe*> rules = ready_wardrobe(*this);
    POPULACE_TRY(rules);
    POPULACE_TRY(validate(**rules, outfit));
    edit::Draft next = state_->draft();
    if (outfit != this->outfit()) next.outfit = outfit;
    next.mode = mode;
    state_->commit("change outfit", std::move(next));
    return {};
}

Result<void> Editor::export_outfit(const std::filesystem::path& output) {
    const Result<const Wardrobe*> rules = ready_wardrobe(*this);
    POPULACE_TRY(rules);
    edit::Session& session = *state_;
    const std::shared_ptr<const edit::FittingRoom> room = session.troupe->room;
    const DressFilesOptions options{room->source, options_for(**rules, outfit()), dress_mode()};
    const std::vector<std::filesystem::path> sources(session.cast()->characters.begin(),
                                                     session.cast()->characters.end());
    POPULACE_TRY(project::check_not_a_source(output, sources));
    const std::pair worn(outfit(), dress_mode());
    session.prepare("Exporting",
                    [&session, room, options, output, worn](Executor& executor, Warnings& noted) {
                        return dress_files({&room->wardrobe, 1}, output, executor, noted, options)
                            .map([&](const DressFilesReport&) {
                                return edit::Session::Command([&session, output, worn] {
                                    session.exported = worn;
                                    session.notices.push_back(
                                        {EditorNotice::Level::done, "Wrote " + output.string()});
                                    return Result<void>();
                                });
                            });
                    });
    return {};
}

}  // namespace populace
