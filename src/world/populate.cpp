#include <algorithm>
#include <numeric>

#include "core/fail.h"
#include "core/names.h"
#include "core/random.h"
#include "world/habits.h"
#include "world/room.h"

namespace populace {
namespace {

/// What one character may do in a gathering.
struct Repertoire {
    std::vector<std::uint32_t> clips;  ///< One that several patterns name is there as often.
    std::vector<std::vector<std::uint32_t>> hands;
};

float ground_speed(const BakedClip& clip) {
    return clip.duration > 0.0F ? glm::length(clip.travel) / clip.duration : 0.0F;
}

Result<Repertoire> repertoire_of(const Character& who, const Gathering& gathering) {
    const std::vector<std::string> names = names_of(who.clips);
    std::vector<std::uint32_t> clips;
    for (const std::string& pattern : gathering.clips) {
        const std::vector<std::uint32_t> found = choose_clips(names, {&pattern, 1});
        clips.insert(clips.end(), found.begin(), found.end());
    }
    const bool walking = gathering.walkers > 0;
    const auto unsuited = [&](std::uint32_t clip) {
        return (ground_speed(who.clips[clip]) > 0.0F) != walking;
    };
    if (gathering.clips.empty()) {
        clips = choose_clips(names, {});
        if (std::all_of(clips.begin(), clips.end(), unsuited)) {
            clips.resize(names.size());
            std::iota(clips.begin(), clips.end(), 0U);
        }
    }
    // Those who stand may be told to walk on the spot, but walkers cannot do without a gait.
    if (walking || (gathering.clips.empty() && !std::all_of(clips.begin(), clips.end(), unsuited)))
        clips.erase(std::remove_if(clips.begin(), clips.end(), unsuited), clips.end());
    if (!clips.empty()) return Repertoire{clips, props_by_hand(who.parts)};
    return fail(fmt::format("{} has {}", who.name,
                            walking ? "no such clip that walks" : "none of those clips"),
                fmt::format("leave it out with \"characters\", or choose among {}",
                            quoted_list(names, 12)));
}

Result<std::vector<std::uint32_t>> characters_in(const BakedCrowd& cast,
                                                 const Gathering& gathering) {
    const std::vector<std::string> names = names_of(cast.characters);
    std::vector<std::uint32_t> chosen;
    for (const std::string& glob :
         gathering.characters.empty() ? std::vector<std::string>{"*"} : gathering.characters) {
        const std::vector<std::uint32_t> found = choose_clips(names, {&glob, 1});
        if (found.empty()) return tl::unexpected(no_such_name({}, "character", glob, names));
        chosen.insert(chosen.end(), found.begin(), found.end());
    }
    std::vector<std::string> clips;
    for (const std::uint32_t c : chosen) {
        for (const BakedClip& clip : cast.characters[c].clips) clips.push_back(clip.name);
    }
    for (const std::string& glob : gathering.clips) {
        if (choose_clips(clips, {&glob, 1}).empty())
            return tl::unexpected(no_such_name({}, "clip", glob, clips));
    }
    return chosen;
}

double length_of(const Lane& lane) {
    double length = 0.0;
    for (std::size_t p = lane.closed ? 0 : 1; p < lane.points.size(); ++p)
        length += glm::distance(lane.points[p], lane.points[(p > 0 ? p : lane.points.size()) - 1]);
    return length;
}

class Gatherer {
public:
    Gatherer(const Gathering& gathering, MapCrowd& out)
        : gathering_(gathering),
          cast_(out.crowd.baked()),
          out_(out),
          repertoires_(cast_.characters.size()) {}

    Result<void> gather() {
        const Result<std::vector<std::uint32_t>> characters = characters_in(cast_, gathering_);
        POPULACE_TRY(characters);
        POPULACE_TRY(spread());
        std::vector<Outfit> outfits;
        const auto dresses = [&](std::uint32_t c) { return !cast_.characters[c].bodies.empty(); };
        if (std::any_of(characters->begin(), characters->end(), dresses)) {
            std::vector<glm::vec3> places;
            places.reserve(spots_.size());
            for (const Spot& spot : spots_) places.push_back(spot.place);
            Result<std::vector<Outfit>> drawn =
                random_outfits(cast_.wardrobe, places, gathering_.seed);
            POPULACE_TRY(drawn);
            outfits = std::move(*drawn);
        }
        for (std::size_t i = 0; i < spots_.size(); ++i) {
            Random random(gathering_.seed, i);
            Result<std::uint32_t> character = (*characters)[random.below(characters->size())];
            const bool dressed = dresses(*character);
            if (dressed) character = cast_.find_wearer(outfits[i]);
            POPULACE_TRY(character);
            POPULACE_TRY(add(*character, spots_[i], random));
            if (dressed) POPULACE_TRY(out_.crowd.dress(out_.members.back(), outfits[i]));
        }
        return {};
    }

private:
    struct Spot {
        glm::vec3 place;  ///< For a walker it only tells who its neighbours are.
        float heading = 0.0F;
        std::uint32_t lane = none;
        double distance = 0.0;
    };

    /// Each walker keeps to a stretch of its own, so with one speed to a lane none ever meet.
    Result<void> spread() {
        for (const Stand& stand : gathering_.stands)
            spots_.push_back({stand.position, stand.heading});
        if (gathering_.walkers == 0) return {};
        const Result<glm::vec2> size = room_for(gathering_, cast_);
        POPULACE_TRY(size);
        double whole = 0.0;
        for (const Lane& lane : gathering_.lanes) whole += length_of(lane);
        if (whole == 0.0) return fail("it has walkers, but no lane", "give it a road");
        double before = 0.0;
        std::int64_t placed = 0;
        for (const Lane& lane : gathering_.lanes) {
            const Result<std::uint32_t> index = out_.crowd.add_lane(lane.points, lane.closed);
            POPULACE_TRY(index);
            const double length = length_of(lane);
            const std::int64_t count =
                std::llround(gathering_.walkers * (before += length) / whole) - placed;
            for (std::int64_t i = 0; i < count; ++i) {
                const double room = length / static_cast<double>(count);
                const double slack = std::max(room - size->y, 0.0) *
                                     Random(~gathering_.seed, placed + i).between(0, 1);
                const double distance = room * static_cast<double>(i) + slack;
                spots_.push_back({{distance, 0.0, 2 * *index}, 0.0F, *index, distance});
            }
            placed += count;
        }
        return {};
    }

    Result<void> add(std::uint32_t character, const Spot& spot, Random& random) {
        const Character& who = cast_.characters[character];
        Repertoire& repertoire = repertoires_[character];
        if (repertoire.clips.empty())
            POPULACE_TRY(repertoire_of(who, gathering_).map([&](Repertoire&& own) {
                repertoire = std::move(own);
            }));
        const std::uint32_t clip = repertoire.clips[random.below(repertoire.clips.size())];
        Member member{
            character,
            {spot.place, glm::angleAxis(spot.heading, glm::vec3(0, 1, 0)),
             random.between(gathering_.scale.min, gathering_.scale.max)},
            {clip, random.between(0.0F, who.clips[clip].duration), random.between(0.88F, 1.12F)},
            glm::vec3(random.between(0.9F, 1.06F))};
        if (cast_.faces) {
            // A sheet usually starts with its everyday faces.
            const std::uint32_t cells = cast_.faces->columns * cast_.faces->rows;
            const std::uint32_t first = random.below(cells);
            member.face = std::min(first, random.below(cells));
        }
        if (spot.lane != none) {
            const float own = ground_speed(who.clips[clip]) * member.placement.scale;
            member.playback.speed = lane_speed(spot.lane, who, repertoire) / own;
        }
        const Result<MemberId> id = out_.crowd.add(member);
        POPULACE_TRY(id);
        out_.members.push_back(*id);
        if (spot.lane != none) POPULACE_TRY(out_.crowd.follow(*id, spot.lane, spot.distance));
        for (const std::vector<std::uint32_t>& props : repertoire.hands) {
            const std::uint32_t held = props[random.below(props.size())];
            for (const std::uint32_t prop : props)
                POPULACE_TRY(out_.crowd.show_part(*id, prop, prop == held));
        }
        return {};
    }

    /// The first walker's clips set the usual pace.
    float lane_speed(std::uint32_t lane, const Character& who, const Repertoire& repertoire) {
        if (gathering_.speed > 0.0F) return gathering_.speed;
        if (usual_speed_ == 0.0F) {
            for (const std::uint32_t clip : repertoire.clips)
                usual_speed_ += ground_speed(who.clips[clip]);
            usual_speed_ *= (gathering_.scale.min + gathering_.scale.max) / 2 /
                            static_cast<float>(repertoire.clips.size());
        }
        return usual_speed_ * Random(gathering_.seed + 1, lane).between(0.9F, 1.1F);
    }

    const Gathering& gathering_;
    const BakedCrowd& cast_;
    MapCrowd& out_;
    std::vector<Repertoire> repertoires_;  ///< For each character, once it is needed.
    std::vector<Spot> spots_;
    float usual_speed_ = 0.0F;
};

}  // namespace

Result<glm::vec2> room_for(const Gathering& gathering, const BakedCrowd& cast) {
    // Bounds hold swinging arms and all that the hands may carry, which may well overlap.
    constexpr glm::vec2 share(0.8F, 0.85F);
    const Result<std::vector<std::uint32_t>> characters = characters_in(cast, gathering);
    POPULACE_TRY(characters);
    glm::vec2 most(0.01F);
    for (const std::uint32_t c : *characters) {
        const Result<Repertoire> repertoire = repertoire_of(cast.characters[c], gathering);
        POPULACE_TRY(repertoire);
        glm::vec2 least(std::numeric_limits<float>::max());
        for (const std::uint32_t index : repertoire->clips) {
            const BakedClip& clip = cast.characters[c].clips[index];
            glm::vec2 size =
                glm::vec2(clip.bounds.size().x, clip.bounds.size().z) - glm::abs(clip.root_motion);
            if (std::abs(clip.travel.x) > std::abs(clip.travel.y)) std::swap(size.x, size.y);
            least = glm::min(least, size);
        }
        most = glm::max(most, least * share);
    }
    return most * gathering.scale.max;
}

Result<MapCrowd> populate(const Map& map, const BakedCrowd& cast) {
    std::uint64_t count = 0;
    for (const Gathering& gathering : map.gatherings)
        count += gathering.stands.size() + gathering.walkers;
    Result<Crowd> crowd =
        Crowd::create(cast, static_cast<std::uint32_t>(std::min<std::uint64_t>(count, none)));
    POPULACE_TRY(crowd);
    MapCrowd out{std::move(*crowd), {}};
    for (const Gathering& gathering : map.gatherings) {
        Result<void> gathered = Gatherer(gathering, out).gather();
        if (gathered) continue;
        gathered.error().cause.insert(0, fmt::format("crowd '{}': ", gathering.name));
        return tl::unexpected(gathered.error());
    }
    return out;
}

}  // namespace populace
