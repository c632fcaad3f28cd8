#pragma once

#include <future>

#include "populace/internal/viewport.h"
#include "project/edit/mannequin.h"
#include "project/edit/shown_field.h"
#include "render/frame.h"

namespace populace::edit {

/// Draws scenes, uploading only what differs from the last. One thread makes and uses it.
class Viewer {
public:
    explicit Viewer(Executor& executor) : executor_(executor) {}

    /// Brings the field, the people and what the GPU holds up to date, or part of the way.
    [[nodiscard]] Result<void> follow(const std::shared_ptr<const Scene>& scene,
                                      const ViewportOptions& options, double time);

    /// Draws what was last followed. In a `hurry` it gives up as much detail as it must to be
    /// quick. Otherwise a slow renderer asks `abandon` now and then.
    [[nodiscard]] Result<ViewportFrame> draw(const ViewportOptions& options, bool hurry,
                                             const std::function<bool()>& abandon);

    [[nodiscard]] Result<Image> portrait(const AssetPtr& asset);

    [[nodiscard]] bool settled() const { return field_.settled() && !coming_.valid(); }
    [[nodiscard]] const Field& field() const { return field_.field(); }

    /// How many plants' records have been sent to the GPU.
    [[nodiscard]] std::uint64_t uploaded() const { return frame_ ? frame_->uploaded() : 0; }

private:
    [[nodiscard]] Result<void> fit_frame(const Scene& scene, FoliageQuality quality);
    [[nodiscard]] Result<void> move_people(const Scene& scene, double time);

    Executor& executor_;
    std::shared_ptr<const Scene> scene_;
    double time_ = 0.0;
    ShownField field_;
    Mannequin mannequin_;
    render::Still lawn_ = lawn(200.0F);
    std::uint32_t outfit_draws_ = 0;
    std::shared_ptr<const People> people_;
    std::future<Result<MapCrowd>> coming_;  ///< Of `people_`. Dressing them takes many frames.
    std::optional<MapCrowd> crowd_;

    std::optional<bool> software_;
    std::size_t level_ = 0;  ///< Of haste.
    double last_seconds_ = 0.0;

    // What the frame was given.
    std::shared_ptr<const BakedCrowd> cast_;
    FoliageQuality quality_ = FoliageQuality::high;
    std::uint64_t generation_ = 0;
    std::vector<AssetPtr> plants_;
    std::vector<PlantMesh> meshes_;
    std::optional<render::Frame> frame_;
    std::optional<render::Frame> studio_;
};

}  // namespace populace::edit
