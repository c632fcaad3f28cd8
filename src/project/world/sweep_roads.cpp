#include <algorithm>

#include "core/names.h"
#include "populace/image_io.h"
#include "project/profile_source.h"
#include "project/sources.h"
#include "project/swept_model.h"
#include "project/world/roads.h"
#include "world/bake/structures.h"

namespace populace::project {
namespace {

class RoadSweeper {
public:
    RoadSweeper(std::span<const world::Course> courses, const world::Site& site, Executor& executor)
        : courses_(courses), site_(site), executor_(executor) {}

    Result<void> add(const world::Course& course, Warnings& warnings) {
        road_ = course.road;
        materials_.clear();
        const Result<SweepPlan> plan = sweep(road_->name, course.section, course.curve);
        POPULACE_TRY(plan);
        for (const SweepNote& note : plan->notes) {
            if (note.kind != SweepNote::Kind::fold && note.kind != SweepNote::Kind::reversal)
                continue;
            warnings.push_back(fmt::format("{:.0f} m along, it bends more tightly than it is wide",
                                           note.distance));
            break;
        }
        for (const world::PropPlan& prop : road_->props)
            POPULACE_TRY(add_props(prop, course, *plan, warnings));
        for (const world::Span& span : course.spans) POPULACE_TRY(add_span(course, span));
        for (const MaterialImage& texture : road_->textures) {
            const std::string& glob = texture.material;
            if (!matches(glob, materials_))
                return tl::unexpected(no_such_name({}, "material", glob, materials_));
        }
        return {};
    }

    Result<void> add(const std::filesystem::path& file, std::span<const world::Course> courses,
                     Warnings& warnings) {
        for (const world::Course& course : courses) {
            const Whereabouts here(file, course.road->line, "road", course.road->name);
            Warnings noted;
            POPULACE_TRY(here.of(add(course, noted)));
            here.pass_on(noted, warnings);
        }
        return {};
    }

    SweptModel& model() { return model_; }

private:
    static bool matches(const std::string& glob, std::span<const std::string> names) {
        return std::ranges::any_of(names,
                                   [&](const std::string& name) { return glob_match(glob, name); });
    }

    Result<void> add_texture(const MaterialImage& supply, Model& looks) {
        for (Material& material : looks.materials) {
            if (!glob_match(supply.material, material.name)) continue;
            if (!images_.contains(supply.file)) {
                Result<Image> image = read_image(supply.file);
                POPULACE_TRY(image);
                // Only its file is stored, and many sweeps may copy it.
                if (!image->encoded.empty())
                    *image = {.name = image->name, .encoded = image->encoded};
                images_[supply.file] = std::move(*image);
            }
            material.base_color = glm::vec4(1.0F);
            material.base_color_map = Texture{static_cast<std::uint32_t>(looks.images.size())};
            looks.images.push_back(images_[supply.file]);
        }
        return {};
    }

    /// With `plain_caps` they look like the section's first material.
    Result<SweepPlan> sweep(const std::string& name, const Section& section, const Curve& curve,
                            bool plain_caps = false) {
        Model looks;
        POPULACE_TRY(add_sweep_materials(section, {}, looks));
        const std::vector<std::string> names = names_of(looks.materials);
        for (const std::string& material : names) {
            if (std::ranges::count(materials_, material) == 0) materials_.push_back(material);
        }
        for (const MaterialImage& texture : road_->textures)
            POPULACE_TRY(add_texture(texture, looks));
        if (plain_caps) looks.materials.back() = looks.materials.front();
        model_.use_materials(looks);
        const Result<Profile> profile = Profile::create(section);
        POPULACE_TRY(profile);
        // Stonework is not stretched with the road.
        const UvMode uv = plain_caps ? UvMode::tile : road_->uv;
        Result<SweepPlan> plan = sweeper_.plan(*profile, curve, {.uv = uv, .tile = road_->tile});
        POPULACE_TRY(plan);
        POPULACE_TRY(model_.add(name, sweeper_, *plan, true, false, executor_));
        return plan;
    }

    Result<void> add_span(const world::Course& course, const world::Span& span) {
        const std::string name =
            road_->name + (span.plan.passage == world::Passage::tunnel ? " tunnel" : " bridge");
        const bool stone = span.plan.profile.empty();
        POPULACE_TRY(sweep(name, span.section, course.line(span.first, span.last), stone));
        if (!stone) return {};
        const auto parts = world::masonry_for(course, span, courses_, site_);
        POPULACE_TRY(parts);
        for (const world::Masonry& part : *parts)
            POPULACE_TRY(sweep(name + " masonry", part.section, part.curve, true));
        return {};
    }

    /// The road must be the sweep that is planned. Tunnels have no room for props.
    Result<void> add_props(const world::PropPlan& prop, const world::Course& course,
                           const SweepPlan& plan, Warnings& warnings) {
        const auto [known, fresh] = props_.try_emplace(prop.model);
        if (fresh) {
            Result<Model> still = read_still(prop.model, executor_, warnings);
            POPULACE_TRY(still);
            known->second = model_.add_prop(std::move(*still));
        }
        std::vector<Transform> places, middles;
        PropOptions centred = prop.options;
        centred.offset = {};
        POPULACE_TRY(sweeper_.place_props(prop.options, places));
        POPULACE_TRY(sweeper_.place_props(centred, middles));
        std::size_t kept = 0;
        for (std::size_t p = 0; p < places.size(); ++p) {
            if (!in_tunnel(course, plan.origin + glm::dvec3(middles[p].translation)))
                places[kept++] = places[p];
        }
        if (places.empty())
            warnings.push_back(prop.model + ": the road ends before the first of them would stand");
        model_.place_prop(known->second, plan.origin, std::span(places).first(kept));
        return {};
    }

    static bool in_tunnel(const world::Course& course, const glm::dvec3& point) {
        return std::ranges::any_of(course.spans, [&](const world::Span& span) {
            const std::span posts =
                std::span(course.posts).subspan(span.first, span.last - span.first + 1);
            return span.plan.passage == world::Passage::tunnel &&
                   std::ranges::any_of(posts, [&](const world::Post& post) {
                       return glm::distance(post.centre, point) < 1.5;
                   });
        });
    }

    std::span<const world::Course> courses_;
    const world::Site& site_;
    Executor& executor_;
    SweptModel model_{"roads"};
    Sweeper sweeper_;
    std::map<std::string, std::size_t> props_;
    const world::RoadPlan* road_ = nullptr;
    std::map<std::string, Image> images_;
    std::vector<std::string> materials_;  ///< Those that the course has shown so far.
};

}  // namespace

Result<io::PlannedFile> sweep_roads(const std::filesystem::path& file,
                                    std::span<const world::Course> courses, const world::Site& site,
                                    const std::filesystem::path& output, Executor& executor,
                                    Warnings& warnings) {
    RoadSweeper sweeper(courses, site, executor);
    POPULACE_TRY(sweeper.add(file, courses, warnings));
    return sweeper.model().encode(output);
}

Result<Model> model_roads(const std::filesystem::path& file, std::span<const world::Course> chosen,
                          std::span<const world::Course> courses, const world::Site& site,
                          Executor& executor, Warnings& warnings) {
    RoadSweeper sweeper(courses, site, executor);
    POPULACE_TRY(sweeper.add(file, chosen, warnings));
    return sweeper.model().take();
}

}  // namespace populace::project
