using System.Numerics;
using System.Runtime.InteropServices;

// populace/sweep.h has the finer points of each option.
namespace Populace {

public struct CurvePoint {
    public Double3 Position;
    /// <summary>In radians. Positive lowers the right side.</summary>
    public float Roll;
    /// <summary>Of the profile: above zero.</summary>
    public float Scale;
    /// <summary>In metres, before the scale. Zero is the profile's own.</summary>
    public float Width;

    public CurvePoint(Double3 position, float roll = 0, float scale = 1, float width = 0) {
        Position = position;
        Roll = roll;
        Scale = scale;
        Width = width;
    }
}

public enum CurveKind { Linear, Smooth, Quadratic, Cubic }

public enum Frames {
    /// <summary>Keeps the profile's x axis horizontal: roads, walls.</summary>
    Level,
    /// <summary>Twists as little as possible: pipes, cables.</summary>
    Minimal
}

public enum UvMode { Tile, Stretch, Fit }

/// <summary>Keep one, and change it.</summary>
[StructLayout(LayoutKind.Sequential)]
public sealed class SweepOptions {
    readonly int size = Marshal.SizeOf<SweepOptions>();
    public CurveKind Curve = CurveKind.Smooth;
    int closed;
    /// <summary>Largest gap from the true surface along the path, in metres.</summary>
    public float Tolerance = 0.005f;
    /// <summary>For each span, in place of the tolerance.</summary>
    public int Segments;
    public Frames Frames;
    public float MiterLimit = 2;
    int caps = 1;
    public UvMode Uv;
    /// <summary>In metres.</summary>
    public float Tile = 1;
    int railV;
    /// <summary>In metres. Above zero, chunks also fit 16-bit indices.</summary>
    public float ChunkLength;
    int fixedOrigin;
    Double3 origin;

    public bool Closed {
        get => closed != 0;
        set => closed = value ? 1 : 0;
    }

    public bool Caps {
        get => caps != 0;
        set => caps = value ? 1 : 0;
    }

    /// <summary>Lets V follow each line of vertices.</summary>
    public bool RailV {
        get => railV != 0;
        set => railV = value ? 1 : 0;
    }

    /// <summary>Fixes the plan's origin, as during a drag.</summary>
    public Double3? Origin {
        get => fixedOrigin != 0 ? origin : (Double3?)null;
        set {
            fixedOrigin = value.HasValue ? 1 : 0;
            origin = value.GetValueOrDefault();
        }
    }
}

[StructLayout(LayoutKind.Sequential)]
public sealed class PropOptions {
    readonly int size = Marshal.SizeOf<PropOptions>();
    /// <summary>In metres.</summary>
    public float Spacing = 10;
    /// <summary>How far along the path the first stands, in metres.</summary>
    public float Start;
    /// <summary>Where on the profile.</summary>
    public Vector2 Offset;
    /// <summary>In radians. At zero a prop's +Z points along the path.</summary>
    public float Heading;
    int upright = 1;

    /// <summary>Otherwise it leans with slope and roll.</summary>
    public bool Upright {
        get => upright != 0;
        set => upright = value ? 1 : 0;
    }
}

}
