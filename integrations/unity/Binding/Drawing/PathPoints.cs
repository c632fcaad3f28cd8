using System;
using System.Numerics;

namespace Populace.Drawing {

static class PathPoints {
    /// <summary>
    /// Gives a point the pose of one of Unity's transforms, and says if that moved it.
    /// </summary>
    /// <param name="degrees">
    /// Its Euler angle about z, from 0 to 360, which raises its right side.
    /// </param>
    public static bool Update(ref CurvePoint point, Vector3 position, float degrees, float scale) {
        float roll = (float)(-Math.IEEERemainder(degrees, 360) * Math.PI / 180);
        bool same =
            (Vector3)point.Position == position && point.Roll == roll && point.Scale == scale;
        point = new CurvePoint(position, roll, scale);
        return !same;
    }
}

}
