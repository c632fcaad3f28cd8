using System;
using System.Collections.Generic;
using System.Numerics;

namespace Populace {

/// <summary>A body or a garment.</summary>
public sealed class Wearable {
    internal Wearable(NativeWearable wearable) {
        Name = Text.Read(wearable.Name);
        Slot = wearable.Slot;
        Variants = Copy.Names(wearable.Variants, wearable.VariantCount);
    }

    public string Name { get; }
    /// <summary>-1 for a body.</summary>
    public int Slot { get; }
    public IReadOnlyList<string> Variants { get; }
}

public sealed class Wardrobe {
    internal Wardrobe(NativeWardrobe wardrobe) {
        Func<NativeWearable, Wearable> copy = wearable => new Wearable(wearable);
        Bodies = Copy.Of(wardrobe.Bodies, wardrobe.BodyCount, copy);
        Slots = Copy.Names(wardrobe.Slots, wardrobe.SlotCount);
        Garments = Copy.Of(wardrobe.Garments, wardrobe.GarmentCount, copy);
    }

    public IReadOnlyList<Wearable> Bodies { get; }
    public IReadOnlyList<string> Slots { get; }
    public IReadOnlyList<Wearable> Garments { get; }
}

public struct Choice {
    /// <summary>Into the bodies or garments. -1 leaves a slot empty.</summary>
    public int Index;
    public int Variant;
    /// <summary>From 0 to 1.</summary>
    public Vector3 Tint;
}

/// <summary>A body, and a garment for each slot. A <see cref="BakedCrowd"/> makes one.</summary>
public sealed class Outfit {
    internal readonly BakedCrowd Baked;
    internal readonly Choice[] Choices;

    internal Outfit(BakedCrowd baked) {
        Baked = baked;
        Choices = new Choice[1 + baked.Wardrobe.Slots.Count];
    }

    public ref Choice Body => ref Choices[0];
    public Span<Choice> Slots => new Span<Choice>(Choices, 1, Choices.Length - 1);

    internal UIntPtr Length => (UIntPtr)Choices.Length;

    /// <summary>Puts a garment on, and takes off whatever is in its way.</summary>
    /// <param name="garment"><c>NAME</c> or <c>NAME:VARIANT</c>. "none" empties the slot.</param>
    public void Wear(string slot, string garment) {
        Baked.Check(Api.populace_baked_crowd_wear(
            Baked.Handle, Text.Write(slot, nameof(slot)), Text.Write(garment, nameof(garment), 1),
            ref Choices[0], Length));
    }
}

}
