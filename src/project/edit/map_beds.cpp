#include "project/edit/map_beds.h"

#include "core/fail.h"
#include "core/names.h"
#include "populace/internal/file_io.h"
#include "project/file_names.h"

namespace populace::edit {

Result<void> change_bed(Draft& draft, std::uint32_t index,
                        const std::function<void(FieldSetup&)>& change) {
    const Bed& bed = *draft.beds[index];
    FieldSetup setup = bed.setup;
    change(setup);
    return Field::create(std::move(setup)).map([&](const Field& checked) {
        if (checked.setup() != bed.setup)
            draft.beds[index] = std::make_shared<Bed>(bed.with(checked.setup()));
    });
}

Result<Draft> with_species(const Session& session, Draft draft, Species species,
                           const Layer& layer) {
    const world::MapPlan& plan = draft.world->plan.maps[session.map];
    std::filesystem::path file = plan.painted.empty() ? "" : plan.painted.back();
    if (file.empty()) {
        const std::filesystem::path folder = session.keeper.document().file.parent_path();
        std::error_code absent;
        for (project::FileNames names; file.empty() || Stamp::of(find_file(file)) != Stamp{} ||
                                       std::filesystem::is_symlink(file, absent) ||
                                       draft.bed_of(file) != none;)
            file = folder / names.take(plan.map.name, ".foliage");
        draft.beds.push_back(std::make_shared<Bed>(
            Bed{.file = file, .setup = {plan.foliage.ground}, .ground = session.land->ground}));
        Result<Draft> listed = session.rewritten(draft, [&](io::JsonDocument& json) {
            json.insert(session.map_path() / "foliage" / "painted", 0, session.path_json(file));
        });
        POPULACE_TRY(listed);
        draft = std::move(*listed);
    }
    POPULACE_TRY(change_bed(draft, draft.bed_of(file), [&](FieldSetup& setup) {
        if (index_of(setup.layers, layer.name) == none) setup.layers.push_back(layer);
        species.layer = index_of(setup.layers, layer.name);
        setup.species.push_back(species);
    }));
    return draft;
}

float usual_spacing(const Box& bounds) {
    const glm::vec3 size = bounds.size();
    return size.y > 1.5F ? 0.6F * std::max(size.x, size.z) : 0.0F;
}

Result<void> check_settled(const Session& session) {
    const auto settled = [&](const std::string& file) {
        const Bed& bed = *session.draft().beds[session.draft().bed_of(file)];
        return bed.ground == session.land->ground && !bed.sown_as;
    };
    if (session.land->works && std::ranges::all_of(session.plan().painted, settled)) return {};
    return fail("the plants are still being put on the ground",
                "wait for that, or undo what started it");
}

}  // namespace populace::edit
