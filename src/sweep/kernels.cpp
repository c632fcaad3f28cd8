#include "sweep/kernels.h"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/highway.h>

// Nothing is fused or estimated, so that every instruction set gives the same bits.
HWY_BEFORE_NAMESPACE();
namespace populace::sweeping::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, lanes>;
using V = hn::Vec<Floats>;
constexpr Floats d;

struct Triple {
    V x, y, z;
};

HWY_INLINE V all(float value) {
    return hn::Set(d, value);
}

HWY_INLINE Triple times(V a, const glm::vec3& axis) {
    return {a * all(axis.x), a * all(axis.y), a * all(axis.z)};
}

HWY_INLINE Triple plus_times(const Triple& sum, V a, const glm::vec3& axis) {
    return {sum.x + a * all(axis.x), sum.y + a * all(axis.y), sum.z + a * all(axis.z)};
}

HWY_INLINE Triple placed(V x, V y, const Hoop& hoop) {
    const Triple centre{all(hoop.centre.x), all(hoop.centre.y), all(hoop.centre.z)};
    return plus_times(plus_times(centre, x, hoop.x), y, hoop.y);
}

/// Newton's method, from a guess that halves the exponent (Lomont 2003). A processor's own guess
/// differs between makers, and a root and a division take longer.
HWY_INLINE V inverse_root(V square) {
    const hn::RebindToUnsigned<Floats> words;
    V root =
        hn::BitCast(d, hn::Set(words, 0x5F375A86) - hn::ShiftRight<1>(hn::BitCast(words, square)));
    const V half = square * all(0.5F);
    for (int step = 0; step < 2; ++step) root = root * (all(1.5F) - half * root * root);
    // Written as a correction, the last step leaves a length of 1 exact.
    return root + root * (all(0.5F) - half * root * root);
}

/// Calls `store(rail, floats)` for each vector of a ring that has `room` items left to its block's
/// end. Storing past the ring's end does no harm while later rings will overwrite that.
template <class Item, class Store>
HWY_INLINE void fill_ring(std::size_t rails, Item* out, std::size_t room, const Store& store) {
    std::array<float, sizeof(Item) / 4 * lanes> spill;
    for (std::size_t j = 0; j < rails; j += hn::Lanes(d)) {
        const bool fits = j + hn::Lanes(d) <= room;
        store(j, fits ? &out[j].x : spill.data());
        if (HWY_UNLIKELY(!fits))
            std::memcpy(static_cast<void*>(out + j), spill.data(), (room - j) * sizeof(Item));
    }
}

/// The lists of `Rails`, where the compiler can see that no store moves them.
struct RailLists {
    explicit RailLists(const Rails& rails)
        : count(rails.count),
          x(rails.x.data()),
          y(rails.y.data()),
          normal_x(rails.normal_x.data()),
          normal_y(rails.normal_y.data()) {}

    std::size_t count;
    const float* x;
    const float* y;
    const float* normal_x;
    const float* normal_y;
};

void positions_kernel(const Rails& given, std::span<const Hoop> hoops, std::span<const Ring> rings,
                      glm::vec3* out) {
    const RailLists rails(given);
    for (std::size_t r = 0; r < rings.size(); ++r, out += rails.count) {
        const Hoop hoop = hoops[rings[r].hoop];
        fill_ring(rails.count, out, (rings.size() - r) * rails.count,
                  [&](std::size_t j, float* to) HWY_ATTR {
                      const Triple p =
                          placed(hn::LoadU(d, rails.x + j), hn::LoadU(d, rails.y + j), hoop);
                      hn::StoreInterleaved3(p.x, p.y, p.z, d, to);
                  });
    }
}

/// A normal in a ring's own axes: right, up and ahead. It is the cross product of the surface's
/// derivatives along the path and round the profile.
HWY_INLINE Triple local_normal(const Ring& ring, const RailLists& rails, std::size_t j) {
    const V x = hn::LoadU(d, rails.x + j);
    const V y = hn::LoadU(d, rails.y + j);
    const V across = hn::LoadU(d, rails.normal_x + j) * all(ring.scale.y);
    const V upward = hn::LoadU(d, rails.normal_y + j) * all(ring.scale.x);
    const glm::vec2 twist = ring.twist_rate * ring.scale;
    const glm::vec2 bend = ring.bend * ring.scale;
    const V drift_x = x * all(ring.scale_rate.x) - y * all(twist.y);
    const V drift_y = y * all(ring.scale_rate.y) + x * all(twist.x);
    const V speed = all(1.0F) - y * all(bend.y) - x * all(bend.x);
    // Inside a fold the rail stops, and the true normal would lie down.
    const V pace = hn::Min(hn::Max(speed, all(0.2F)), all(1e3F));
    return {across * pace, upward * pace, hn::Neg(across * drift_x + upward * drift_y)};
}

/// Normals on their way through three short loops, which keep the processor busier than one long
/// loop does. Each ring's start at a multiple of `lanes`.
struct alignas(64) NormalBatch {
    static constexpr std::size_t size = 32 * lanes;
    std::array<float, size> x, y, z;
    std::array<float, size> unit;  ///< The square of a length, and then its inverse root.

    void point(const Ring& ring, const RailLists& rails, std::size_t first, std::size_t count,
               std::size_t at) {
        for (std::size_t j = 0; j < padded(count); j += hn::Lanes(d)) {
            const Triple own = local_normal(ring, rails, first + j);
            const Triple n = plus_times(plus_times(times(own.x, ring.right), own.y, ring.up), own.z,
                                        ring.tangent);
            hn::Store(n.x, d, &x[at + j]);
            hn::Store(n.y, d, &y[at + j]);
            hn::Store(n.z, d, &z[at + j]);
            hn::Store(own.z * own.z + own.y * own.y + own.x * own.x, d, &unit[at + j]);
        }
    }

    void measure(std::size_t count) {
        for (std::size_t j = 0; j < count; j += hn::Lanes(d))
            hn::Store(inverse_root(hn::Load(d, &unit[j])), d, &unit[j]);
    }

    void write(std::size_t at, std::size_t count, glm::vec3* out, std::size_t room) const {
        fill_ring(count, out, room, [&](std::size_t j, float* to) HWY_ATTR {
            const V by = hn::Load(d, &unit[at + j]);
            hn::StoreInterleaved3(hn::Load(d, &x[at + j]) * by, hn::Load(d, &y[at + j]) * by,
                                  hn::Load(d, &z[at + j]) * by, d, to);
        });
    }
};

/// A batch is several whole rings, or a part of one.
void normals_kernel(const Rails& given, std::span<const Ring> rings, glm::vec3* out) {
    const RailLists rails(given);
    NormalBatch batch;
    const std::size_t most = std::max<std::size_t>(NormalBatch::size / padded(rails.count), 1);
    for (std::size_t start = 0; start < rings.size(); start += most) {
        const std::size_t some = std::min(most, rings.size() - start);
        for (std::size_t first = 0; first < rails.count; first += NormalBatch::size) {
            const std::size_t count = std::min(NormalBatch::size, rails.count - first);
            for (std::size_t r = 0; r < some; ++r)
                batch.point(Ring(rings[start + r]), rails, first, count, r * padded(count));
            batch.measure(some * padded(count));
            for (std::size_t r = 0; r < some; ++r) {
                const std::size_t vertex = (start + r) * rails.count + first;
                batch.write(r * padded(count), count, out + vertex,
                            rings.size() * rails.count - vertex);
            }
        }
    }
}

void tangents_kernel(const Rails& given, std::span<const Ring> rings, glm::vec4* out) {
    const RailLists rails(given);
    for (std::size_t r = 0; r < rings.size(); ++r, out += rails.count) {
        const Ring ring = rings[r];
        fill_ring(rails.count, out, (rings.size() - r) * rails.count,
                  [&](std::size_t j, float* to) HWY_ATTR {
                      const V right = hn::LoadU(d, rails.normal_y + j) * all(-ring.scale.x);
                      const V up = hn::LoadU(d, rails.normal_x + j) * all(ring.scale.y);
                      const V unit = inverse_root(up * up + right * right);
                      const Triple t =
                          plus_times(times(right * unit, ring.right), up * unit, ring.up);
                      hn::StoreInterleaved4(t.x, t.y, t.z, all(1.0F), d, to);
                  });
    }
}

void uvs_kernel(const Rails& given, std::span<const Hoop> hoops, std::span<const Ring> rings,
                std::span<const RingUv> uvs, const RailUvs& lists, glm::vec2* out) {
    const RailLists rails(given);
    const RailUvs own = lists;
    for (std::size_t r = 0; r < uvs.size(); ++r) {
        const RingUv uv = uvs[r];
        const Hoop& from = hoops[rings[r].hoop];
        const Hoop& next =
            r + 1 < rings.size() && rings[r].linked ? hoops[rings[r + 1].hoop] : from;
        const Hoop step{next.centre - from.centre, next.x - from.x, next.y - from.y, 0};
        const auto advance = [&](std::size_t j) HWY_ATTR {
            const Triple move = placed(hn::LoadU(d, rails.x + j), hn::LoadU(d, rails.y + j), step);
            const V length = hn::Sqrt(move.z * move.z + move.y * move.y + move.x * move.x);
            const V before = hn::LoadU(d, own.v_gained + j);
            hn::StoreU(before + length * all(uv.step_rate), d, own.v_gained + j);
            return before;
        };
        if (out == nullptr) {
            for (std::size_t j = 0; j < rails.count; j += hn::Lanes(d)) advance(j);
            continue;
        }
        fill_ring(rails.count, out + r * rails.count, (uvs.size() - r) * rails.count,
                  [&](std::size_t j, float* to) HWY_ATTR {
                      const V along = own.v_start != nullptr
                                          ? hn::LoadU(d, own.v_start + j) + advance(j)
                                          : all(uv.v);
                      hn::StoreInterleaved2(hn::LoadU(d, own.u + j) * all(uv.u_scale) +
                                                hn::LoadU(d, own.u_x + j) * all(uv.u_widening),
                                            along * hn::LoadU(d, own.v_scale + j), d, to);
                  });
    }
}

/// Whole aligned vectors, which run on from one link into the next.
template <class Index, class Store>
HWY_INLINE void fill_indices(const IndexRun& run, Index* out, const Store& store) {
    const hn::CappedTag<std::uint32_t, lanes> words;
    const std::size_t width = hn::Lanes(words);
    const std::uint32_t* corners = run.pattern.corners.data();
    const std::size_t period = run.pattern.period;
    const auto stride = static_cast<std::uint32_t>(period / run.pattern.link_indices * run.rails);
    const Index* const end = out + run.links * run.pattern.link_indices;
    std::size_t at = 0;
    std::uint32_t offset = run.first_vertex;
    for (; out != end && reinterpret_cast<std::uintptr_t>(out) % (width * sizeof(Index)) != 0;
         ++out)
        *out = static_cast<Index>(corners[at++] + offset);
    for (std::size_t vectors = (end - out) / width; vectors > 0;) {
        const std::size_t count = std::min(vectors, (period - at + width - 1) / width);
        const auto first = hn::Set(words, offset);
        for (std::size_t v = 0; v < count; ++v, at += width, out += width)
            store(hn::LoadU(words, corners + at) + first, out);
        vectors -= count;
        if (at < period) continue;
        at -= period;
        offset += stride;
    }
    for (; out != end; ++out) *out = static_cast<Index>(corners[at++] + offset);
}

void long_indices_kernel(const IndexRun& run, std::uint32_t* out) {
    fill_indices(run, out, [](auto sums, std::uint32_t* to) HWY_ATTR {
        hn::Store(sums, hn::DFromV<decltype(sums)>(), to);
    });
}

void short_indices_kernel(const IndexRun& run, std::uint16_t* out) {
    fill_indices(run, out, [](auto sums, std::uint16_t* to) HWY_ATTR {
        const hn::DFromV<decltype(sums)> words;
        const hn::Rebind<std::uint16_t, decltype(words)> shorts;
        hn::Store(hn::DemoteTo(shorts, hn::BitCast(hn::RebindToSigned<decltype(words)>(), sums)),
                  shorts, to);
    });
}

}  // namespace
}  // namespace populace::sweeping::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::sweeping {

HWY_EXPORT(positions_kernel);
HWY_EXPORT(normals_kernel);
HWY_EXPORT(tangents_kernel);
HWY_EXPORT(uvs_kernel);
HWY_EXPORT(long_indices_kernel);
HWY_EXPORT(short_indices_kernel);

void write_positions(const Rails& rails, std::span<const Hoop> hoops, std::span<const Ring> rings,
                     glm::vec3* out) {
    HWY_DYNAMIC_DISPATCH(positions_kernel)(rails, hoops, rings, out);
}

void write_normals(const Rails& rails, std::span<const Ring> rings, glm::vec3* out) {
    HWY_DYNAMIC_DISPATCH(normals_kernel)(rails, rings, out);
}

void write_tangents(const Rails& rails, std::span<const Ring> rings, glm::vec4* out) {
    HWY_DYNAMIC_DISPATCH(tangents_kernel)(rails, rings, out);
}

void write_uvs(const Rails& rails, std::span<const Hoop> hoops, std::span<const Ring> rings,
               std::span<const RingUv> uvs, const RailUvs& own, glm::vec2* out) {
    HWY_DYNAMIC_DISPATCH(uvs_kernel)(rails, hoops, rings, uvs, own, out);
}

void write_indices(const IndexRun& run, std::uint32_t* out) {
    HWY_DYNAMIC_DISPATCH(long_indices_kernel)(run, out);
}

void write_indices(const IndexRun& run, std::uint16_t* out) {
    HWY_DYNAMIC_DISPATCH(short_indices_kernel)(run, out);
}

}  // namespace populace::sweeping
#endif
