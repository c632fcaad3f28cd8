using System;
using System.Collections.Generic;
using System.Numerics;

namespace Populace.Drawing {

/// <summary>
/// Draws a field with Plants.hlsl. Without instancing it draws, and uploads, nothing.
/// </summary>
sealed class FieldPainter : IDisposable {
    sealed class Kind {
        public Store Indices, Vertices;
        public PlantSurface[] Surfaces;
        public int FirstMaterial;
        public Vector4 Species;
    }

    readonly IDevice device;
    readonly Field field;
    readonly List<Kind> kinds = new List<Kind>();
    readonly Store seen, casters;
    readonly FieldView view = new FieldView();

    public FoliageQuality Quality { get; set; } = FoliageQuality.High;
    /// <summary>
    /// The point of the field that is at the component's origin, in Unity's handedness.
    /// </summary>
    public Double3 Origin { get; set; }
    /// <summary>As (x, z) in the component's space, in metres a second.</summary>
    public Vector2 WindVelocity { get; set; }
    /// <summary>From 0 to 1.</summary>
    public float WindStrength { get; set; }

    /// <param name="modelOf">Loads a species' model, which this disposes of.</param>
    public FieldPainter(IDevice device, Field field, Func<int, PlantModel> modelOf) {
        this.device = device;
        this.field = field;
        seen = new Store(device, 8);
        casters = new Store(device, 8);
        try {
            for (int s = 0; s < field.Species.Count && device.HasInstancing; ++s) {
                using (PlantModel model = modelOf(s)) Add(s, model);
            }
        } catch {
            Dispose();
            throw;
        }
    }

    /// <summary>At most once a frame. The time is in seconds.</summary>
    public void Paint(Sight sight, double time, Executor executor) {
        if (Quality == FoliageQuality.Off || !device.HasInstancing || !sight.SeesAnything) return;
        bool low = Quality == FoliageQuality.Low, high = Quality == FoliageQuality.High;
        view.Origin = Handedness.Flip(Origin);
        view.Eye = sight.Eye;
        view.Detail = view.Density = low ? 0.6f : 1;
        device.Set(Uniform.populace_to_world, sight.ToWorld);
        device.Set(Uniform.populace_eye, new Vector4(view.Eye, 0));
        SetWind(high ? WindStrength : 0, time);

        view.ToClip = sight.ToClip;
        view.PixelAngle = sight.PixelAngle * (low ? 1.5f : 1);
        view.ShadowTexel = 0;
        Draw(field.Collect(view, executor), seen);
        if (!high || !sight.HasShadows) return;
        view.ToClip = sight.ToShadowClip();
        view.PixelAngle *= 1.5f;
        view.ShadowTexel = sight.ShadowTexel;
        Draw(field.Collect(view, executor), casters);
    }

    public void Dispose() {
        foreach (Kind kind in kinds) {
            kind.Indices.Dispose();
            kind.Vertices.Dispose();
        }
        seen.Dispose();
        casters.Dispose();
    }

    void Add(int index, PlantModel model) {
        Species species = field.Species[index];
        field.SetLevels(index, model.Levels.ToArray());
        var kind = new Kind {
            Indices = new Store(device, 4, true),
            Vertices = new Store(device, 16),
            Surfaces = model.Surfaces.ToArray(),
            FirstMaterial = device.AddMaterials(model.Looks, Subject.Plants, -1, out Vector2 _),
            Species = new Vector4(species.Sink, species.ColorVariation, species.Sway,
                                  species.Bounds.Max.Y - species.Bounds.Min.Y),
        };
        kinds.Add(kind);
        MeshView mesh = model.Mesh;
        var records = new Vector4[4 * mesh.VertexCount];
        for (int v = 0; v < mesh.VertexCount; ++v) {
            Vector3 traits = model.Traits[v];
            records[4 * v] = new Vector4(mesh.Positions[v], traits.X);
            records[4 * v + 1] = new Vector4(mesh.Normals[v], traits.Z);
            records[4 * v + 2] = CrowdVertices.Or(mesh.Colors, v, Vector4.One);
            records[4 * v + 3] =
                new Vector4(CrowdVertices.Or(mesh.Uvs, v, Vector2.Zero), traits.Y, 0);
        }
        kind.Vertices.Fill<Vector4>(records);
        int[] triangles = mesh.Indices.ToArray();
        Handedness.FlipTriangles(triangles);
        kind.Indices.Fill<int>(triangles);
    }

    void SetWind(float strength, double time) {
        Vector2 velocity = Handedness.Flip(WindVelocity);
        Vector2 direction = velocity == Vector2.Zero ? velocity : Vector2.Normalize(velocity);
        device.Set(Uniform.populace_wind, new Vector4(direction, Math.Min(strength, 1), 0));
        device.Set(Uniform.populace_wind_travel,
                   new Vector4((float)((velocity.X * time - view.Origin.X) % 64),
                               (float)((velocity.Y * time - view.Origin.Z) % 64), 0, 0));
    }

    void Draw(PlantList list, Store store) {
        device.Set(Uniform.populace_plants, store.Fill(list.Instances.Borrow()));
        foreach (PlantDraw draw in list.Draws) {
            Kind kind = kinds[draw.Species];
            device.Set(Uniform.populace_plant_vertices, kind.Vertices.Buffer);
            device.Set(Uniform.populace_species, kind.Species);
            device.Set(Uniform.populace_thinning, new Vector4(draw.Thinning, 0));
            device.Set(Uniform.populace_first_plant, draw.FirstInstance);
            foreach (PlantSurface surface in kind.Surfaces) {
                if (surface.Level != draw.Level || surface.IndexCount == 0) continue;
                device.Draw(
                    kind.FirstMaterial + surface.Material, kind.Indices.Buffer, surface.FirstIndex,
                    surface.IndexCount, draw.InstanceCount, store == casters);
            }
        }
    }
}

}
