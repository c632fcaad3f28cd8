#include "project/edit/cast_maker.h"

#include "core/fail.h"
#include "core/names.h"
#include "populace/dress_files.h"
#include "populace/internal/inspect.h"
#include "populace/model_files.h"
#include "project/bake_sources.h"
#include "project/sources.h"
#include "project/wardrobe_models.h"
#include "project/world/gatherings.h"
#include "project/world/whereabouts.h"
#include "world/habits.h"

namespace populace::edit {
namespace {

Result<BakedCrowd> bake_with_progress(const std::vector<std::string>& characters,
                                      const BakeFilesOptions& options, const std::string& task,
                                      Worker::Job& job, Warnings& warnings,
                                      bool may_stand_still = false) {
    job.announce(task, 0.0F, 1.0F);
    const std::vector<std::filesystem::path> paths(characters.begin(), characters.end());
    return project::bake_sources(paths, {}, job, warnings, options, may_stand_still);
}

}  // namespace

Result<std::vector<std::string>> clips_in(const std::filesystem::path& character,
                                          const SourceOptions& options, Executor& executor) {
    Warnings told_by_the_bake;
    if (!is_wardrobe_file(character))
        return project::read_source(character, executor, told_by_the_bake, options)
            .map([](const Model& model) { return names_of(model.clips); });
    const Result<WardrobeFile> file = read_wardrobe(character);
    POPULACE_TRY(file);
    const Outfit bare{{0}, std::vector<Choice>(file->wardrobe.slots.size())};
    return project::open_wardrobe(*file, &bare, executor, told_by_the_bake, options)
        .map(
            [](const project::WardrobeModels& models) { return names_of(models.rig_of(0).clips); });
}

Result<FittingRoom> CastMaker::make_room(const world::CastPlan& plan, Worker::Job& job) const {
    BakeFilesOptions options = project::bake_options_of(plan);
    FittingRoom room{.source = options.source};
    Warnings unused;
    for (const std::string& character : plan.characters) {
        if (is_wardrobe_file(character)) room.wardrobe = character;
    }
    if (!room.wardrobe.empty() && baked_.current()) room.baked = baked_.value();
    if (room.wardrobe.empty()) {
        job.announce("Taking the character apart", 0.0F);
        room.scratch = std::make_unique<io::ScratchFolder>();
        const Result<std::filesystem::path> folder = room.scratch->make();
        POPULACE_TRY(folder);
        POPULACE_TRY(split_file(plan.characters[0], *folder, job, unused, room.source));
        room.wardrobe = *folder / "wardrobe.json";
        room.source = {};
    }
    if (!room.baked) {
        const Result<std::vector<std::string>> clips = clips_in(room.wardrobe, room.source, job);
        POPULACE_TRY(clips);
        options = {room.source, {.encoding = Encoding::bone}};
        for (const std::uint32_t clip : choose_clips(*clips, {}))
            options.bake.clips.push_back((*clips)[clip]);
        Result<BakedCrowd> baked = bake_with_progress({room.wardrobe.string()}, options,
                                                      "Fitting the wardrobe", job, unused, true);
        POPULACE_TRY(baked);
        room.baked = std::make_shared<BakedCrowd>(std::move(*baked));
    }
    for (std::uint32_t c = 0; c < room.baked->characters.size(); ++c) {
        if (room.baked->characters[c].bodies.empty()) continue;
        Result<Closet> closet = Closet::create(*room.baked, c);
        POPULACE_TRY(closet);
        room.closets.emplace(c, std::move(*closet));
    }
    room.by_default = default_outfit(room.baked->wardrobe).value_or(Outfit());
    return room;
}

void CastMaker::publish(Worker::Job& job) {
    if (troupe_ == published_) return;
    published_ = troupe_;
    job.post([this, troupe = std::make_shared<const Troupe>(troupe_)] { outlet_(troupe); });
}

void CastMaker::make(const world::CastPlan& plan, bool for_crowds, Worker::Job& job) {
    if (troupe_.name != plan.name) troupe_ = {plan.name};
    const BakeFilesOptions options = project::bake_options_of(plan);
    if (for_crowds) {
        std::vector<std::string> files = plan.characters;
        files.insert(files.end(), plan.animations.begin(), plan.animations.end());
        clips_.refresh(files, files, [&](Warnings&) -> Result<std::vector<std::string>> {
            job.announce("Reading characters", 0.0F);
            std::vector<std::string> all;
            for (const std::string& character : plan.characters) {
                const auto clips = clips_in(character, options.source, job);
                POPULACE_TRY(clips);
                for (const std::string& clip : *clips) {
                    if (std::ranges::count(all, clip) == 0) all.push_back(clip);
                }
            }
            return all;
        });
        troupe_.clips = clips_.value();
        publish(job);
        baked_.refresh(plan.recipe, files, [&](Warnings& noted) {
            return project::Whereabouts(file_, plan.line, "cast", plan.name)
                .of(bake_with_progress(plan.characters, options, "Baking the cast", job, noted));
        });
        troupe_.problems.clear();
        baked_.report(troupe_.problems);
        if (baked_.current()) troupe_.baked = baked_.value();
        publish(job);
    }
    room_.refresh({plan.recipe, baked_.serial()}, plan.characters,
                  [&](Warnings&) { return make_room(plan, job); });
    if (room_.current()) troupe_.room = room_.value();
    troupe_.no_room = room_.error();
    publish(job);
}

}  // namespace populace::edit
