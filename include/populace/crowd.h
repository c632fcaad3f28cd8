#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "populace/baked_crowd.h"
#include "populace/draw_list.h"
#include "populace/executor.h"
#include "populace/playback.h"

namespace populace {

/// Names a member of one crowd until it is removed. After that, calls that are given it fail.
struct MemberId {
    std::uint32_t slot = none;
    std::uint32_t generation = 0;

    bool operator==(const MemberId&) const = default;
};

/// One figure in a crowd.
struct Member {
    std::uint32_t character = 0;
    Placement placement;
    Playback playback;
    glm::vec3 tint{1.0F};       ///< Multiplies the base colour: linear, from 0 to 15.
    std::uint32_t face = none;  ///< A cell of the face sheet.
};

/// How `Crowd::collect` saves work on members that are small on screen.
struct CrowdDetail {
    glm::vec3 eye{0.0F};
    float pixel_angle = 0.0F;  ///< In radians. At zero everybody is drawn in full.
    float tolerance = 0.5F;    ///< In pixels: how far a surface may stray.

    /// For each view after the first, which are taken for shadow maps: its texel, in metres.
    std::array<float, 7> shadow_texels{};
};

/// The living members of a baked crowd.
///
/// `create` makes all the room that is needed, so calls other than `add_lane` allocate only to
/// report an error.
/// Use a crowd from one thread at a time.
class Crowd {
public:
    static constexpr std::size_t max_views = 8;

    /// `baked` must outlive the crowd, unchanged and at the same address.
    [[nodiscard]] static Result<Crowd> create(const BakedCrowd& baked, std::uint32_t capacity);
    static Result<Crowd> create(const BakedCrowd&&, std::uint32_t) = delete;

    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    [[nodiscard]] const BakedCrowd& baked() const;
    [[nodiscard]] std::size_t size() const;

    /// A new member shows all its parts or, if it has outfits, the default one.
    [[nodiscard]] Result<MemberId> add(const Member& member);
    [[nodiscard]] Result<void> remove(MemberId id);
    [[nodiscard]] Result<Member> get(MemberId id) const;

    /// It also takes the member off any lane.
    [[nodiscard]] Result<void> move(MemberId id, const Placement& placement);
    [[nodiscard]] Result<void> set_speed(MemberId id, float speed);
    [[nodiscard]] Result<void> set_tint(MemberId id, const glm::vec3& tint);
    [[nodiscard]] Result<void> set_face(MemberId id, std::uint32_t face);

    /// A part shows if it is in the member's outfit, if any, and is not hidden by this. Hiding
    /// lasts through changes of outfit, and a garment with a hidden part covers no skin.
    [[nodiscard]] Result<void> show_part(MemberId id, std::uint32_t part, bool shown);

    /// Changes only what the member wears. Its character must be the one that `find_wearer` gives.
    [[nodiscard]] Result<void> dress(MemberId id, const Outfit& outfit);

    /// Copies what the member wears into `out`, which allocates only if that must grow.
    [[nodiscard]] Result<void> get_outfit(MemberId id, Outfit& out) const;

    /// Starts a clip, while the old one plays on and fades out over `fade_seconds`.
    /// Two clips blend at most, so during a fade the pose first jumps to the one that shows more.
    [[nodiscard]] Result<void> play(MemberId id, const Playback& playback, float fade_seconds = 0);

    /// The seconds until the member's crossfade ends; zero if there is none.
    [[nodiscard]] Result<float> fade_left(MemberId id) const;

    /// Adds a line on the ground for members to walk along, and returns its number. Those who reach
    /// the end of an open one start again.
    [[nodiscard]] Result<std::uint32_t> add_lane(std::span<const glm::vec3> points, bool closed);

    /// Puts a member that many metres along a lane. From then on it moves just as far as its clip
    /// walks, at its speed and scale, so its feet do not slide. It leans with the lane's slope.
    [[nodiscard]] Result<void> follow(MemberId id, std::uint32_t lane, double distance);

    /// Moves every clip, fade and walker on. A step that is not finite is ignored.
    void advance(float seconds, Executor& executor);

    /// From the socket's space to the world, in the pose that is drawn.
    [[nodiscard]] Result<glm::mat4> socket(MemberId id, std::uint32_t socket);

    /// Holds every member throughout its current clips.
    [[nodiscard]] Box bounds() const;

    /// Lists what to draw for each view: a world-to-clip matrix with depth from -1 to 1, such as a
    /// camera's or a shadow map's. Allocates only the first time it meets that list and view count.
    [[nodiscard]] Result<void> collect(std::span<const glm::mat4> views, DrawList& out,
                                       Executor& executor, const CrowdDetail& detail = {});

private:
    struct State;
    explicit Crowd(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace populace
