using System;
using System.Linq;
using System.Numerics;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Populace {

/// <summary>
/// Converts between Populace's space and Unity's, which is left-handed. Like glTFast it negates x,
/// so models that glTFast imports line up. Each conversion is its own inverse.
/// </summary>
public static class Handedness {
    /// <summary>The conversion of a point, as a matrix.</summary>
    public static Matrix4x4 Matrix => Matrix4x4.CreateScale(-1, 1, 1);

    /// <summary>A point or a direction.</summary>
    public static Vector3 Flip(Vector3 v) => new Vector3(-v.X, v.Y, v.Z);

    public static Double3 Flip(Double3 v) => new Double3(-v.X, v.Y, v.Z);

    /// <summary>A point or a direction on the ground, as (x, z).</summary>
    public static Vector2 Flip(Vector2 v) => new Vector2(-v.X, v.Y);

    public static Quaternion Flip(Quaternion q) => new Quaternion(q.X, -q.Y, -q.Z, q.W);

    /// <summary>A transform within one space, such as a socket's.</summary>
    public static Matrix4x4 Flip(Matrix4x4 m) {
        m.M12 = -m.M12;
        m.M13 = -m.M13;
        m.M14 = -m.M14;
        m.M21 = -m.M21;
        m.M31 = -m.M31;
        m.M41 = -m.M41;
        return m;
    }

    public static Placement Flip(Placement p) => new Placement(Flip(p.Position), Flip(p.Rotation),
                                                               p.Scale);

    /// <summary>A turn about +Y.</summary>
    public static float FlipHeading(float radians) => -radians;

    public static Footprint Flip(Footprint footprint) {
        if (footprint == null) throw new ArgumentNullException(nameof(footprint));
        return new Footprint {
            Shape = footprint.Shape,
            Position = Flip(footprint.Position),
            Heading = FlipHeading(footprint.Heading),
            Height = footprint.Height,
            Extent = footprint.Extent,
            Corners = footprint.Corners?.Select(corner => Flip(corner)).ToArray(),
            Cells = footprint.Cells?.Select(cell => new GridCell(-1 - cell.X, cell.Z)).ToArray(),
        };
    }

    // Mono checks a span's bounds at every step, which would take longer than a sweep itself.

    /// <summary>Points or normals, in place.</summary>
    public static unsafe void Flip(Span<Vector3> points) {
        fixed(Vector3* first = &GetReference(points)) {
            for (Vector3 *p = first, end = p + points.Length; p < end; ++p) p->X = -p->X;
        }
    }

    /// <summary>
    /// In place. A mirror also reverses the cross product that gives the bitangent.
    /// </summary>
    internal static unsafe void FlipTangents(Span<Vector4> tangents) {
        fixed(Vector4* first = &GetReference(tangents)) {
            for (Vector4 *p = first, end = p + tangents.Length; p < end; ++p) {
                p->X = -p->X;
                p->W = -p->W;
            }
        }
    }

    /// <summary>In place. Unity's images start at the bottom.</summary>
    internal static unsafe void FlipUvs(Span<Vector2> uvs) {
        fixed(Vector2* first = &GetReference(uvs)) {
            for (Vector2 *p = first, end = p + uvs.Length; p < end; ++p) p->Y = 1 - p->Y;
        }
    }

    /// <summary>In place. Unity's fronts are clockwise.</summary>
    internal static unsafe void FlipTriangles(Span<int> indices) {
        fixed(int* first = &GetReference(indices)) {
            for (int *p = first, end = p + indices.Length / 3 * 3; p < end; p += 3) {
                int second = p[1];
                p[1] = p[2];
                p[2] = second;
            }
        }
    }
}

}
