using System.Collections.Generic;
using System.Numerics;

namespace Populace {

public enum CrowdEncoding { Bone, Vertex }

public sealed class Clip {
    readonly NativeClip clip;

    internal Clip(NativeClip clip) {
        this.clip = clip;
        Name = Text.Read(clip.Name);
    }

    public string Name { get; }
    /// <summary>In seconds.</summary>
    public float Duration => clip.Duration;
    /// <summary>Holds every part at every time.</summary>
    public Box Bounds => clip.Bounds;
    /// <summary>How far it walks in one loop, as (x, z).</summary>
    public Vector2 Travel => clip.Travel;
    /// <summary>The part of that by which the clip itself moves the model.</summary>
    public Vector2 RootMotion => clip.RootMotion;
}

public sealed class Character {
    readonly BakedCrowd baked;
    readonly int index;
    readonly NativeCharacter character;

    internal Character(BakedCrowd baked, int index, NativeCharacter character) {
        this.baked = baked;
        this.index = index;
        this.character = character;
        Name = Text.Read(character.Name);
        Clips = Copy.Of(character.Clips, character.ClipCount, (NativeClip clip) => new Clip(clip));
        Parts = Copy.Names(character.Parts, character.PartCount);
        Sockets = Copy.Names(character.Sockets, character.SocketCount);
    }

    public string Name { get; }
    public CrowdEncoding Encoding => character.Encoding;
    /// <summary>In metres, as asked for.</summary>
    public float Tolerance => character.Tolerance;
    /// <summary>In metres, as measured.</summary>
    public float Error => character.Error;
    /// <summary>Besides the full mesh.</summary>
    public int LodCount => character.LodCount;
    public IReadOnlyList<Clip> Clips { get; }
    public IReadOnlyList<string> Parts { get; }
    public IReadOnlyList<string> Sockets { get; }

    /// <summary>Each of these gives an index, or throws with the nearest names.</summary>
    public int FindClip(string name) {
        baked.Check(Api.populace_baked_crowd_find_clip(
            baked.Handle, index, Text.Write(name, nameof(name)), out int found));
        return found;
    }

    public int FindPart(string name) {
        baked.Check(Api.populace_baked_crowd_find_part(
            baked.Handle, index, Text.Write(name, nameof(name)), out int found));
        return found;
    }

    public int FindSocket(string name) {
        baked.Check(Api.populace_baked_crowd_find_socket(
            baked.Handle, index, Text.Write(name, nameof(name)), out int found));
        return found;
    }
}

}
