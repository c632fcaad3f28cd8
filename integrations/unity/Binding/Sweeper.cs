using System;
using System.Numerics;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Populace {

public enum SweepRole { Surface, StartCap, EndCap }

/// <summary>A submesh of a chunk.</summary>
public struct SweepRange {
    public SweepRole Role;
    public int Material, Chunk;
    /// <summary>Of the chunk. Indices count from there.</summary>
    public int FirstVertex;
    public int VertexCount, FirstIndex, IndexCount;
    /// <summary>Of the chunk.</summary>
    public Box Bounds;
}

public enum SweepNoteKind { Fold, Reversal, Repeat, Steep }

/// <summary>A place where the path could not be followed as it was given.</summary>
public struct SweepNote {
    public SweepNoteKind Kind;
    public int Point;
    /// <summary>Along the path, in metres.</summary>
    public double Distance;
}

/// <summary>It lasts until the sweeper's next.</summary>
public readonly struct SweepPlan {
    readonly Loan loan;
    readonly NativeSweepPlan plan;

    internal SweepPlan(Loan loan, NativeSweepPlan plan) {
        this.loan = loan;
        this.plan = plan;
    }

    public int VertexCount => plan.VertexCount;
    public int IndexCount => plan.IndexCount;
    /// <summary>Subtracted from all positions. Zero unless the path is far away.</summary>
    public Double3 Origin => plan.Origin;
    /// <summary>In metres.</summary>
    public double Length => plan.Length;
    public View<SweepRange> Ranges => loan.Of<SweepRange>(plan.Ranges, plan.RangeCount);
    public View<SweepNote> Notes => loan.Of<SweepNote>(plan.Notes, plan.NoteCount);
}

/// <summary>Each is empty, to be left out, or has room for the plan.</summary>
public ref struct SweepBuffers {
    public Span<Vector3> Positions, Normals;
    public Span<Vector2> Uvs;
    public Span<Vector4> Tangents;
    public Span<int> Indices;
    public Span<ushort> ShortIndices;
}

/// <summary>Moves a profile along a curve: plan, make room, then write.</summary>
public sealed unsafe class Sweeper : NativeObject {
    readonly Lender plans;

    public Sweeper() : base(Create(), Api.populace_sweeper_destroy) {
        plans = new Lender(this, "the sweeper's next Plan");
    }

    /// <summary>Counts the mesh. After a failure there is no plan.</summary>
    public SweepPlan Plan(Profile profile, ReadOnlySpan<CurvePoint> points,
                          SweepOptions options = null) {
        var plan = new NativeSweepPlan { Size = sizeof(NativeSweepPlan) };
        plans.Recall();
        Check(Api.populace_sweeper_plan(
            Handle, HandleOf(profile, nameof(profile)), ref GetReference(points),
            (UIntPtr)points.Length, options, ref plan));
        GC.KeepAlive(profile);
        return new SweepPlan(plans.Lend(), plan);
    }

    public void Write(SweepBuffers buffers, Executor executor = null) {
        NativeExecutor room;
        var native =
            new NativeSweepBuffers { Size = sizeof(NativeSweepBuffers),
                                     VertexCapacity = int.MaxValue, IndexCapacity = int.MaxValue };
        fixed(void* positions = &GetReference(buffers.Positions),
              normals = &GetReference(buffers.Normals), uvs = &GetReference(buffers.Uvs),
              tangents = &GetReference(buffers.Tangents), indices = &GetReference(buffers.Indices),
              shorts = &GetReference(buffers.ShortIndices)) {
            native.Positions =
                Offer(positions, buffers.Positions.Length, ref native.VertexCapacity);
            native.Normals = Offer(normals, buffers.Normals.Length, ref native.VertexCapacity);
            native.Uvs = Offer(uvs, buffers.Uvs.Length, ref native.VertexCapacity);
            native.Tangents = Offer(tangents, buffers.Tangents.Length, ref native.VertexCapacity);
            native.Indices = Offer(indices, buffers.Indices.Length, ref native.IndexCapacity);
            native.ShortIndices =
                Offer(shorts, buffers.ShortIndices.Length, ref native.IndexCapacity);
            Check(Api.populace_sweeper_write(Handle, ref native, Executor.Offer(executor, &room)));
        }
    }

    /// <summary>
    /// Writes places along the planned path. It grows <paramref name="places"/> if it must, and
    /// returns how many it wrote.
    /// </summary>
    public int PlaceProps(PropOptions options, ref Placement[] places) {
        while (true) {
            Span<Placement> room = places;
            Status status = Api.populace_sweeper_place_props(
                Handle, options, ref GetReference(room), (UIntPtr)room.Length, out int count);
            if (status != Status.ShortBuffer) {
                Check(status);
                return count;
            }
            places = new Placement[count + count / 2];
        }
    }

    static IntPtr Offer(void* buffer, int length, ref int capacity) {
        if (length == 0) return IntPtr.Zero;
        capacity = Math.Min(capacity, length);
        return (IntPtr)buffer;
    }

    static IntPtr Create() {
        Errors.Check(Api.populace_sweeper_create(out IntPtr handle));
        return handle;
    }
}

}
