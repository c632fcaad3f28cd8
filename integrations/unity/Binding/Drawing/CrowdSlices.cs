using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Populace.Drawing {

/// <summary>
/// Joins a list's small draws. A dressed crowd has over a thousand, and each is a call to Unity.
/// Cut into slices of one length, all those of a view and material are instances of a single draw.
/// Its triangles share no vertices, so large draws stay as they are.
/// </summary>
sealed class CrowdSlices {
    /// <summary>In a slice.</summary>
    public const int Corners = 48;

    readonly Channel<DrawEntry> order = new Channel<DrawEntry>();

    public readonly List<Draw> Draws = new List<Draw>();

    /// <summary>The list's own, then the slices, as Shaders/Crowd.hlsl describes them.</summary>
    public Span<DrawEntry> Order => order.Items;

    /// <param name="firstCorner">
    /// Where the index buffer counts from 0 to <see cref="Corners"/>.
    /// </param>
    public unsafe void Cut(DrawList list, int leastIndices, int firstCorner) {
        int total = list.Order.Count;
        foreach (Draw draw in list.Draws) {
            if (IsSmall(draw, leastIndices))
                total += 2 * draw.InstanceCount * ((draw.IndexCount + Corners - 1) / Corners);
        }
        list.Order.CopyTo(order.Resize(total));
        Draws.Clear();
        var joined = new Draw { FirstIndex = firstCorner, IndexCount = Corners,
                                FirstInstance = list.Order.Count };
        fixed(DrawEntry* entries = &MemoryMarshal.GetReference(Order)) {
            foreach (Draw draw in list.Draws) {
                if (draw.View != joined.View || draw.Material != joined.Material)
                    Finish(ref joined);
                joined.View = draw.View;
                joined.Material = draw.Material;
                if (!IsSmall(draw, leastIndices)) {
                    Draws.Add(draw);
                    continue;
                }
                joined.InstanceCount +=
                    Slice(draw, entries, entries + joined.FirstInstance + 2 * joined.InstanceCount);
            }
        }
        Finish(ref joined);
    }

    static bool IsSmall(Draw draw, int leastIndices) =>
        (long)draw.IndexCount * draw.InstanceCount < leastIndices;

    static unsafe int Slice(Draw draw, DrawEntry* entries, DrawEntry* slices) {
        int count = 0;
        for (int done = 0; done < draw.IndexCount; done += Corners) {
            var range = new DrawEntry { Instance = draw.FirstIndex + done,
                                        Style = (uint)(draw.IndexCount - done) };
            for (int i = 0; i < draw.InstanceCount; ++i, ++count) {
                slices[2 * count] = entries[draw.FirstInstance + i];
                slices[2 * count + 1] = range;
            }
        }
        return count;
    }

    void Finish(ref Draw joined) {
        if (joined.InstanceCount > 0) Draws.Add(joined);
        joined.FirstInstance += 2 * joined.InstanceCount;
        joined.InstanceCount = 0;
    }
}

}
