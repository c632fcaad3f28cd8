using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Populace {

public sealed class Species {
    readonly NativeSpecies species;

    internal Species(NativeSpecies species) {
        this.species = species;
        Name = Text.Read(species.Name);
        Model = Text.Read(species.Model);
        PlantModel = Text.Read(species.PlantModel);
    }

    public string Name { get; }
    /// <summary>A path from the field's file.</summary>
    public string Model { get; }
    /// <summary>Likewise: where a build or an export leaves its <see cref="PlantModel"/>.</summary>
    public string PlantModel { get; }
    public Box Bounds => species.Bounds;
    public float Sink => species.Sink;
    public float ColorVariation => species.ColorVariation;
    public float Sway => species.Sway;
}

/// <summary>Plants in cells, with the footprints that hide some of them.</summary>
public sealed unsafe class Field : NativeObject {
    /// <summary>The side of the wind's noise, in texels.</summary>
    public const int WindSide = 256;

    readonly Lender lists, cells;

    Field(IntPtr handle) : base(handle, Api.populace_field_destroy) {
        lists = new Lender(this, "the field's next Collect");
        cells = new Lender(this, "a change to the field's footprints");
        NativeFieldInfo info = Info();
        Species = Copy.Of(info.Species, info.SpeciesCount, (NativeSpecies one) => new Species(one));
    }

    public static Field Load(string path, Executor executor = null) => Load(File.ReadAllBytes(path),
                                                                            path, executor);

    /// <param name="name">What an error calls the file.</param>
    public static Field Load(ReadOnlySpan<byte> bytes, string name = null,
                             Executor executor = null) {
        NativeExecutor room;
        Status status = Api.populace_field_load(ref GetReference(bytes), (UIntPtr)bytes.Length,
                                                Executor.Offer(executor, &room), out IntPtr handle);
        try {
            Errors.Check(status, name);
        } catch when (status == Status.Ok) {
            Api.populace_field_destroy(handle);  // The executor threw.
            throw;
        }
        return new Field(handle);
    }

    /// <summary>The noise that wind samples: four linear bytes a texel, to be repeated.</summary>
    public static byte[] WindImage() {
        var texels = new byte[4 * WindSide * WindSide];
        Errors.Check(Api.populace_wind_image(ref texels[0], (UIntPtr)texels.Length));
        return texels;
    }

    public IReadOnlyList<Species> Species { get; }
    /// <summary>How many plants there are, hidden ones too.</summary>
    public int Count => Info().PlantCount;
    public int HiddenCount => Info().HiddenCount;
    public int CellCount => Info().CellCount;

    /// <summary>
    /// Gives a species its <see cref="PlantModel.Levels"/>. Without, all are at 0.
    /// </summary>
    public void SetLevels(int species, ReadOnlySpan<float> levels) =>
        Check(Api.populace_field_set_levels(Handle, species, ref GetReference(levels),
                                            (UIntPtr)levels.Length));

    /// <summary>Culls, and lists the plants in view.</summary>
    public PlantList Collect(FieldView view, Executor executor = null) {
        NativeExecutor room;
        var list = new NativePlantList { Size = sizeof(NativePlantList) };
        lists.Recall();
        Check(Api.populace_field_collect(
            Handle, Given(view), Executor.Offer(executor, &room), ref list));
        return new PlantList(lists.Lend(), list);
    }

    /// <summary>
    /// For shaders that are not ours: fills <paramref name="matrices"/> from instances of the last
    /// list, sunk and thinned. <paramref name="tints"/> is empty, or as long.
    /// </summary>
    public void WriteMatrices(int firstInstance, Span<Matrix4x4> matrices,
                              Span<Vector4> tints = default(Span<Vector4>)) {
        if (!tints.IsEmpty) Errors.CheckRoom(tints.Length, matrices.Length, nameof(tints));
        Errors.NotNegative(firstInstance, nameof(firstInstance));
        fixed(Vector4* first = &GetReference(tints)) {
            Check(Api.populace_field_write_matrices(
                Handle, firstInstance, matrices.Length, ref GetReference(matrices),
                tints.IsEmpty ? null : first));
        }
    }

    /// <summary>
    /// For a renderer that keeps the cells on the GPU. It grows <paramref name="ranges"/> if it
    /// must, and returns how many it wrote.
    /// </summary>
    public int Cull(FieldView view, ref PlantRange[] ranges) {
        while (true) {
            Span<PlantRange> room = ranges;
            Status status = Api.populace_field_cull(
                Handle, Given(view), ref GetReference(room), (UIntPtr)room.Length, out int count);
            if (status != Status.ShortBuffer) {
                Check(status);
                return count;
            }
            ranges = new PlantRange[count + count / 2];
        }
    }

    /// <summary>As in <see cref="PlantDraw"/>.</summary>
    public Vector3 Thinning(FieldView view, int species) {
        Check(Api.populace_field_thinning(Handle, Given(view), species, out Vector3 thinning));
        return thinning;
    }

    public CellView Cell(int index) {
        var cell = new NativeCell { Size = sizeof(NativeCell) };
        Check(Api.populace_field_cell(Handle, index, ref cell));
        return new CellView(cells.Lend(), cell);
    }

    /// <summary>Makes room for that many, of that many corners or cells each.</summary>
    public void ReserveFootprints(int count, int points = 64) {
        Errors.NotNegative(count, nameof(count));
        Errors.NotNegative(points, nameof(points));
        Check(Api.populace_field_reserve_footprints(Changing(), count, points));
    }

    /// <summary>A plant stays hidden until the last footprint on it leaves.</summary>
    public FootprintId AddFootprint(Footprint footprint) {
        if (footprint == null) throw new ArgumentNullException(nameof(footprint));
        NativeFootprint native = footprint.ToNative();
        fixed(void* corners = footprint.Corners, grid = footprint.Cells) {
            native.Corners = (IntPtr)corners;
            native.Cells = (IntPtr)grid;
            Check(Api.populace_field_add_footprint(Changing(), ref native, out FootprintId id));
            return id;
        }
    }

    public void MoveFootprint(FootprintId id, Double3 position, float heading = 0) =>
        Check(Api.populace_field_move_footprint(Changing(), ref id, ref position, heading));

    public void RemoveFootprint(FootprintId id) =>
        Check(Api.populace_field_remove_footprint(Changing(), ref id));

    static FieldView Given(FieldView view) => view ?? throw new ArgumentNullException(nameof(view));

    IntPtr Changing() {
        cells.Recall();
        return Handle;
    }

    NativeFieldInfo Info() {
        var info = new NativeFieldInfo { Size = sizeof(NativeFieldInfo) };
        Check(Api.populace_field_info(Handle, ref info));
        return info;
    }
}

}
