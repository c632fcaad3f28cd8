using System.Collections.Generic;
using System.IO;

namespace Populace.Drawing {

static class AssetPaths {
    /// <summary>
    /// Follows a path that a file holds. Unity wants forward slashes, and no dots.
    /// </summary>
    public static string Beside(string file, string relative) {
        var steps = new List<string>();
        foreach (string step in (file + "/../" + relative).Split('/', '\\')) {
            bool back = step == ".." && steps.Count > 0 && steps[steps.Count - 1] != "..";
            if (back)
                steps.RemoveAt(steps.Count - 1);
            else if (step != ".")
                steps.Add(step);
        }
        return string.Join("/", steps);
    }

    /// <summary>Where a species' plant model should be.</summary>
    public static string ModelOf(Species species, string fieldFile) {
        if (species.PlantModel != "") return Beside(fieldFile, species.PlantModel);
        throw new InvalidDataException(
            $"{fieldFile}: species '{species.Name}' has no plant model\nuse the field that " +
            "`populace build` or `populace export --format runtime` writes");
    }
}

}
