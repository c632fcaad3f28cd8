#include "crowd/indices.h"

#include "core/fail.h"

namespace populace {

Result<void> check_index(const Character& who, const char* kind, std::size_t index,
                         std::size_t count) {
    if (index < count) return {};
    return in_file<void>(
        who.name, fail(fmt::format("{} index {} is out of range; there are {}", kind, index, count),
                       fmt::format("get an index from find_{}", kind)));
}

Result<void> check_clip(const BakedCrowd& crowd, std::uint32_t character, std::uint32_t clip) {
    if (character >= crowd.characters.size()) {
        return fail(fmt::format("character index {} is out of range; there are {}", character,
                                crowd.characters.size()),
                    "get an index from find_character");
    }
    const Character& found = crowd.characters[character];
    return check_index(found, "clip", clip, found.clips.size());
}

}  // namespace populace
