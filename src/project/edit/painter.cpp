#include "project/edit/painter.h"

#include <set>

#include "core/fail.h"
#include "project/edit/cached.h"

namespace populace::edit {

void DabQueue::add(const Brush& brush, const glm::dvec3& point, bool joined) {
    if (!joined) finish();
    if (!last_ || brush.tool == Tool::place) {
        waiting.push_back({brush, point});
        last_ = point;
        return;
    }
    const double stride = 0.25 * brush.radius;
    while (glm::distance(*last_, point) >= stride) {
        *last_ += stride * glm::normalize(point - *last_);
        waiting.push_back({brush, *last_, true});
    }
    end_ = {brush, point, true};
}

void DabQueue::finish() {
    if (end_ && end_->point != *last_) waiting.push_back(*end_);
    end_.reset();
    last_.reset();
}

void Painter::load_around(const Bed& bed, const glm::dvec3& point, double radius) {
    float room = 0.0F;
    for (const Layer& layer : bed.setup.layers)
        room = std::max({room, layer.spacing, layer.clearance});
    for (const Species& species : bed.setup.species) room = std::max(room, species.spacing);
    const foliage::Extent box = foliage::Extent::around(point, radius + 2 * room + 1).column();
    foliage::FieldData& data = FieldAccess::of(*near_);
    for (const CellPtr& cell : *bed.cells) {
        if (box.meets({cell->origin, cell->origin + double{cell->side()}}) &&
            data.store.find(cell->key) == nullptr)
            data.put(*cell);
    }
}

Result<BedPtr> Painter::dab(const BedPtr& bed, const Ground& ground, const Brush& brush,
                            const glm::dvec3& point) {
    if (bed != last_) {
        POPULACE_TRY(
            Field::create(bed->setup).map([&](Field&& field) { near_.emplace(std::move(field)); }));
        last_ = bed;
    }
    load_around(*bed, point, brush.radius);
    FieldEdit edit;
    POPULACE_TRY(stroke(*near_, ground, brush, {&point, 1}, edit));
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
