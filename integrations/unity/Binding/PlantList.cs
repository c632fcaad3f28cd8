using System.Numerics;
using System.Runtime.InteropServices;

namespace Populace {

/// <summary>A camera or a shadow map. Keep one, and change it.</summary>
[StructLayout(LayoutKind.Sequential)]
public sealed class FieldView {
    readonly int size = Marshal.SizeOf<FieldView>();
    int thin = 1;
    /// <summary>The rest, and all results, are relative to it.</summary>
    public Double3 Origin;
    /// <summary>With depth from -1 to 1. The zero matrix sees everything.</summary>
    public Matrix4x4 ToClip;
    /// <summary>The camera's, also for its shadows.</summary>
    public Vector3 Eye;
    /// <summary>Multiplies the distances at which plants thin out.</summary>
    public float Detail = 1;
    /// <summary>The share of the plants that is ever drawn.</summary>
    public float Density = 1;
    /// <summary>In radians. It chooses levels: at zero, always the finest.</summary>
    public float PixelAngle;
    /// <summary>In metres: the least that a pixel covers, such as a shadow's texel.</summary>
    public float ShadowTexel;

    /// <summary>Otherwise no plant is dropped for its distance.</summary>
    public bool Thin {
        get => thin != 0;
        set => thin = value ? 1 : 0;
    }
}

/// <summary>A record for <c>populace_plant</c>. docs/foliage-format.md has its formulas.</summary>
public struct Plant {
    public uint Word0, Word1, Word2;
}

public struct PlantInstance {
    public Vector3 Root;
    public Plant Words;
}

/// <summary>The plants of one species at one level.</summary>
public struct PlantDraw {
    public int Species, Level, FirstInstance, InstanceCount;
    /// <summary>For <c>populace_growth</c>.</summary>
    public Vector3 Thinning;
}

/// <summary>It lasts until the field's next.</summary>
public readonly struct PlantList {
    readonly Loan loan;
    readonly NativePlantList list;

    internal PlantList(Loan loan, NativePlantList list) {
        this.loan = loan;
        this.list = list;
    }

    public View<PlantInstance> Instances =>
        loan.Of<PlantInstance>(list.Instances, list.InstanceCount);
    /// <summary>By species, then by level.</summary>
    public View<PlantDraw> Draws => loan.Of<PlantDraw>(list.Draws, list.DrawCount);
}

/// <summary>Some plants of one species in one cell, none of them under a footprint.</summary>
public struct PlantRange {
    public int Cell, Species;
    /// <summary>Into <see cref="CellView.Plants"/>.</summary>
    public int First;
    public int Count;
    /// <summary>From the eye, in metres. No root is nearer.</summary>
    public float Distance;
}

public readonly struct CellView {
    internal CellView(Loan loan, NativeCell cell) {
        Origin = cell.Origin;
        Revision = cell.Revision;
        LargestScale = cell.LargestScale;
        Plants = loan.Of<Plant>(cell.Plants, cell.PlantCount);
    }

    public Double3 Origin { get; }
    /// <summary>Changes whenever the plants do, so upload them again.</summary>
    public ulong Revision { get; }
    /// <summary>A range's pixel size is its distance, times a pixel's angle, over this.</summary>
    public float LargestScale { get; }
    /// <summary>Hidden ones too. They last until a footprint changes.</summary>
    public View<Plant> Plants { get; }
}

}
