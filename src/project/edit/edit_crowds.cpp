#include "core/fail.h"
#include "core/names.h"
#include "io/json_members.h"
#include "io/paths.h"
#include "project/edit/object_patch.h"
#include "project/edit/session.h"

namespace populace {
namespace edit {
namespace {

/// Each name, with the number of globs that match it.
std::vector<NameWeight> weigh(std::span<const std::string> names,
                              std::span<const std::string> globs) {
    std::vector<NameWeight> weights;
    for (const std::string& name : names) {
        if (index_of(weights, name) != none) continue;
        const auto count = std::ranges::count_if(
            globs, [&](const std::string& glob) { return glob_match(glob, name); });
        weights.push_back({name, static_cast<std::uint32_t>(count)});
    }
    return weights;
}

void write_weights(ObjectPatch& patch, std::string_view key, const std::vector<NameWeight>& before,
                   const std::vector<NameWeight>& after) {
    constexpr std::uint32_t most = 100;
    if (before == after) return;
    std::vector<std::string> names;
    for (const NameWeight& one : after)
        names.insert(names.end(), std::min(one.weight, most), io::json_text(one.name));
    names.empty() ? patch.erase(key) : patch.set(key, io::json_list(names));
}

/// Takes names that the cast no longer has out of the mix of each crowd.
void forget_names(const Session& session, io::JsonDocument& json, std::string_view key,
                  const std::vector<std::string>& gone) {
    for (std::size_t c = 0; c < session.plan().crowds.size(); ++c) {
        const io::JsonPath path = session.map_path() / "crowds" / c / key;
        const std::span<const io::LocatedJson> names = io::one_or_many(json.at(path));
        std::vector<std::string> kept;
        for (const io::LocatedJson& name : names) {
            if (std::ranges::count(gone, name.text) == 0) kept.push_back(json.text_of(name));
        }
        if (kept.size() < names.size())
            kept.empty() ? json.erase(path) : json.set(path, io::json_list(kept));
    }
}

EditedCast edited_cast(const Session& session) {
    const world::CastPlan* plan = session.cast();
    if (plan == nullptr) return {};
    EditedCast cast{plan->characters, {}, plan->tolerance.value_or(0.0F)};
    if (session.troupe->clips) cast.clips = weigh(*session.troupe->clips, plan->clips);
    return cast;
}

Result<void> apply_cast(Session& session, const EditedCast& cast) {
    const EditedCast old = edited_cast(session);
    const std::string name = session.cast() != nullptr ? session.cast()->name : "people";
    if (cast.characters.empty() && !session.plan().crowds.empty())
        return fail("the crowds need a character", "add another first, or delete them");
    return session.rewrite("change cast", [&](io::JsonDocument& json) {
        const io::JsonPath path = io::JsonPath() / "casts" / name;
        if (cast.characters.empty())
            return json.erase(session.map_path() / "cast"), json.erase(path);
        ObjectPatch patch(json, path);
        std::vector<std::string> files, gone;
        for (const std::string& file : cast.characters) files.push_back(session.path_json(file));
        if (cast.characters != old.characters) patch.set("characters", io::json_list(files));
        for (const std::string& file : old.characters) {
            if (std::ranges::count(cast.characters, file) == 0)
                gone.push_back(io::model_stem(file));
        }
        forget_names(session, json, "characters", gone);
        patch.optional("tolerance", old.tolerance, cast.tolerance);
        write_weights(patch, "clips", old.clips, cast.clips);
        gone.clear();
        for (const NameWeight& clip : cast.clips) {
            if (clip.weight == 0) gone.push_back(clip.name);
        }
        if (gone.size() < cast.clips.size()) forget_names(session, json, "clips", gone);
    });
}

std::string area_json(const Boundary& area) {
    std::vector<std::string> corners;
    for (const glm::dvec2& corner : area) corners.push_back(io::json_place({corner.x, corner.y}));
    return io::json_list(corners);
}

}  // namespace
}  // namespace edit

EditedCast Editor::cast() const {
    return edit::edited_cast(*state_);
}

Result<void> Editor::set_cast(const EditedCast& cast) {
    edit::Session& session = *state_;
    const std::vector<std::string> known = this->cast().characters;
    std::vector<std::string> added;
    EditedCast whole = cast;
    for (std::string& file : whole.characters) {
        file = edit::whole_path(file).string();
        if (std::ranges::count(known, file) == 0) added.push_back(file);
    }
    if (added.empty() || kind() != Kind::world) return edit::apply_cast(session, whole);
    const auto check = [&session, whole, added, known](
                           Executor& executor, Warnings&) -> Result<edit::Session::Command> {
        for (const std::string& file : added) POPULACE_TRY(edit::clips_in(file, {}, executor));
        return [&session, whole, known] {
            // Others may have been added meanwhile, as when several files are dropped.
            EditedCast merged = whole;
            for (const std::string& file : edit::edited_cast(session).characters) {
                if (std::ranges::count(known, file) + std::ranges::count(whole.characters, file) ==
                    0)
                    merged.characters.push_back(file);
            }
            return edit::apply_cast(session, merged);
        };
    };
    session.prepare("Reading characters", check);
    return {};
}

const BakedCrowd* Editor::baked() const {
    return state_->troupe->baked.get();
}

std::vector<EditedCrowd> Editor::crowds() const {
    std::vector<std::string> characters, clips;
    for (const Character& who :
         baked() != nullptr ? std::span(baked()->characters) : std::span<const Character>()) {
        characters.push_back(who.name);
        for (const BakedClip& clip : who.clips) clips.push_back(clip.name);
    }
    std::vector<EditedCrowd> crowds;
    for (const world::CrowdPlan& plan : state_->plan().crowds) {
        crowds.push_back({plan.gathering.name, plan.count, plan.road, plan.area, plan.spacing,
                          plan.lanes, edit::weigh(characters, plan.gathering.characters),
                          edit::weigh(clips, plan.gathering.clips), plan.gathering.scale});
    }
    return crowds;
}

Result<void> Editor::set_crowd(std::uint32_t index, const EditedCrowd& crowd) {
    const edit::Session& session = *state_;
    const std::vector<EditedCrowd> all = crowds();
    POPULACE_TRY(edit::check_index("crowd", index, all.size() + 1));
    if (crowd.road != none) POPULACE_TRY(edit::check_index("road", crowd.road, roads().size()));
    if (session.cast() == nullptr)
        return fail("there is nobody for a crowd", "add a character first");
    const bool adding = index == all.size();
    const EditedCrowd old = adding ? EditedCrowd{.count = none} : all[index];
    return state_->rewrite(adding ? "add crowd" : "change crowd", [&](io::JsonDocument& json) {
        const io::JsonPath map = session.map_path();
        if (adding) json.insert(map / "crowds", index, "{}");
        if (adding && session.draft().world->plan.casts.size() > 1)
            json.set(map / "cast", io::json_text(session.cast()->name));
        edit::ObjectPatch patch(json, map / "crowds" / index);
        if (adding || crowd.name != old.name)
            patch.set("name", io::json_text(unique_name(crowd.name.empty() ? "crowd" : crowd.name,
                                                        names_of(all))));
        patch.whole("count", old.count, crowd.count);
        patch.interval("scale", old.scale, crowd.scale);
        if (crowd.road != old.road) {
            for (const char* key : {"from", "to", "clips"}) patch.erase(key);
        }
        if (crowd.road != none) {
            for (const char* key : {"area", "spacing", "facing"}) patch.erase(key);
            patch.set("road", io::json_text(session.plan().roads[crowd.road].name));
            patch.optional("lanes", old.lanes, crowd.lanes);
        } else {
            for (const char* key : {"road", "lanes", "speed"}) patch.erase(key);
            if (adding || crowd.area != old.area) patch.set("area", edit::area_json(crowd.area));
            patch.optional("spacing", old.spacing, crowd.spacing);
        }
        edit::write_weights(patch, "characters", old.characters, crowd.characters);
        edit::write_weights(patch, "clips", old.clips, crowd.clips);
    });
}

Result<void> Editor::remove_crowd(std::uint32_t index) {
    POPULACE_TRY(edit::check_index("crowd", index, state_->plan().crowds.size()));
    return state_->rewrite("delete crowd", [&](io::JsonDocument& json) {
        const io::JsonPath list = state_->map_path() / "crowds";
        // A seed comes from the place in the list, unless it is given.
        const std::vector<world::CrowdPlan>& crowds = state_->plan().crowds;
        for (std::size_t later = index + 1; later < crowds.size(); ++later)
            json.set(list / later / "seed", std::to_string(crowds[later].gathering.seed));
        json.erase(list / index);
    });
}

}  // namespace populace
