#pragma once

#include <algorithm>
#include <optional>

#include "io/json_document.h"
#include "populace/avatar.h"
#include "populace/wardrobe.h"
#include "project/edit/bed.h"
#include "world/plan.h"

namespace populace::edit {

/// A world's file, and what it says. Other kinds of file get a plan with one map, and no text.
struct WorldText {
    std::optional<io::JsonDocument> json;
    world::Plan plan;
    std::uint64_t edition = 0;
};

/// All that the user has made, at one moment. Copies are cheap.
struct Draft {
    std::shared_ptr<const WorldText> world;
    std::vector<BedPtr> beds;  ///< Of all the maps.
    std::optional<Outfit> outfit;
    DressMode mode = DressMode::merged;

    /// Whether the rules of every bed have been applied.
    [[nodiscard]] bool sown() const {
        return std::ranges::none_of(beds,
                                    [](const BedPtr& bed) { return bed->sown_as != nullptr; });
    }

    /// Where that file is in `beds`, or `none`.
    [[nodiscard]] std::uint32_t bed_of(const std::filesystem::path& file) const {
        for (std::uint32_t b = 0; b < beds.size(); ++b) {
            if (beds[b]->file == file) return b;
        }
        return none;
    }
};

}  // namespace populace::edit
