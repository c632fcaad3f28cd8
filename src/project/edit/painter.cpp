#include "project/edit/painter.h"

#include <set>

#include "core/fail.h"
#include "foliage/bake/stroke.h"
#include "project/edit/cached.h"

namespace populace::edit {

void DabQueue::push(Dab dab) {
    const double radius = dab.brush.radius;
    if (radius <= 8 || dab.brush.tool == BrushTool::place) return waiting.push_back(std::move(dab));
    // Squares that lie as cells do, so that each part rewrites one.
    const double side = std::max(16.0, std::exp2(std::floor(std::log2(radius / 2))));
    const glm::i64vec3 low(glm::floor((dab.point - radius) / side));
    const glm::i64vec3 high(glm::floor((dab.point + radius) / side));
    for (std::int64_t z = low.z; z <= high.z; ++z) {
        for (std::int64_t x = low.x; x <= high.x; ++x) {
            const glm::dvec3 corner = glm::dvec3(x, 0, z) * side;
            dab.window = foliage::Extent{corner, corner + side - Plant::step / 2.0}.column();
            if (glm::distance(glm::clamp(dab.point, dab.window->min, dab.window->max), dab.point) >=
                radius)
                continue;
            waiting.push_back(dab);
            dab.first_part = false;
        }
    }
}

void DabQueue::add(const Brush& brush, const glm::dvec3& point, bool joined) {
    if (!joined) finish();
    if (!last_ || brush.tool == BrushTool::place) {
        push({brush, point});
        last_ = point;
        return;
    }
    const double stride = 0.25 * brush.radius;
    while (glm::distance(*last_, point) >= stride) {
        *last_ += stride * glm::normalize(point - *last_);
        push({brush, *last_, true});
    }
    end_ = {brush, point, true};
}

void DabQueue::finish() {
    if (end_ && end_->point != *last_) push(*end_);
    end_.reset();
    last_.reset();
}

void Painter::load_around(const Bed& bed, const foliage::Extent& reach) {
    float room = 0.0F;
    for (const Layer& layer : bed.setup.layers)
        room = std::max({room, layer.spacing, layer.clearance});
    for (const Species& species : bed.setup.species) room = std::max(room, species.spacing);
    const foliage::Extent box = reach.grown(2 * room + 1).column();
    foliage::FieldData& data = FieldAccess::of(*near_);
    for (const CellPtr& cell : *bed.cells) {
        if (box.meets({cell->origin, cell->origin + double{cell->side()}}) &&
            data.store.find(cell->key) == nullptr)
            data.put(*cell);
    }
}

Result<BedPtr> Painter::dab(const BedPtr& bed, const Ground& ground, const DabQueue::Dab& dab) {
    if (bed != last_) {
        POPULACE_TRY(
            Field::create(bed->setup).map([&](Field&& field) { near_.emplace(std::move(field)); }));
        last_ = bed;
    }
    load_around(*bed, foliage::Extent::around(dab.point, dab.brush.radius));
    FieldEdit edit;
    POPULACE_TRY(
        foliage::stroke_within(dab.window, *near_, ground, dab.brush, {&dab.point, 1}, edit));
    std::set<CellKey> touched;
    for (const auto* plants : {&edit.added, &edit.removed}) {
        for (std::size_t p = 0; p < plants->size(); ++p) {
            if (p == 0 || (*plants)[p].cell != (*plants)[p - 1].cell)
                touched.insert((*plants)[p].cell);
        }
    }
    if (touched.empty()) return bed;
    auto cells = std::make_shared<Cells>(*bed->cells);
    for (const CellKey& key : touched) {
        auto at = first_from(*cells, key);
        if (at != cells->end() && (*at)->key == key) at = cells->erase(at);
        const foliage::Cell& cell = *FieldAccess::of(*near_).store.find(key);
        if (!cell.plants.empty()) cells->insert(at, std::make_shared<foliage::Cell>(cell));
    }
    return last_ = std::make_shared<Bed>(
               Bed{bed->file, bed->setup, std::move(cells), fresh_serial(), bed->ground});
}

}  // namespace populace::edit
