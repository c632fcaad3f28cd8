#pragma once

#include "project/world/builder.h"
#include "project/world/dwellers.h"

namespace populace::project {

/// The steps that build one map, and the work that they share.
class MapSteps {
public:
    struct Places {
        std::filesystem::path world;
        std::filesystem::path build;
        std::string folder;  ///< The map's, within that.
        std::string cast;    ///< Likewise its cast's file, if it has one.
    };

    MapSteps(const world::MapPlan& plan, Places places, Executor& executor)
        : plan_(plan), places_(std::move(places)), executor_(executor) {}

    /// In order. They borrow this object.
    [[nodiscard]] std::vector<Step> steps();

    [[nodiscard]] std::filesystem::path file(std::string_view name) const {
        return places_.build / places_.folder / name;
    }

private:
    Result<Terrain*> terrain(Warnings& warnings);
    Result<Roadworks*> roadworks(Warnings& warnings);
    Result<Village*> village(Warnings& warnings);

    Result<Files> make_sowing(Warnings& warnings);
    Result<Files> make_ground(Warnings& warnings);
    Result<Files> make_roads(Warnings& warnings);
    Result<Files> make_plants(Warnings& warnings);
    Result<Files> make_buildings(Warnings& warnings);
    Result<Files> make_map(Warnings& warnings);

    [[nodiscard]] bool has_plants() const;
    [[nodiscard]] std::vector<GroundSource> built_ground() const;

    const world::MapPlan& plan_;
    Places places_;
    Executor& executor_;
    Shared<Terrain> terrain_;
    Shared<Roadworks> roadworks_;
    Shared<Village> village_;
};

}  // namespace populace::project
