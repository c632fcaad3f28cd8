#pragma once

#include "project/world/builder.h"
#include "project/world/terrain.h"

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
    [[nodiscard]] std::vector<Batch> batches();

    [[nodiscard]] std::filesystem::path file(std::string_view name) const {
        return places_.build / places_.folder / name;
    }

private:
    Result<Terrain*> terrain(Warnings& warnings);
    Result<Roadworks*> roadworks(Warnings& warnings);
    Result<Field*> sown(Warnings& warnings);
    Result<Field*> cleared(Warnings& warnings);
    void prepare(bool with_plants);

    Result<Files> make_sowing(Executor& executor, Warnings& warnings);
    Result<Files> make_levels(Executor& executor, Warnings& warnings);
    Result<Files> make_buildings(Executor& executor, Warnings& warnings);
    Result<Files> make_ground(Executor& executor, Warnings& warnings);
    Result<Files> make_roads(Executor& executor, Warnings& warnings);
    Result<Files> make_plants(Executor& executor, Warnings& warnings);
    Result<Files> make_map(Executor& executor, Warnings& warnings);

    [[nodiscard]] bool has_plants() const;
    [[nodiscard]] std::vector<GroundSource> built_ground() const;

    const world::MapPlan& plan_;
    Places places_;
    Executor& executor_;
    Shared<Terrain> terrain_;
    Shared<Roadworks> roadworks_;
    Shared<Field> sown_;
    Shared<Field> cleared_;
};

}  // namespace populace::project
