#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "populace/curve.h"
#include "populace/executor.h"
#include "populace/result.h"
#include "populace/section.h"

namespace populace {

struct ProfileOptions {
    float crease_angle =
        0.7F;             ///< In radians. Sharper corners, of section or path, are hard edges.
    bool inward = false;  ///< Turns every face round, to see a single outline from inside.
};

/// A section that is ready to sweep. It never changes, and copies are cheap.
class Profile {
public:
    /// An open outline faces up or, if its ends lie one above the other, away from its hollow.
    [[nodiscard]] static Result<Profile> create(const Section& section,
                                                const ProfileOptions& options = {});

    struct Data;

private:
    friend class Sweeper;
    explicit Profile(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    std::shared_ptr<const Data> data_;
};

enum class Frames {
    level,    ///< Keeps the profile's x axis horizontal: roads, walls.
    minimal,  ///< Twists as little as possible (Wang et al. 2008): pipes, cables.
};

/// U runs by length round the profile, and V by length along the path. On a loop, V is stretched to
/// whole repeats.
enum class UvMode {
    tile,     ///< One repeat each `SweepOptions::tile` metres, both ways.
    stretch,  ///< One repeat across each material's strip, with square texels.
    fit,      ///< From 0 to 1 across each strip, and along the whole path.
};

struct SweepOptions {
    float tolerance = 0.005F;    ///< Largest gap from the true surface along the path, in metres.
    std::uint32_t segments = 0;  ///< For each span, in place of the tolerance.
    Frames frames = Frames::level;
    float miter_limit = 2.0F;  ///< A corner that would stretch the profile more is bevelled.
    bool caps = true;          ///< Closes the ends, if the section has caps.
    UvMode uv = UvMode::tile;
    float tile = 1.0F;          ///< In metres.
    bool rail_v = false;        ///< V follows each line of vertices, rather than the centre line.
    float chunk_length = 0.0F;  ///< In metres. Above zero, chunks also fit 16-bit indices.
    std::optional<glm::dvec3> origin;  ///< Fixes `SweepPlan::origin`, as during a drag.
};

enum class SweepRole { surface, start_cap, end_cap };

/// A submesh of a chunk. Without chunks, all have the same vertices.
struct SweepRange {
    SweepRole role = SweepRole::surface;
    std::uint32_t material = 0;  ///< Of the section, for the surface.
    std::uint32_t chunk = 0;
    std::uint32_t first_vertex = 0;  ///< Of the chunk. Indices count from there.
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Box bounds;  ///< Of the chunk.
};

/// A place where the path could not be followed as it was given.
struct SweepNote {
    enum class Kind {
        fold,      ///< The bend is tighter than the profile, so its inner side is gathered.
        reversal,  ///< The path turns back, so the sweep ends and starts again.
        repeat,    ///< A point lies on the one before, so its other roll, scale or width is lost.
        steep,     ///< The path climbs too steeply for level frames, so the profile may tilt.
    };

    Kind kind = Kind::fold;
    std::uint32_t point = 0;  ///< The nearest of the curve's.
    double distance = 0.0;    ///< Along the path, in metres.
};

/// What `Sweeper::write` will write. It lasts until the next `plan`.
struct SweepPlan {
    glm::dvec3 origin{0.0};  ///< Subtracted from all positions. Zero unless the path is far away.
    double length = 0.0;     ///< Of the centre line, in metres.
    std::uint32_t rings = 0;
    std::size_t vertex_count = 0;
    std::size_t index_count = 0;
    std::span<const SweepRange> ranges;
    std::span<const SweepNote> notes;
};

/// Each is empty, to be left out, or has at least the plan's count.
struct SweepBuffers {
    std::span<glm::vec3> positions;
    std::span<glm::vec3> normals;
    std::span<glm::vec2> uvs;
    std::span<glm::vec4> tangents;
    std::span<std::uint32_t> indices;
    std::span<std::uint16_t> short_indices;  ///< The same, if no chunk has over 65,535 vertices.
};

struct PropOptions {
    float spacing = 10.0F;   ///< In metres. On a loop it is stretched to a whole number.
    float start = 0.0F;      ///< How far along the path the first stands, in metres.
    glm::vec2 offset{0.0F};  ///< Where on the profile; it follows roll, scale and width.
    float heading = 0.0F;    ///< In radians. At zero a prop's +Z points along the path.
    bool upright = true;     ///< Otherwise it leans with slope and roll.
};

/// Moves profiles along curves. It keeps its memory, so it allocates only for more points, rings,
/// folds or notes than it has met before. Use it from one thread at a time.
class Sweeper {
public:
    Sweeper();
    Sweeper(Sweeper&&) noexcept;
    Sweeper& operator=(Sweeper&&) noexcept;
    ~Sweeper();

    /// Places the rings and counts the result. After a failure there is no plan.
    [[nodiscard]] Result<SweepPlan> plan(const Profile& profile, const Curve& curve,
                                         const SweepOptions& options = {});

    /// Writes the planned mesh. It never reads `out`, which may be a GPU's mapped memory.
    [[nodiscard]] Result<void> write(const SweepBuffers& out, Executor& executor);

    /// Replaces `out` with places along the planned path, relative to its origin.
    [[nodiscard]] Result<void> place_props(const PropOptions& options,
                                           std::vector<Transform>& out) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace populace
