using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Populace {

public sealed unsafe class Building {
    internal Building(NativeBuilding building) {
        Name = Text.Read(building.Name);
        Model = Text.Read(building.Model);
        Scale = building.Scale;
        Footprint = Footprint.From(*(NativeFootprint*)building.Footprint);
    }

    public string Name { get; }
    public string Model { get; }
    /// <summary>Of the model.</summary>
    public float Scale { get; }
    /// <summary>Also its position and heading.</summary>
    public Footprint Footprint { get; }
}

public sealed class Viewpoint {
    readonly NativeViewpoint viewpoint;

    internal Viewpoint(NativeViewpoint viewpoint) {
        this.viewpoint = viewpoint;
        Name = Text.Read(viewpoint.Name);
    }

    public string Name { get; }
    public Double3 Eye => viewpoint.Eye;
    public Double3 LookAt => viewpoint.LookAt;
    /// <summary>From top to bottom, in radians.</summary>
    public float FieldOfView => viewpoint.FieldOfView;
}

/// <summary>
/// One map of a built world. Paths start from its folder, and are empty for what it lacks.
/// populace/view.h describes the light and the wind.
/// </summary>
public sealed unsafe class Map : NativeObject {
    readonly NativeMapInfo info;

    Map(IntPtr handle) : base(handle, Api.populace_map_destroy) {
        info.Size = sizeof(NativeMapInfo);
        Check(Api.populace_map_info(handle, ref info));
        Name = Text.Read(info.Name);
        Ground = Text.Read(info.Ground);
        Field = Text.Read(info.Field);
        Cast = Text.Read(info.Cast);
        Scenery = Copy.Names(info.Scenery, info.SceneryCount);
        Buildings =
            Copy.Of(info.Buildings, info.BuildingCount, (NativeBuilding one) => new Building(one));
        Cameras =
            Copy.Of(info.Cameras, info.CameraCount, (NativeViewpoint one) => new Viewpoint(one));
    }

    public static Map Load(string path) => Load(File.ReadAllBytes(path), path);

    /// <param name="name">What an error calls the file.</param>
    public static Map Load(ReadOnlySpan<byte> bytes, string name = null) {
        Errors.Check(Api.populace_map_load(
                         ref GetReference(bytes), (UIntPtr)bytes.Length, out IntPtr handle),
                     name);
        return new Map(handle);
    }

    public string Name { get; }
    public string Ground { get; }
    public string Field { get; }
    public string Cast { get; }
    public IReadOnlyList<string> Scenery { get; }
    public IReadOnlyList<Building> Buildings { get; }
    public IReadOnlyList<Viewpoint> Cameras { get; }
    /// <summary>In all its gatherings.</summary>
    public int MemberCount => info.MemberCount;
    /// <summary>Of its crowd. Zero unless the ground lies far away.</summary>
    public Double3 Origin => info.Origin;

    public Vector3 ToSun => info.ToSun;
    public Vector3 SunColor => info.SunColor;
    public Vector3 SkyColor => info.SkyColor;
    public Vector3 HorizonColor => info.HorizonColor;
    public Vector3 GroundColor => info.GroundColor;
    public Vector3 ShadowColor => info.ShadowColor;
    public float FogDistance => info.FogDistance;
    public float ShadowDistance => info.ShadowDistance;
    public Vector2 WindVelocity => info.WindVelocity;
    public float WindStrength => info.WindStrength;

    /// <summary>Makes a crowd of everybody in the map, dressed and walking.</summary>
    public Crowd Populate(BakedCrowd cast, out MemberId[] members) {
        members = new MemberId[MemberCount];
        Check(Api.populace_map_populate(
            Handle, HandleOf(cast, nameof(cast)), ref GetReference(new Span<MemberId>(members)),
            (UIntPtr)members.Length, out IntPtr crowd));
        return new Crowd(crowd, cast);
    }
}

}
