#include <glm/gtc/matrix_transform.hpp>

#include "core/fail.h"
#include "project/edit/object_patch.h"
#include "project/edit/session.h"

namespace populace {
namespace {

std::string cell_json(glm::ivec2 at) {
    return fmt::format("[{}, {}]", at.x, at.y);
}

/// From -180 to 180 degrees, to a hundredth.
double heading_degrees(float heading) {
    return std::round(100 * std::remainder(heading * edit::ObjectPatch::degrees, 360.0)) / 100;
}

}  // namespace

glm::dmat4 Editor::grid() const {
    const world::GridPlan& grid = state_->plan().grid;
    const glm::dmat4 moved = glm::translate(glm::dmat4(1.0), {grid.origin.x, 0, grid.origin.y});
    return glm::scale(glm::rotate(moved, double{grid.heading}, {0, 1, 0}),
                      {grid.cell_size, 1, grid.cell_size});
}

std::span<const EditedBuilding> Editor::buildings() const {
    return state_->layout().buildings;
}

Result<void> Editor::add_building(const std::filesystem::path& model, glm::ivec2 at,
                                  float heading) {
    edit::Session& session = *state_;
    const std::string file = edit::whole_path(model).string();
    const auto add = [&session, file, at, heading] {
        return session.rewrite("add building", [&](io::JsonDocument& json) {
            const io::JsonPath list = session.map_path() / "buildings";
            const std::size_t index = session.plan().buildings.size();
            json.insert(list, index,
                        fmt::format(R"({{"model": {}, "at": {}}})", session.path_json(file),
                                    cell_json(at)));
            edit::ObjectPatch(json, list / index).optional("heading", 0, heading_degrees(heading));
        });
    };
    if (kind() != Kind::world || session.land->buildings.contains(file)) return add();
    session.prepare("Reading " + model.filename().string(), [file, add](Executor&, Warnings&) {
        Warnings told_by_the_land;
        return edit::read_building_asset(file, told_by_the_land).map([&](const edit::Asset&) {
            return edit::Session::Command(add);
        });
    });
    return {};
}

Result<void> Editor::move_building(std::uint32_t index, glm::ivec2 at, float heading) {
    const std::vector<world::BuildingPlan>& plans = state_->plan().buildings;
    POPULACE_TRY(edit::check_index("building", index, plans.size()));
    return state_->rewrite("move building", [&](io::JsonDocument& json) {
        edit::ObjectPatch patch(json, state_->map_path() / "buildings" / index);
        if (at != plans[index].at) patch.set("at", cell_json(at));
        if (heading != plans[index].heading)
            patch.optional("heading", NAN, heading_degrees(heading));
    });
}

Result<void> Editor::remove_building(std::uint32_t index) {
    POPULACE_TRY(edit::check_index("building", index, state_->plan().buildings.size()));
    return state_->rewrite("delete building", [&](io::JsonDocument& json) {
        json.erase(state_->map_path() / "buildings" / index);
    });
}

}  // namespace populace
