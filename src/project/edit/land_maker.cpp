#include "project/edit/land_maker.h"

#include "core/fail.h"
#include "project/edit/works.h"
#include "project/world/gatherings.h"
#include "project/world/whereabouts.h"

namespace populace::edit {
namespace {

std::vector<std::string> files_of_roads(const world::MapPlan& plan) {
    std::vector<std::string> files;
    for (const world::RoadPlan& road : plan.roads) {
        files.insert(files.end(), {road.path, road.profile});
        for (const MaterialImage& texture : road.textures) files.push_back(texture.file);
        for (const world::PropPlan& prop : road.props) files.push_back(prop.model);
    }
    return files;
}

}  // namespace

void LandMaker::publish(Worker::Job& job) {
    std::erase_if(heavy_, [](const auto& held) { return held.use_count() <= 1; });
    if (land_ == published_) return;
    heavy_.insert({land_.works, land_.people});
    published_ = land_;
    job.post([this, land = std::make_shared<const Land>(land_)] { outlets_.land(land); });
}

bool LandMaker::make_ground(const Order& order, Worker::Job& job) {
    const world::MapPlan& plan = order.draft.world->plan.maps[order.map];
    std::vector<std::string> files;
    files.reserve(plan.foliage.ground.size());
    for (const GroundSource& source : plan.foliage.ground) files.push_back(source.file);
    terrain_.refresh(plan.foliage.ground, files, [&](Warnings& noted) -> Result<project::Terrain> {
        job.announce("Reading the ground", 0.0F);
        if (files.empty())
            return fail("it names no ground", "give it one with `populace reproject`");
        auto terrain = project::read_terrain(plan.foliage.ground, noted);
        POPULACE_TRY(terrain);
        // The first ray is slow.
        POPULACE_TRY(terrain->ground->pick({}, {0, -1, 0}));
        return terrain;
    });
    terrain_.report(problems_);
    if (land_.map != order.map) land_ = {order.map};
    land_.failure = terrain_.current() ? std::nullopt : terrain_.error();
    if (land_.failure) return false;

    const auto cut = [&](std::shared_ptr<const WorldText> world, Warnings& noted) {
        job.announce("Building roads", 0.2F);
        return make_works(file_, std::move(world), order.map, *terrain_.value(), land_.works.get(),
                          job, noted);
    };
    works_.refresh({{terrain_.serial(), order.map}, plan.recipes.roads}, files_of_roads(plan),
                   [&](Warnings& noted) { return cut(order.draft.world, noted); });
    works_.report(problems_);
    if (works_.current()) {
        land_.works = works_.value();
    } else if (land_.ground != terrain_.serial()) {
        // A road that cannot be built must not keep the user from the rest.
        auto roadless = std::make_shared<WorldText>(*order.draft.world);
        roadless->plan.maps[order.map].roads.clear();
        Warnings told;
        Result<Works> bare = cut(std::move(roadless), told);
        if (!bare) return land_.failure = bare.error(), false;
        land_.works = std::make_shared<Works>(std::move(*bare));
    }
    land_.ground = terrain_.serial();
    return true;
}

void LandMaker::read_buildings(const world::MapPlan& plan, Worker::Job& job) {
    std::set<std::string> models;
    for (const world::BuildingPlan& building : plan.buildings) models.insert(building.model);
    for (const std::string& model : models) {
        Cached<bool, Asset>& cached = buildings_[model];
        cached.refresh(true, {&model, 1}, [&](Warnings& noted) {
            job.announce("Reading buildings", 0.35F);
            return read_building_asset(model, noted);
        });
        cached.report(problems_);
        if (cached.value()) land_.buildings[model] = cached.value();
    }
}

void LandMaker::place_buildings(const world::MapPlan& plan) {
    plots_.refresh({land_.works, land_.buildings, plan.recipes.rest}, {}, [&](Warnings& noted) {
        Plots plots{plan.grid};
        for (const world::BuildingPlan& one : plan.buildings) {
            Warnings own;
            plots.placed.emplace_back(one, place_on(land_, one, plan.grid, own));
            project::Whereabouts(file_, one.line, "building", one.name).pass_on(own, noted);
        }
        return plots;
    });
    land_.plots = plots_.value();
}

void LandMaker::read_plants(const Order& order, Worker::Job& job) {
    const world::MapPlan& plan = order.draft.world->plan.maps[order.map];
    std::map<PlantKey, const Species*> wanted;
    for (const Species& species : plan.foliage.species) wanted[key_of(species)] = &species;
    for (const std::string& file : plan.painted) {
        for (const Species& species : order.draft.beds[order.draft.bed_of(file)]->setup.species)
            wanted[key_of(species)] = &species;
    }
    std::erase_if(plants_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    if (plants_.size() < wanted.size()) job.announce("Reading plants", 0.45F);
    std::vector<std::pair<const Species*, Cached<bool, Asset>*>> tasks;
    tasks.reserve(wanted.size());
    for (const auto& [key, species] : wanted) tasks.emplace_back(species, &plants_[key]);
    job.for_each(tasks.size(), [&](std::size_t t, unsigned) {
        const Species& species = *tasks[t].first;
        tasks[t].second->refresh(true, {&species.model, 1},
                                 [&](Warnings& noted) { return read_plant_asset(species, noted); });
    });
    land_.plants.clear();
    for (const auto& [key, cached] : plants_) {
        cached.report(problems_);
        if (cached.value()) land_.plants[key] = cached.value();
    }
}

void LandMaker::sow(const world::MapPlan& plan, Worker::Job& job) {
    const Result<Field> sized = Field::create(plan.foliage);
    if (!sized) return problems_.push_back({EditorNotice::Level::error, sized.error().message()});
    const FieldSetup& setup = sized->setup();
    layers_.resize(setup.layers.size());
    Serials sources{land_.ground};
    Cells cells;
    for (std::uint32_t l = 0; l < layers_.size(); ++l) {
        const Layer& layer = setup.layers[l];
        layers_[l].refresh({sources, rules_of(setup, l)}, {&layer.mask, 1}, [&](Warnings& noted) {
            job.announce(fmt::format("Scattering {}", layer.name),
                         0.6F + 0.3F * l / layers_.size());
            return sow_layer(setup, l, cells, *terrain_.value()->ground, job, noted);
        });
        layers_[l].report(problems_);
        if (!layers_[l].current()) continue;
        cells.insert(cells.end(), layers_[l].value()->begin(), layers_[l].value()->end());
        if (layer.clearance > 0.0F) sources.push_back(layers_[l].serial());
    }
    if (land_.sown && land_.sown->setup == setup && *land_.sown->cells == cells) return;
    land_.sown = std::make_shared<Bed>(Bed{{}, setup, std::make_shared<Cells>(std::move(cells))});
}

void LandMaker::settle(const Order& order, const BedPtr& old, Worker::Job& job) {
    const Serials key{old->edition, land_.ground};
    if (const auto& [failed, notice] = unsettled_[old->file]; failed == key)
        return problems_.push_back(notice);
    Bed bed = *old;
    for (Species& species : bed.setup.species) {
        if (const auto asset = land_.plants.find(key_of(species)); asset != land_.plants.end())
            species.bounds = asset->second->bounds;
    }
    if (bed.ground == land_.ground && !bed.sown_as && bed.setup == old->setup) return;
    const Ground& ground = *terrain_.value()->ground;
    Warnings warnings;
    const auto put_back = [&](Field&& field) {
        return reproject(field, ground, job).map([&](const ReprojectReport& report) {
            if (!report.stranded.empty())
                warnings.push_back(fmt::format(
                    "{}: {} plants have nowhere to stand on this ground, and stay where they were",
                    bed.file.string(), report.stranded.size()));
            if (report.moved == 0) return;
            bed.cells = cells_of(std::move(field));
            // A world's build does this too, so its fields need no saving for it.
            if (!order.draft.world->json) bed.edition = fresh_serial();
        });
    };
    Result<void> result;
    if (std::exchange(bed.ground, land_.ground) != land_.ground) {
        bed.by_hand = nullptr;
        job.announce("Putting plants on the ground", 0.9F);
        result = field_of(bed.setup, *bed.cells).and_then(put_back);
    }
    if (result && bed.sown_as) {
        job.announce("Scattering", 0.5F);
        const auto& sources = order.draft.world->plan.maps[order.map].foliage.ground;
        result = sow_again(bed, sources, ground, job, warnings).map([&](Cells&& cells) {
            bed.cells = std::make_shared<Cells>(std::move(cells));
            bed.sown_as = nullptr;
            bed.edition = fresh_serial();
        });
    }
    if (!result) {
        problems_.push_back({EditorNotice::Level::error, result.error().message()});
        unsettled_[old->file] = {key, problems_.back()};
        return;
    }
    job.post([this, old, settled = std::make_shared<const Bed>(std::move(bed)), warnings] {
        outlets_.bed(old, settled, warnings);
    });
}

void LandMaker::place_people(const Order& order, Worker::Job& job) {
    const world::MapPlan& plan = order.draft.world->plan.maps[order.map];
    if (!works_.current()) return;
    const Works& works = *land_.works;
    plots_.report(problems_);
    people_.refresh({plots_.serial(), order.cast}, {}, [&](Warnings& noted) -> Result<People> {
        People people{project::map_on(plan, *works.terrain), order.cast};
        for (const auto& [one, building] : land_.plots->placed) {
            if (!building.cells.empty()) people.map.buildings.push_back(building);
        }
        if (!order.cast || plan.crowds.empty()) return people;
        job.announce("Placing people", 0.95F);
        POPULACE_TRY(project::place_crowds(file_, plan.crowds,
                                           works.world->plan.maps[order.map].roads, works.roads,
                                           *order.cast, people.map, noted));
        return people;
    });
    people_.report(problems_);
    if (people_.current()) land_.people = people_.value();
}

void LandMaker::make(const Order& order, Worker::Job& job) {
    const world::MapPlan& plan = order.draft.world->plan.maps[order.map];
    problems_.clear();
    if (make_ground(order, job)) {
        read_buildings(plan, job);
        place_buildings(plan);
        publish(job);
        read_plants(order, job);
        sow(plan, job);
        publish(job);
        for (const std::string& file : plan.painted)
            settle(order, order.draft.beds[order.draft.bed_of(file)], job);
        place_people(order, job);
    }
    land_.problems = problems_;
    publish(job);
}

}  // namespace populace::edit
