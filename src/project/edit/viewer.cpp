#include "project/edit/viewer.h"

#include "core/fail.h"

namespace populace::edit {
namespace {

struct HasteLevel {
    float size;  ///< Of the picture.
    float plant_reach;
    float coarseness;
    bool shadows;
    bool people;
};

constexpr std::array<HasteLevel, 6> haste_levels{{{1.0F, 1.0F, 1.0F, true, true},
                                                  {0.75F, 0.8F, 1.0F, true, true},
                                                  {0.6F, 0.6F, 1.5F, false, true},
                                                  {0.45F, 0.45F, 2.0F, false, true},
                                                  {0.35F, 0.35F, 3.0F, false, true},
                                                  {0.28F, 0.25F, 4.0F, false, false}}};

/// What a hurried frame aims at, in seconds.
constexpr double quick_on_gpu = 0.025, quick_in_software = 0.1;

Camera camera_at(const Viewpoint& view, const glm::dvec3& origin) {
    const auto distance = static_cast<float>(glm::distance(view.eye, view.look_at));
    return {view.eye - origin,
            view.look_at - origin,
            view.field_of_view,
            std::clamp(distance / 200, 0.02F, 20.0F),
            std::max(60 * distance, 8000.0F),
            origin};
}

Lighting studio_lighting() {
    return {.fog_distance = 120.0F, .shadow_distance = 100.0F};
}

}  // namespace

Result<void> Viewer::fit_frame(const Scene& scene, FoliageQuality quality) {
    if (!software_) {
        POPULACE_TRY(render::Context::create().map([&](const auto& probe) {
            software_ = probe->is_software();
            level_ = *software_ ? 3 : 0;
        }));
    }
    const bool recast = scene.people && scene.people->cast && scene.people->cast != cast_;
    if (frame_ && (recast || quality != quality_)) frame_.reset();
    if (recast) crowd_.reset(), cast_ = scene.people->cast;
    const bool replant = std::exchange(generation_, field_.generation()) != field_.generation() ||
                         plants_ != scene.plants;
    if (plants_ != scene.plants) {
        plants_ = scene.plants;
        meshes_.clear();
        for (const AssetPtr& asset : plants_) meshes_.push_back(asset->mesh);
    }
    if (frame_) return replant ? frame_->set_field(field(), meshes_) : Result<void>();
    quality_ = quality;
    const RendererOptions options{.width = 16,
                                  .height = 16,
                                  .samples = *software_ ? 1U : 4U,
                                  .shadow_side = *software_ ? 2048U : 4096U,
                                  .foliage = quality};
    return render::Frame::create({cast_.get(), &field(), meshes_}, options)
        .map([&](render::Frame&& frame) { frame_.emplace(std::move(frame)); });
}

Result<void> Viewer::move_people(const Scene& scene, double time) {
    double step = time - std::exchange(time_, time);
    if (coming_.valid() && coming_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        Result<MapCrowd> come = coming_.get();
        POPULACE_TRY(come);
        if (people_->cast == cast_) crowd_.emplace(std::move(*come));
        step = time;
    }
    if (!scene.people || scene.people->map.gatherings.empty()) {
        crowd_.reset();
        if (!coming_.valid()) people_ = nullptr;
    } else if (people_ != scene.people && !coming_.valid()) {
        people_ = scene.people;
        coming_ = std::async(std::launch::async,
                             [people = people_] { return populate(people->map, *people->cast); });
    }
    if (crowd_) crowd_->crowd.advance(static_cast<float>(step), executor_);
    return {};
}

Result<void> Viewer::follow(const std::shared_ptr<const Scene>& scene,
                            const ViewportOptions& options, double time) {
    scene_ = scene;
    // Beside a software renderer's frame, a longer turn costs little.
    const double seconds = std::max(options.dragging ? 0.001 : 0.008,
                                    software_.value_or(false) ? last_seconds_ / 3 : 0.0);
    POPULACE_TRY(field_.follow(scene, std::chrono::duration<double>(seconds)));
    POPULACE_TRY(fit_frame(*scene, options.foliage));
    POPULACE_TRY(move_people(*scene, time));
    if (!options.outfit) return frame_->set_stills(scene->stills);
    Result<std::vector<render::Still>> stills = mannequin_.pose(*scene, time);
    POPULACE_TRY(stills);
    outfit_draws_ = stills->size();
    stills->push_back(lawn_);
    return frame_->set_stills(*stills);
}

Result<ViewportFrame> Viewer::draw(const ViewportOptions& options, bool hurry,
                                   const std::function<bool()>& abandon) {
    const HasteLevel& level = haste_levels[hurry ? level_ : 0];
    const auto side = [&](std::uint32_t full) {
        return std::max(static_cast<std::uint32_t>(level.size * static_cast<float>(full)), 1U);
    };
    POPULACE_TRY(frame_->resize(side(options.width), side(options.height)));
    render::Haste haste{options.outfit ? 0.0F : level.plant_reach, level.coarseness, level.shadows,
                        hurry || options.outfit};
    if (!hurry && *software_) haste.abandon = abandon;
    Wind wind = scene_->map.wind;
    wind.time = time_;
    Crowd* crowd = crowd_ && level.people && !options.outfit ? &crowd_->crowd : nullptr;
    const Result<FrameReport> report = frame_->draw(
        crowd, camera_at(options.camera, options.outfit ? glm::dvec3(0.0) : scene_->map.origin),
        options.outfit ? studio_lighting() : scene_->map.lighting, wind, executor_, haste);
    POPULACE_TRY(report);
    if (hurry) {
        const double aim = *software_ ? quick_in_software : quick_on_gpu;
        // One slow frame may only have compiled a shader.
        const double seconds = std::min(report->milliseconds / 1000, 1.2 * last_seconds_ + aim);
        if (seconds > 1.5 * aim && level_ + 1 < haste_levels.size()) ++level_;
        if (seconds < 0.5 * aim && level_ > 0) --level_;
        last_seconds_ = seconds;
    }
    return ViewportFrame{frame_->picture(), &level != haste_levels.data(),
                         options.camera,    options.outfit,
                         *report,           field().size() - field().hidden_count(),
                         outfit_draws_,     frame_->device()};
}

Result<Image> Viewer::portrait(const AssetPtr& asset) {
    constexpr std::uint32_t side = 128;
    if (!studio_) {
        const Model nothing;
        POPULACE_TRY(render::Frame::create({.scenery = {&nothing, 1}},
                                           {.width = side, .height = side, .shadow_side = 0})
                         .map([&](render::Frame&& frame) { studio_.emplace(std::move(frame)); }));
    }
    const render::Still still{{asset, &asset->model}};
    POPULACE_TRY(studio_->set_stills({&still, 1}));
    const Box& box = asset->bounds;
    const float radius = 0.5F * std::max({box.size().x, box.size().y, box.size().z, 1e-4F});
    const glm::vec3 eye = box.center() + 4.8F * radius * glm::normalize(glm::vec3(0.5F, 0.3F, 1));
    const glm::vec3 backdrop(0.5F, 0.56F, 0.62F);
    const Lighting lighting{.sky_color = backdrop,
                            .horizon_color = backdrop,
                            .ground_color = 0.6F * backdrop,
                            .fog_distance = 100 * radius};
    POPULACE_TRY(studio_->draw(nullptr, {eye, box.center(), 0.5F, radius, 100 * radius}, lighting,
                               {}, executor_));
    return studio_->picture();
}

}  // namespace populace::edit
