using System;
using System.Numerics;
using Populace.Drawing;

namespace Populace.Tests {

/// <summary>Counts what it is asked to draw.</summary>
sealed class IdleDevice : IDevice, IBuffer {
    public long Triangles, ShadowTriangles, Draws, Buffers;
    public Vector4 Wind;

    public bool HasInstancing { get; set; } = true;

    public IBuffer CreateBuffer(int count, int stride, bool indices) {
        Expect.That(count > 0, "Unity would take the buffer");
        ++Buffers;
        return this;
    }

    public int AddMaterials(Looks looks, Subject subject, int faceImage,
                            out Vector2 faceSheetSize) {
        faceSheetSize = Vector2.Zero;
        return 0;
    }

    public void Set(Uniform uniform, IBuffer buffer) {}
    public void Set(Uniform uniform, int value) {}
    public void Set(Uniform uniform, Matrix4x4 value) {}
    public void Set(Uniform uniform,
                    Vector4 value) => Wind = uniform == Uniform.populace_wind ? value : Wind;
    public void Dispatch(Kernel kernel, int columns, int rows) {}
    public void Write(ReadOnlySpan<byte> bytes) {}
    public void Dispose() => --Buffers;

    public void Draw(int material, IBuffer indices, int first, int count, int instances,
                     bool shadow) {
        ++Draws;
        if (shadow)
            ShadowTriangles += count / 3L * instances;
        else
            Triangles += count / 3L * instances;
    }
}

/// <summary>
/// Cameras as Unity describes them: in its world, and looking along -z of their own space.
/// </summary>
static class Cameras {
    public const int Width = 960, Height = 540;

    public static Sight Looking(Vector3 eye, Vector3 target, float fieldOfView = 0.7f) {
        Vector3 ahead = Vector3.Normalize(target - eye),
                right = Vector3.Normalize(Vector3.Cross(Vector3.UnitY, ahead));
        Vector3 up = Vector3.Cross(ahead, right);
        var turn = new Matrix4x4(right.X, up.X, -ahead.X, 0, right.Y, up.Y, -ahead.Y, 0, right.Z,
                                 up.Z, -ahead.Z, 0, 0, 0, 0, 1);
        return new Sight {
            LocalToWorld = Matrix4x4.Identity,
            WorldToCamera = Matrix4x4.CreateTranslation(-eye) * turn,
            Projection = Perspective(fieldOfView),
            PixelHeight = Height,
            ToSun = new Vector3(0.52f, 0.68f, 0.52f),
            ShadowDistance = 50,
        };
    }

    /// <summary>One of the demo's.</summary>
    public static Sight Named(string name) {
        using (Map map = Map.Load(Demo.MapFile)) {
            Viewpoint camera = System.Linq.Enumerable.Single(map.Cameras, one => one.Name == name);
            return Looking((Vector3)Handedness.Flip(camera.Eye),
                           (Vector3)Handedness.Flip(camera.LookAt), camera.FieldOfView);
        }
    }

    public static Matrix4x4 Perspective(float fieldOfView) {
        const float near = 0.3f, far = 1000;
        float zoom = 1 / (float)Math.Tan(fieldOfView / 2);
        return new Matrix4x4 { M11 = zoom * Height / Width, M22 = zoom,
                               M33 = (far + near) / (near - far), M34 = -1,
                               M43 = 2 * far * near / (near - far) };
    }
}

}
