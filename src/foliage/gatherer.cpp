#include "foliage/gatherer.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/fail.h"
#include "core/prefetch.h"
#include "foliage/cull.h"
#include "foliage/reach.h"
#include "geometry/frustum.h"

namespace populace::foliage {

Result<void> check_levels(std::span<const float> levels) {
    const auto out_of_order = [](float a, float b) { return !(a <= b); };
    if (!levels.empty() && levels.size() <= max_levels && levels[0] == 0.0F &&
        std::adjacent_find(levels.begin(), levels.end(), out_of_order) == levels.end())
        return {};
    return fail(
        fmt::format("the levels are not 1 to {} pixel sizes that rise from zero", max_levels),
        "give those of the species' plant model");
}

Thinning thinning_in(const FieldView& view, const Species& species) {
    // Far enough for any view, and dense enough to leave every rank whole.
    if (!view.thin) return {1e18F, 2e18F, 1.0F};
    return Thinning::of(species, view.detail, view.density);
}

glm::mat4 matrix_of(const Plant& plant, const Species& species, const glm::vec3& root,
                    float growth) {
    const Transform place = plant.transform(species);
    const glm::vec3 sunk = (place.translation - plant.offset()) * growth;
    return Transform{root + sunk, place.rotation, place.scale * growth}.matrix();
}

Gatherer::Gatherer(const Field& field)
    : field_(&field), levels_(field.setup().species.size(), {0.0F}) {}

Result<void> Gatherer::set_levels(std::uint32_t species, std::span<const float> levels) {
    if (species >= levels_.size()) {
        return fail(
            fmt::format("there is no species {}; the field has {}", species, levels_.size()),
            "count from zero");
    }
    POPULACE_TRY(check_levels(levels));
    levels_[species].assign(levels.begin(), levels.end());
    return {};
}

void Gatherer::gather(const Sight& sight, Executor& executor) {
    count_ = 0;
    draws_.clear();
    sight_ = sight;
    cull(*field_, sight.view, sight.shadow_texel, ranges_);
    sort_runs();
    cut_batches();
    executor.for_each(batches_.size(), [&](std::size_t b, unsigned) { judge(batches_[b]); });
    lay_out();
    executor.for_each(batches_.size(), [&](std::size_t b, unsigned) { copy(batches_[b]); });
}

Thinning Gatherer::thinning_of(std::uint32_t species) const {
    return thinning_in(sight_.view, field_->setup().species[species]);
}

void Gatherer::sort_runs() {
    ends_.assign(levels_.size() + 1, 0);
    for (const PlantRange& range : ranges_) ++ends_[range.species + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    runs_.resize(ranges_.size());
    for (const PlantRange& range : ranges_) {
        const CellView cell = field_->cell(range.cell);
        runs_[ends_[range.species]++] = {cell.plants.subspan(range.first),
                                         cell.origin - sight_.view.origin, range.count};
    }
}

void Gatherer::cut_batches() {
    constexpr std::size_t batch_plants = 8192;
    batches_.clear();
    std::size_t plants = 0;
    for (std::uint32_t species = 0, run = 0; species < levels_.size(); ++species) {
        while (run < ends_[species]) {
            const std::uint32_t first_run = run;
            const std::size_t first_plant = plants;
            while (run < ends_[species] && plants - first_plant < batch_plants)
                plants += runs_[run++].count;
            batches_.push_back(
                {species, std::span(runs_).subspan(first_run, run - first_run), first_plant});
            plants += verdict_slack;
        }
    }
    if (verdicts_.size() < plants) verdicts_.resize(plants + plants / 4);
}

/// Thinned runs are short and far apart, so most of the time would go on waiting for them.
void Gatherer::fetch_ahead(const Run& run) const {
    constexpr std::ptrdiff_t ahead = 6;
    if (&runs_.back() - &run >= ahead) prefetch<256>((&run)[ahead].onward.data());
}

void Gatherer::judge(Batch& batch) {
    const std::span<const float> levels = levels_[batch.species];
    const LevelRules rules{sight_.view.eye, sight_.pixel_angle, sight_.shadow_texel,
                           thinning_of(batch.species), levels.subspan(1)};
    const Frustum frustum(sight_.view.to_clip);
    const float reach = reach_of(field_->setup().species[batch.species]);
    std::uint8_t* const first = verdicts_.data() + batch.first_plant;
    std::uint8_t* verdicts = first;
    for (const Run& run : batch.runs) {
        fetch_ahead(run);
        const auto [plants, corner, count] = run;
        choose_levels(rules, corner, plants, count, verdicts);
        // Large plants stand far apart, so many in a range that is seen are out of sight.
        for (std::uint32_t i = 0; reach > 2.0F && i < count; ++i) {
            if (!frustum.touches({corner + plants[i].offset(), reach * plants[i].scale()}))
                verdicts[i] = max_levels;
        }
        verdicts += count;
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        batch.places[level] = count_level({first, static_cast<std::size_t>(verdicts - first)},
                                          static_cast<std::uint8_t>(level));
    }
}

void Gatherer::lay_out() {
    std::uint32_t count = 0;
    for (auto first = batches_.begin(); first != batches_.end();) {
        const std::uint32_t species = first->species;
        const auto last = std::find_if(first, batches_.end(),
                                       [&](const Batch& b) { return b.species != species; });
        for (std::uint32_t level = 0; level < levels_[species].size(); ++level) {
            const std::uint32_t start = count;
            for (auto batch = first; batch != last; ++batch)
                count += std::exchange(batch->places[level], count);
            if (count > start)
                draws_.push_back({species, level, start, count - start, thinning_of(species)});
        }
        first = last;
    }
    if (instances_.size() < count) instances_.resize(std::size_t{count} + count / 4);
    count_ = count;
}

void Gatherer::copy(const Batch& batch) {
    // Plants that are dropped go to one spare place, since a branch on them cannot be foreseen.
    Instance spare{};
    std::array<Instance*, max_levels + 1> next{};
    for (std::size_t l = 0; l < max_levels; ++l) next[l] = instances_.data() + batch.places[l];
    next[max_levels] = &spare;
    const std::uint8_t* verdict = verdicts_.data() + batch.first_plant;
    for (const Run& run : batch.runs) {
        fetch_ahead(run);
        const auto [plants, corner, count] = run;
        for (const Plant& plant : plants.first(count)) {
            const std::size_t level = *verdict++;
            Instance* const out = next[level];
            next[level] = out + (level != max_levels ? 1 : 0);
            out->root = corner + plant.offset();
            out->plant = plant;
        }
    }
}

void Gatherer::write_matrices(std::size_t first, std::span<glm::mat4> matrices,
                              std::span<glm::vec4> tints) const {
    for (const Draw& draw : draws_) {
        const Species& species = field_->setup().species[draw.species];
        const std::size_t end =
            std::min<std::size_t>(draw.first + draw.count, first + matrices.size());
        for (std::size_t i = std::max<std::size_t>(draw.first, first); i < end; ++i) {
            const auto& [root, plant] = instances_[i];
            const float growth = draw.thinning.growth(plant, glm::distance(root, sight_.view.eye));
            matrices[i - first] = matrix_of(plant, species, root, growth);
            if (!tints.empty()) tints[i - first] = glm::vec4(plant.tint(species), 1.0F);
        }
    }
}

}  // namespace populace::foliage
