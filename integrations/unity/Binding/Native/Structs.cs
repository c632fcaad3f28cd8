using System;
using System.Numerics;

// The structs of include/populace/c that hold pointers. The others are public as they stand.
#pragma warning disable 649  // The library assigns these fields.

namespace Populace {

struct NativeExecutor {
    public int Size, Workers;
    public IntPtr Run, User;
}

struct NativeMesh {
    public int VertexCount, IndexCount, Influences;
    public IntPtr Indices, Positions, Normals, Uvs, Tangents, Colors, Joints, Weights;
}

struct NativeImage {
    public IntPtr Bytes;
    public UIntPtr ByteCount;
}

struct NativeMaterial {
    public IntPtr Name;
    public Float4 BaseColor;
    public float Metallic, Roughness;
    public Vector3 Emissive;
    public float NormalScale, OcclusionStrength;
    public AlphaMode AlphaMode;
    public float AlphaCutoff;
    public int DoubleSided;
    public TextureInfo BaseColorMap, NormalMap, RoughMetalMap, EmissiveMap, OcclusionMap;
}

/// <summary>Mono aligns a Vector4 to 16 bytes, and C aligns four floats to 4.</summary>
struct Float4 {
    public float X, Y, Z, W;

    public Vector4 Vector => new Vector4(X, Y, Z, W);
}

struct NativeLooks {
    public int MaterialCount, ImageCount;
    public IntPtr Materials, Images;
}

struct NativeClip {
    public IntPtr Name;
    public float Duration;
    public Box Bounds;
    public Vector2 Travel, RootMotion;
}

struct NativeCharacter {
    public IntPtr Name;
    public CrowdEncoding Encoding;
    public float Tolerance, Error;
    public int LodCount, ClipCount, PartCount, SocketCount;
    public IntPtr Clips, Parts, Sockets;
}

struct NativeWearable {
    public IntPtr Name;
    public int Slot, VariantCount;
    public IntPtr Variants;
}

struct NativeWardrobe {
    public int BodyCount, SlotCount, GarmentCount;
    public IntPtr Bodies, Slots, Garments;
}

struct NativeBakedCrowdInfo {
    public int Size, CharacterCount;
    public IntPtr Characters;
    public NativeWardrobe Wardrobe;
    public NativeLooks Looks;
    public NativeMesh Mesh;
    public IntPtr Flags, Columns, FaceUvs, Variants, Animation;
    public int AnimationWords, TextureWidth, PoseSlots, FaceImage, FaceColumns, FaceRows;
}

struct NativeDrawList {
    public int Size, InstanceCount, PoseCount, OrderCount, DrawCount;
    public IntPtr Instances, Poses, Slots, Order, Draws;
}

struct NativePiece {
    public ulong VertexStamp, IndexStamp;
    public NativeMesh Mesh;
    public int Slot, SubmeshCount, JointCount;
    public IntPtr Submeshes, Joints;
}

struct NativeAvatarPose {
    public int Size, PieceCount;
    public IntPtr Pieces;
}

struct NativeSpecies {
    public IntPtr Name, Model, PlantModel;
    public Box Bounds;
    public float Sink, ColorVariation, Sway;
}

struct NativeFieldInfo {
    public int Size, PlantCount, HiddenCount, CellCount, SpeciesCount;
    public IntPtr Species;
}

struct NativePlantModelInfo {
    public int Size, LevelCount, SurfaceCount;
    public IntPtr Levels, Surfaces;
    public NativeLooks Looks;
    public NativeMesh Mesh;
    public IntPtr Traits;
}

struct NativePlantList {
    public int Size, InstanceCount, DrawCount;
    public IntPtr Instances, Draws;
}

struct NativeCell {
    public int Size, PlantCount;
    public Double3 Origin;
    public ulong Revision;
    public IntPtr Plants;
    public float LargestScale;
}

struct NativeFootprint {
    public int Size;
    public FootprintShape Shape;
    public Double3 Position;
    public float Heading;
    public Vector2 Height, Extent;
    public int Count;
    public IntPtr Corners, Cells;
}

struct NativeOutline {
    public int PointCount, Closed;
    public IntPtr Points, Materials;
}

struct NativeSection {
    public int Size;
    public SectionShape Shape;
    public float Width, Height;
    public int Sides;
    public float CreaseAngle;
    public int Inward, OutlineCount, CapCount;
    public IntPtr Outlines, Caps;
}

struct NativeProfileInfo {
    public int Size;
    public NativeLooks Looks;
}

struct NativeSweepPlan {
    public int Size, VertexCount, IndexCount, RangeCount, NoteCount;
    public Double3 Origin;
    public double Length;
    public IntPtr Ranges, Notes;
}

struct NativeSweepBuffers {
    public int Size, VertexCapacity, IndexCapacity;
    public IntPtr Positions, Normals, Uvs, Tangents, Indices, ShortIndices;
}

struct NativeBuilding {
    public IntPtr Name, Model;
    public float Scale;
    public IntPtr Footprint;
}

struct NativeViewpoint {
    public IntPtr Name;
    public Double3 Eye, LookAt;
    public float FieldOfView;
}

struct NativeMapInfo {
    public int Size, SceneryCount, BuildingCount, CameraCount, MemberCount;
    public Double3 Origin;
    public IntPtr Name, Ground, Field, Cast, Scenery, Buildings, Cameras;
    public Vector3 ToSun, SunColor, SkyColor, HorizonColor, GroundColor, ShadowColor;
    public float FogDistance, ShadowDistance;
    public Vector2 WindVelocity;
    public float WindStrength;
}

}
