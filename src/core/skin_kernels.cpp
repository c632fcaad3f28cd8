#include "core/skin_kernels.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/skin_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include <hwy/cache_control.h>
#include <hwy/highway.h>

// Nothing is fused or estimated, so that every instruction set gives the same bits.
HWY_BEFORE_NAMESPACE();
namespace populace::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, block_size>;
using V = hn::Vec<Floats>;
constexpr Floats d;
constexpr hn::RebindToSigned<Floats> ints;

struct Triple {
    V x, y, z;
};

struct Row {
    Triple axes;
    V offset;
};

struct Matrix {
    Row x, y, z;
};

HWY_INLINE Triple load(const VectorBlock& block, std::size_t lane) {
    return {hn::Load(d, &block[0].at[lane]), hn::Load(d, &block[1].at[lane]),
            hn::Load(d, &block[2].at[lane])};
}

HWY_INLINE void store(const Triple& v, VectorBlock& block, std::size_t lane) {
    hn::Store(v.x, d, &block[0].at[lane]);
    hn::Store(v.y, d, &block[1].at[lane]);
    hn::Store(v.z, d, &block[2].at[lane]);
}

HWY_INLINE V dot(const Triple& a, const Triple& b, V plus = hn::Zero(d)) {
    return plus + a.z * b.z + a.y * b.y + a.x * b.x;
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE void add_row(const glm::vec4& row, V weight, Row& sum) {
    sum.axes.x = sum.axes.x + weight * hn::Set(d, row.x);
    sum.axes.y = sum.axes.y + weight * hn::Set(d, row.y);
    sum.axes.z = sum.axes.z + weight * hn::Set(d, row.z);
    sum.offset = sum.offset + weight * hn::Set(d, row.w);
}

HWY_INLINE Matrix blend(const SkinJob& job, const SkinBlocks::Block& block, std::size_t lane) {
    const V zero = hn::Zero(d);
    const Row nothing{{zero, zero, zero}, zero};
    Matrix sum{nothing, nothing, nothing};
    const std::uint32_t* joints = job.blocks.joints.data() + block.first_influence;
    const Lanes* weights = job.blocks.weights.data() + block.first_influence;
    for (std::size_t k = 0; k < block.influences; ++k) {
        const Affine& joint = job.palette[joints[k]];
        const V weight = hn::Load(d, &weights[k].at[lane]);
        add_row(joint.rows[0], weight, sum.x);
        add_row(joint.rows[1], weight, sum.y);
        add_row(joint.rows[2], weight, sum.z);
    }
    return sum;
}

HWY_INLINE Triple move_point(const Matrix& m, const Triple& p) {
    return {dot(m.x.axes, p, m.x.offset), dot(m.y.axes, p, m.y.offset),
            dot(m.z.axes, p, m.z.offset)};
}

HWY_INLINE Triple move_normal(const Matrix& m, const Triple& n, bool rigid) {
    if (!rigid) return {dot(m.x.axes, n), dot(m.y.axes, n), dot(m.z.axes, n)};
    const Triple first = cross(m.y.axes, m.z.axes);
    const V sign = hn::And(dot(m.x.axes, first), hn::SignBit(d));
    return {hn::Xor(dot(first, n), sign), hn::Xor(dot(cross(m.z.axes, m.x.axes), n), sign),
            hn::Xor(dot(cross(m.x.axes, m.y.axes), n), sign)};
}

/// The octahedral encoding, as the bits of a float. A zero vector becomes +Z.
HWY_INLINE V pack_normal(const Triple& n) {
    const V top = hn::Set(d, 32767.0F);
    const V scale = top / hn::Max(hn::Abs(n.x) + hn::Abs(n.y) + hn::Abs(n.z), hn::Set(d, 1e-30F));
    const V x = n.x * scale;
    const V y = n.y * scale;
    const auto below = n.z < hn::Zero(d);
    const auto u = hn::NearestInt(hn::IfThenElse(below, hn::CopySign(top - hn::Abs(y), x), x));
    const auto v = hn::NearestInt(hn::IfThenElse(below, hn::CopySign(top - hn::Abs(x), y), y));
    return hn::BitCast(d, hn::Or(hn::And(u, hn::Set(ints, 0xFFFF)), hn::ShiftLeft<16>(v)));
}

HWY_INLINE void copy_out(const float* from, std::size_t vertices, PosedVertex* out, Stores stores) {
    const hn::CappedTag<float, 4> quad;
    float* to = &out->position.x;
    for (std::size_t i = 0; i < 4 * vertices; i += hn::Lanes(quad)) {
        if (stores == Stores::streaming) {
            hn::Stream(hn::Load(quad, from + i), quad, to + i);
        } else {
            hn::Store(hn::Load(quad, from + i), quad, to + i);
        }
    }
}

void vertices_kernel(const SkinJob& job, PosedVertex* out, Stores stores) {
    alignas(64) std::array<float, 4 * block_size> staged;
    for (std::size_t b = 0; b < job.blocks.blocks.size(); ++b) {
        const SkinBlocks::Block& block = job.blocks.blocks[b];
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
            const Matrix m = blend(job, block, lane);
            const Triple p = move_point(m, load(job.positions[b], lane));
            const V n = pack_normal(move_normal(m, load(job.normals[b], lane), block.rigid));
            hn::StoreInterleaved4(p.x, p.y, p.z, n, d, &staged[4 * lane]);
        }
        copy_out(staged.data(), block.vertices, out + block.first_vertex, stores);
    }
    if (stores == Stores::streaming) hwy::FlushStream();
}

void positions_kernel(const SkinJob& job, VectorBlock* out) {
    for (std::size_t b = 0; b < job.blocks.blocks.size(); ++b) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
            const Matrix m = blend(job, job.blocks.blocks[b], lane);
            store(move_point(m, load(job.positions[b], lane)), out[b], lane);
        }
    }
}

void add_kernel(std::span<const VectorBlock> offsets, float weight, VectorBlock* sum) {
    const V w = hn::Set(d, weight);
    for (std::size_t b = 0; b < offsets.size(); ++b) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
            const Triple a = load(offsets[b], lane);
            const Triple s = load(sum[b], lane);
            store({s.x + w * a.x, s.y + w * a.y, s.z + w * a.z}, sum[b], lane);
        }
    }
}

Gap gap_kernel(std::span<const VectorBlock> exact, const VectorBlock* from, const VectorBlock* to,
               float fraction) {
    const V t = hn::Set(d, fraction);
    float widest = 0.0F;
    std::size_t where = 0;
    Lanes squares{};
    for (std::size_t b = 0; b < exact.size(); ++b) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
            const Triple e = load(exact[b], lane);
            const Triple p = load(from[b], lane);
            const Triple q = load(to[b], lane);
            const Triple gap{p.x + t * (q.x - p.x) - e.x, p.y + t * (q.y - p.y) - e.y,
                             p.z + t * (q.z - p.z) - e.z};
            const V square = dot(gap, gap);
            if (HWY_LIKELY(hn::AllTrue(d, square <= hn::Set(d, widest)))) continue;
            hn::Store(square, d, squares.at.data());
            for (std::size_t i = 0; i < hn::Lanes(d); ++i) {
                if (squares.at[i] <= widest) continue;
                widest = squares.at[i];
                where = b * block_size + lane + i;
                if (!std::isfinite(widest)) return {std::numeric_limits<float>::infinity(), where};
            }
        }
    }
    return {std::sqrt(widest), where};
}

Box bounds_kernel(std::span<const VectorBlock> positions) {
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        V low = hn::Set(d, box.min[axis]);
        V high = hn::Set(d, box.max[axis]);
        for (const VectorBlock& block : positions) {
            for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
                const V value = hn::Load(d, &block[axis].at[lane]);
                low = hn::Min(low, value);
                high = hn::Max(high, value);
            }
        }
        // Adding zero makes -0 into +0: which of them wins a tie depends on the lanes.
        box.min[axis] = hn::GetLane(hn::MinOfLanes(d, low)) + 0.0F;
        box.max[axis] = hn::GetLane(hn::MaxOfLanes(d, high)) + 0.0F;
    }
    return box;
}

}  // namespace
}  // namespace populace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace {

HWY_EXPORT(vertices_kernel);
HWY_EXPORT(positions_kernel);
HWY_EXPORT(add_kernel);
HWY_EXPORT(gap_kernel);
HWY_EXPORT(bounds_kernel);

void skin_vertices(const SkinJob& job, PosedVertex* out, Stores stores) {
    HWY_DYNAMIC_DISPATCH(vertices_kernel)(job, out, stores);
}

void skin_positions(const SkinJob& job, std::span<VectorBlock> out) {
    HWY_DYNAMIC_DISPATCH(positions_kernel)(job, out.data());
}

void add_scaled(std::span<const VectorBlock> offsets, float weight, VectorBlock* sum) {
    HWY_DYNAMIC_DISPATCH(add_kernel)(offsets, weight, sum);
}

Gap widest_gap(std::span<const VectorBlock> exact, std::span<const VectorBlock> from,
               std::span<const VectorBlock> to, float fraction) {
    return HWY_DYNAMIC_DISPATCH(gap_kernel)(exact, from.data(), to.data(), fraction);
}

Box bounds_of(std::span<const VectorBlock> positions) {
    return HWY_DYNAMIC_DISPATCH(bounds_kernel)(positions);
}

}  // namespace populace
#endif
