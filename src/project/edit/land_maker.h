#pragma once

#include <set>

#include "project/edit/cached.h"
#include "project/edit/land.h"
#include "project/edit/worker.h"

namespace populace::edit {

/// Makes a map from a draft, redoing only what has changed there or on disk. One worker uses it.
class LandMaker {
public:
    struct Order {
        Draft draft;
        std::uint32_t map = 0;
        std::shared_ptr<const BakedCrowd> cast;
    };

    /// They are posted: the land after each stage that changed it, and each bed that was settled.
    struct Outlets {
        std::function<void(std::shared_ptr<const Land>)> land;
        std::function<void(const BedPtr& old, const BedPtr& settled, const Warnings&)> bed;
    };

    LandMaker(std::filesystem::path file, Outlets outlets)
        : file_(std::move(file)), outlets_(std::move(outlets)) {}

    void make(const Order& order, Worker::Job& job);

private:
    using Serials = std::vector<std::uint64_t>;

    bool make_ground(const Order& order, Worker::Job& job);
    void read_buildings(const world::MapPlan& plan, Worker::Job& job);
    void place_buildings(const world::MapPlan& plan);
    void read_plants(const Order& order, Worker::Job& job);
    void sow(const world::MapPlan& plan, Worker::Job& job);
    void settle(const Order& order, const BedPtr& old, Worker::Job& job);
    void place_people(const Order& order, Worker::Job& job);
    void publish(Worker::Job& job);

    std::filesystem::path file_;
    Outlets outlets_;
    Land land_;
    Land published_;
    /// Kept until nobody else holds them, since freeing them would hold up a frame.
    std::set<std::shared_ptr<const void>> heavy_;
    std::vector<EditorNotice> problems_;

    Cached<std::vector<GroundSource>, project::Terrain> terrain_;
    Cached<std::pair<Serials, std::string>, Works> works_;
    std::map<std::string, Cached<bool, Asset>> buildings_;
    Cached<std::tuple<std::shared_ptr<const Works>, std::map<std::string, AssetPtr>, std::string>,
           Plots>
        plots_;
    std::map<PlantKey, Cached<bool, Asset>> plants_;
    std::vector<Cached<std::pair<Serials, FieldSetup>, Cells>> layers_;
    std::map<std::filesystem::path, std::pair<Serials, EditorNotice>>
        unsettled_;  ///< Beds that failed.
    Cached<std::pair<std::uint64_t, std::shared_ptr<const BakedCrowd>>, People> people_;
};

}  // namespace populace::edit
