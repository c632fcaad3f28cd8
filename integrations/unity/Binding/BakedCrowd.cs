using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Populace {

/// <summary>A crowd file. It never changes, so any number of threads may use it.</summary>
public sealed unsafe class BakedCrowd : NativeObject {
    readonly NativeBakedCrowdInfo info;
    readonly Loan loan;

    BakedCrowd(IntPtr handle) : base(handle, Api.populace_baked_crowd_destroy) {
        info.Size = sizeof(NativeBakedCrowdInfo);
        Check(Api.populace_baked_crowd_info(handle, ref info));
        loan = new Lender(this).Lend();
        int index = 0;
        Characters = Copy.Of(info.Characters, info.CharacterCount,
                             (NativeCharacter one) => new Character(this, index++, one));
        Wardrobe = new Wardrobe(info.Wardrobe);
        Looks = new Looks(loan, info.Looks);
    }

    public static BakedCrowd Load(string path) => Load(File.ReadAllBytes(path), path);

    /// <param name="name">What an error calls the file.</param>
    public static BakedCrowd Load(ReadOnlySpan<byte> bytes, string name = null) {
        Errors.Check(Api.populace_baked_crowd_load(
                         ref GetReference(bytes), (UIntPtr)bytes.Length, out IntPtr handle),
                     name);
        return new BakedCrowd(handle);
    }

    public IReadOnlyList<Character> Characters { get; }
    /// <summary>It has no bodies unless the crowd was baked from one.</summary>
    public Wardrobe Wardrobe { get; }
    public Looks Looks { get; }

    /// <summary>This and the next four are the attributes of shaders/crowd.vert.</summary>
    public MeshView Mesh => new MeshView(loan, info.Mesh);
    /// <summary>Four for each vertex: rigid, single-sided, and two zeros.</summary>
    public View<byte> Flags => loan.Of<byte>(info.Flags, 4 * info.Mesh.VertexCount);
    public View<float> Columns => loan.Of<float>(info.Columns, info.Mesh.VertexCount);
    public View<Vector2> FaceUvs => loan.Of<Vector2>(info.FaceUvs, info.Mesh.VertexCount);
    public View<uint> Variants => loan.Of<uint>(info.Variants, info.Mesh.VertexCount);

    /// <summary>For a texture of two words a texel. Pad its last row.</summary>
    public View<uint> Animation => loan.Of<uint>(info.Animation, info.AnimationWords);
    public int TextureWidth => info.TextureWidth;
    /// <summary>Matrices for each pose. Zero if nobody has the bone encoding.</summary>
    public int PoseSlots => info.PoseSlots;

    /// <summary>The image that holds a grid of faces, or -1.</summary>
    public int FaceImage => info.FaceImage;
    public int FaceColumns => info.FaceColumns;
    public int FaceRows => info.FaceRows;

    /// <summary>Gives an index, or throws with the nearest names.</summary>
    public int FindCharacter(string name) {
        Check(Api.populace_baked_crowd_find_character(
            Handle, Text.Write(name, nameof(name)), out int found));
        return found;
    }

    /// <summary>The character that has the outfit's body.</summary>
    public int FindWearer(Outfit outfit) {
        Check(Api.populace_baked_crowd_find_wearer(
            Handle, ref First(outfit), outfit.Length, out int found));
        return found;
    }

    /// <param name="body"><c>NAME</c> or <c>NAME:VARIANT</c>, or null for the first.</param>
    public Outfit DefaultOutfit(string body = null) {
        var outfit = new Outfit(this);
        byte[] name = body == null ? null : Text.Write(body, nameof(body));
        Check(Api.populace_baked_crowd_default_outfit(
            Handle, name, ref First(outfit), outfit.Length));
        return outfit;
    }

    /// <summary>An outfit for each place. Neighbours differ.</summary>
    public Outfit[] RandomOutfits(ReadOnlySpan<Vector3> places, uint seed = 1) {
        int each = 1 + Wardrobe.Slots.Count;
        Span<Choice> all = new Choice[checked(each * places.Length)];
        Check(Api.populace_baked_crowd_random_outfits(
            Handle, ref GetReference(places), (UIntPtr)places.Length, seed, ref GetReference(all),
            (UIntPtr)all.Length));
        var outfits = new Outfit[places.Length];
        for (int i = 0; i < outfits.Length; ++i) {
            outfits[i] = new Outfit(this);
            all.Slice(i * each, each).CopyTo(outfits[i].Choices);
        }
        return outfits;
    }

    /// <summary>
    /// The start of an outfit's choices, which must be from this crowd's wardrobe.
    /// </summary>
    internal ref Choice First(Outfit outfit) {
        if ((outfit ?? throw new ArgumentNullException(nameof(outfit))).Baked != this)
            throw new ArgumentException("it is from another baked crowd", nameof(outfit));
        return ref outfit.Choices[0];
    }
}

}
