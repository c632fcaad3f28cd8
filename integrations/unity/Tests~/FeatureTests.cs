using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Populace.Tests {

static class CrowdTests {
    public static void AMemberKeepsWhatItIsGiven() {
        using (var crowd = new Crowd(Demo.Villagers, 2)) {
            MemberId id = crowd.Add(new Member(0) { Playback = new Playback(1, 0.25f) });
            crowd.Move(id, new Placement(new Vector3(1, 2, 3),
                                         Quaternion.CreateFromYawPitchRoll(1, 0, 0), 2));
            crowd.SetTint(id, new Vector3(0.5f, 1, 2));
            crowd.SetSpeed(id, 0.5f);
            crowd.Advance(0.2f);
            Member member = crowd.Get(id);
            Expect.Near(member.Placement.Position, new Vector3(1, 2, 3));
            Expect.Near(member.Tint, new Vector3(0.5f, 1, 2));
            Expect.Near(
                new Vector3(member.Playback.Clip, member.Playback.Time, member.Placement.Scale),
                new Vector3(1, 0.35f, 2));
            Expect.That(crowd.Bounds().Max.Y > 4, "the bounds follow it");

            crowd.Play(id, new Playback(0), 0.5f);
            crowd.Advance(0.125f);
            Expect.Equal(crowd.FadeLeft(id), 0.375f);
            int draws = crowd.Collect(Demo.SeeAll).Draws.Count;
            for (int part = 0; part < Demo.Villagers.Characters[0].Parts.Count; ++part)
                crowd.ShowPart(id, part, false);
            Expect.That(draws > 0 && crowd.Collect(Demo.SeeAll).Draws.Count == 0,
                        "hidden parts are not drawn");
            crowd.Remove(id);
            Expect.Equal(crowd.Count, 0);
        }
    }

    public static void AWalkerCoversWhatItsClipTravels() {
        Character who = Demo.Villagers.Characters[0];
        Clip walk = who.Clips.First(clip => clip.Travel.Length() > 0.1f);
        using (var crowd = new Crowd(Demo.Villagers, 1)) {
            MemberId id = crowd.Add(new Member(Demo.Villagers.FindCharacter(
                who.Name)) { Playback = new Playback(who.FindClip(walk.Name)) });
            crowd.Follow(
                id, crowd.AddLane(new[] { Vector3.Zero, new Vector3(50, 0, 0) }, false), 5);
            crowd.Advance(2 * walk.Duration);
            Expect.Near(crowd.Get(id).Placement.Position,
                        new Vector3(5 + 2 * walk.Travel.Length(), 0, 0), 1e-3f);
        }
    }

    public static void AnOutfitIsWornByNameAndReadBack() {
        BakedCrowd baked = Demo.Villagers;
        Wearable garment = baked.Wardrobe.Garments.Last(one => one.Variants.Count > 1);
        Outfit outfit = baked.DefaultOutfit(baked.Wardrobe.Bodies.Last().Name),
               read = baked.DefaultOutfit();
        outfit.Wear(baked.Wardrobe.Slots[garment.Slot], $"{garment.Name}:{garment.Variants[1]}");
        using (var crowd = new Crowd(baked, 1)) {
            MemberId id = crowd.Add(new Member(baked.FindWearer(outfit)));
            crowd.Dress(id, outfit);
            crowd.GetOutfit(id, read);
        }
        Expect.Equal(read.Body.Index, baked.Wardrobe.Bodies.Count - 1);
        Expect.Equal(baked.Wardrobe.Garments[read.Slots[garment.Slot].Index].Name, garment.Name);
        Expect.Equal(read.Slots[garment.Slot].Variant, 1);

        Outfit[] random = baked.RandomOutfits(new[] { Vector3.Zero, Vector3.UnitX }, 7);
        Expect.That(!random[0].Slots.ToArray().SequenceEqual(random[1].Slots.ToArray()),
                    "neighbours differ");
    }

    public static void AnAvatarsSocketIsAMembers() {
        Outfit outfit = Demo.Villagers.DefaultOutfit();
        var placement =
            new Placement(new Vector3(4, 0, -2), Quaternion.CreateFromYawPitchRoll(2, 0, 0));
        var avatar = new Avatar(outfit);
        using (var crowd = new Crowd(Demo.Villagers, 1)) {
            int socket = avatar.Wearer.FindSocket(avatar.Wearer.Sockets.Last());
            MemberId id = crowd.Add(new Member(Demo.Villagers.FindWearer(
                outfit)) { Placement = placement, Playback = new Playback(1, 0.3f) });
            avatar.Move(placement);
            avatar.Play(new Playback(1, 0.1f));
            avatar.Advance(0.2f);
            Expect.Near(
                avatar.Socket(socket).Translation, crowd.Socket(id, socket).Translation, 1e-3f);
            Expect.Near(avatar.Socket(socket).Translation, placement.Position, 2);
            Expect.That(avatar.Pose().Count > 1, "it starts in pieces");
            avatar.SetMode(DressMode.Merged);
            Expect.Equal(avatar.Pose().Count, 1);
        }
    }

    public static void AMapHasWhatItsFileSays() {
        string json = File.ReadAllText(Demo.MapFile);
        Map map = Map.Load(Demo.MapFile);
        using (Crowd crowd = map.Populate(Demo.Villagers, out MemberId[] members)) {
            Expect.Equal(map.Buildings.Count, Regex.Matches(json, "\"cell_size\"").Count);
            Expect.Equal(map.Cameras.Count, Regex.Matches(json, "\"field_of_view\"").Count);
            Expect.Equal(Drawing.AssetPaths.Beside("Assets\\built/./valley/map.json", map.Cast),
                         "Assets/built/casts/villagers.glb");
            Expect.That(
                members.Length > 1000 && members.Distinct().Count() == crowd.Count, "all have ids");
            Expect.Equal(crowd.Collect(Demo.SeeAll).Instances.Count, map.MemberCount);
        }
    }
}

static class FieldTests {
    public static void AFootprintHidesThePlantsInsideUntilItLeaves() {
        var view = new FieldView { Thin = false, Origin = new Double3(40, 0, 60),
                                   ToClip = Matrix4x4.CreateScale(0.1f, 0.001f, 0.1f) };
        using (Field field = Field.Load(Demo.FieldFile)) {
            Func<int> inside = () => field.Collect(view).Instances.ToArray().Count(
                one => Math.Abs(one.Root.X) < 2.9995 && Math.Abs(one.Root.Z) < 0.9995);
            int before = inside();
            Expect.That(before > 50, "it is a meadow");
            Vector2[] corners = { new Vector2(-3, -1), new Vector2(3, -1), new Vector2(3, 1),
                                  new Vector2(-3, 1) };
            GridCell[] cells = { new GridCell(-1, -1), new GridCell(0, -1), new GridCell(-1, 0),
                                 new GridCell(0, 0) };
            foreach (Footprint footprint in new[] {
                         new Footprint { Extent = new Vector2(6, 2) },
                         new Footprint { Shape = FootprintShape.Polygon, Corners = corners },
                         new Footprint { Shape = FootprintShape.Cells, Cells = cells,
                                         Extent = new Vector2(3, 1) }
                     }) {
                FootprintId id = field.AddFootprint(footprint);
                field.MoveFootprint(id, view.Origin);
                Expect.Equal(inside(), 0);
                Expect.Below(Math.Abs(field.HiddenCount - before), 3, "the number on its edge");
                field.RemoveFootprint(id);
                Expect.Equal(inside(), before);
            }
        }
    }

    public static void CellsAndRangesHoldEveryPlant() {
        using (Field field = Field.Load(Demo.FieldFile)) {
            var near = new FieldView { Detail = 0.5f };
            PlantDraw draw = field.Collect(near).Draws[0];
            Expect.Equal(field.Thinning(near, draw.Species), draw.Thinning);
            Expect.That(field.Cell(0).LargestScale > 0.1f, "a cell has its largest scale");
            PlantRange[] ranges = null;
            int count = field.Cull(new FieldView { Thin = false }, ref ranges);
            Expect.Equal(ranges.Take(count).Sum(range => range.Count), field.Count);
            Expect.Equal(
                Enumerable.Range(0, field.CellCount).Sum(cell => field.Cell(cell).Plants.Count),
                field.Count);
        }
    }
}

static class SweepTests {
    public static void AStraightBarHasItsVolume() {
        Vector2[] corners = { Vector2.Zero, new Vector2(2, 0), new Vector2(0, 3) };
        var drawn = new Section {
            Outlines = new[] { new Outline { Points = corners, Materials = new[] { 0, 1, 0 } } },
            Caps = corners
        };
        var path = new[] { new CurvePoint(Vector3.Zero), new CurvePoint(new Vector3(0, 0, 10)) };
        var profile = new Profile(drawn);
        using (var sweeper = new Sweeper()) {
            SweepPlan plan = sweeper.Plan(profile, path);
            var positions = new Vector3[plan.VertexCount];
            var indices = new ushort[plan.IndexCount];
            sweeper.Write(new SweepBuffers { Positions = positions, ShortIndices = indices });
            float volume =
                Enumerable.Range(0, indices.Length / 3)
                    .Sum(t => Vector3.Dot(positions[indices[3 * t]],
                                          Vector3.Cross(positions[indices[3 * t + 1]],
                                                        positions[indices[3 * t + 2]]))) /
                6;
            Expect.Below(Math.Abs(volume - 30), 1e-3);
            Expect.That(plan.Ranges.ToArray().Any(range => range.Material == 1),
                        "an edge has its material");

            Placement[] places = null;
            Expect.Equal(
                sweeper.PlaceProps(new PropOptions { Spacing = 3, Start = 0.5f }, ref places), 4);
            Expect.Near(places[3].Position, new Vector3(0, 0, 9.5f));
        }
    }

    public static void ARepeatedPointIsNoted() {
        CurvePoint[] path = Demo.Road(4);
        path[2] = new CurvePoint(path[1].Position, 0.5f);
        var profile = new Profile(new Section { Shape = SectionShape.Road });
        using (var sweeper = new Sweeper()) {
            SweepPlan plan =
                sweeper.Plan(profile, path, new SweepOptions { Origin = new Double3(1, 2, 3) });
            Expect.Equal(plan.Notes[0].Kind, SweepNoteKind.Repeat);
            Expect.Equal(plan.Origin.Z, 3.0);
        }
    }
}

}
