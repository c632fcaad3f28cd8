using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

namespace Populace.Tests {

/// <summary>
/// Holds the binding to all that the C headers declare, as the C compiler sees it.
/// </summary>
static class AbiTests {
    const BindingFlags Fields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    const string Prologue =
        @"
        #include <stdio.h>
        #include <populace/populace.h>
        #define FIELD(type, name) printf(#type ""."" #name "" %zu+%zu\n"", \
            offsetof(Populace##type, name), sizeof(((Populace##type*)0)->name))
        #define BYTES(type, init) { static const Populace##type v = init; printf(#type "" ""); \
            for (size_t i = 0; i < sizeof v; ++i) printf(""%02X"", ((const uint8_t*)&v)[i]); \
            puts(""""); }";

    static readonly string headers = Regex.Replace(
        string.Concat(Directory.GetFiles("include/populace/c").Select(File.ReadAllText)),
        @"/\*.*?\*/", "", RegexOptions.Singleline);

    /// <summary>For each C struct, without its prefix: the type and name of each field.</summary>
    static readonly Dictionary<string, Match[]> structs =
        Find(headers, @"typedef struct Populace(\w+) \{([^}]*)\}")
            .ToDictionary(one => one.Groups[1].Value,
                          one => Find(one.Groups[2].Value,
                                      @"\s*([^;]*?)\(?(\*?)\b(\w+)(?:\)\([^;]*\)|(?:\[\d+\])*);"));

    public static void StructsLieAsInC() {
        var program = new StringBuilder();
        foreach (var one in structs) {
            program.Append($"printf(\"{one.Key} %zu\\n\", sizeof(Populace{one.Key}));\n");
            foreach (Match field in one.Value) {
                string name = field.Groups[3].Value;
                program.Append($"FIELD({one.Key}, {name});\n");
            }
        }
        Dictionary<string, string> c = RunC(program);
        Expect.That(structs.Count > 45, "the headers' structs were found");
        foreach (var one in structs) {
            Type type = TypeFor(one.Key);
            Expect.Equal(Marshal.SizeOf(type).ToString(), c[one.Key], $"the size of {type.Name}");
            Expect.Equal(
                type.GetFields(Fields).Length, one.Value.Length, $"the fields of {type.Name}");
            foreach (Match declared in one.Value) {
                string name = $"{one.Key}.{declared.Groups[3].Value}";
                FieldInfo field = FieldFor(type, declared.Groups[3].Value);
                Expect.Equal($"{Marshal.OffsetOf(type, field.Name)}+{SizeOf(field.FieldType)}",
                             c[name], name);
                Expect.Equal(KindOf(field.FieldType),
                             KindOf(declared.Groups[1].Value + declared.Groups[2].Value), name);
            }
        }
    }

    // The library reads spans and views in place, so the runtime's own layout matters too.
    public static void StructsLieInArraysAsTheyAreMarshalled() {
        MethodInfo stride = typeof(AbiTests).GetMethod(
            nameof(StrideOf), BindingFlags.Static | BindingFlags.NonPublic);
        foreach (Type type in structs.Keys.Select(TypeFor).Where(type => type.IsValueType))
            Expect.Equal(
                stride.MakeGenericMethod(type).Invoke(null, null), Marshal.SizeOf(type), type.Name);
    }

    public static void DefaultsAreThoseOfTheInitMacros() {
        var defaults = new Dictionary<string, object> {
            ["Placement"] = new Placement(Vector3.Zero),
            ["Playback"] = new Playback(0),
            ["Member"] = new Member(0),
            ["CrowdDetail"] = new CrowdDetail(),
            ["FieldView"] = new FieldView(),
            ["Footprint"] = new Footprint().ToNative(),
            ["Section"] = new Section().ToNative(),
            ["SweepOptions"] = new SweepOptions(),
            ["PropOptions"] = new PropOptions(),
        };
        var program = new StringBuilder();
        foreach (Match macro in Find(headers, @"#define POPULACE_(\w+)_INIT[\s\\]*(\w*)")) {
            string name = structs.Keys.Single(key => Plain(key) == Plain(macro.Groups[1].Value));
            // The binding fills in the rest at each call: results, buffers and the executor.
            bool sizeOnly = macro.Groups[2].Value == "POPULACE_EMPTY";
            Expect.That(
                defaults.ContainsKey(name) || sizeOnly || name == "Executor", $"{name} is checked");
            program.Append($"BYTES({name}, POPULACE_{macro.Groups[1]}_INIT);\n");
        }
        Dictionary<string, string> c = RunC(program);
        foreach (var one in defaults) {
            var bytes = new byte[Marshal.SizeOf(one.Value)];
            GCHandle pin = GCHandle.Alloc(one.Value, GCHandleType.Pinned);
            Marshal.Copy(pin.AddrOfPinnedObject(), bytes, 0, bytes.Length);
            pin.Free();
            Expect.Equal(BitConverter.ToString(bytes).Replace("-", ""), c[one.Key], one.Key);
        }
    }

    public static void EnumsHaveTheValuesOfC() {
        var types = new Dictionary<string, Type> {
            ["ENDING_"] = typeof(Ending),        ["WRAP_"] = typeof(Wrap),
            ["ALPHA_"] = typeof(AlphaMode),      ["ENCODING_"] = typeof(CrowdEncoding),
            ["DRESS_"] = typeof(DressMode),      ["FOOTPRINT_"] = typeof(FootprintShape),
            ["SECTION_"] = typeof(SectionShape), ["CURVE_"] = typeof(CurveKind),
            ["FRAMES_"] = typeof(Frames),        ["UV_"] = typeof(UvMode),
            ["SWEEP_"] = typeof(SweepRole),      ["NOTE_"] = typeof(SweepNoteKind),
        };
        Match[] constants = Find(headers, @"POPULACE_([A-Z_]+) = (\d+)");
        Expect.That(constants.Length > 40, "the headers' constants were found");
        foreach (Match constant in constants) {
            string name = constant.Groups[1].Value,
                   prefix = types.Keys.FirstOrDefault(name.StartsWith);
            object value = name == "WIND_SIDE"
                               ? Field.WindSide
                               : Enum.Parse(prefix == null ? typeof(Status) : types[prefix],
                                            Plain(name.Substring(prefix?.Length ?? 0)), true);
            Expect.Equal(Convert.ToInt32(value), int.Parse(constant.Groups[2].Value), name);
        }
    }

    public static void EveryFunctionIsImportedAsItIsDeclared() {
        Match[] functions = Find(headers, @"POPULACE_API ([\w *]+?)\s*(populace_\w+)\(([^)]*)\)");
        Expect.Equal(typeof(Api).GetMethods(BindingFlags.Public | BindingFlags.Static).Length,
                     functions.Length, "the number of functions");
        foreach (Match function in functions) {
            MethodInfo method = typeof(Api).GetMethod(function.Groups[2].Value);
            Expect.That(method != null, $"{function.Groups[2]} is imported");
            Marshal.Prelink(method);
            string[] declared =
                function.Groups[3].Value.Split(',').Where(one => one != "void").ToArray();
            Type[] given = method.GetParameters().Select(one => one.ParameterType).ToArray();
            Expect.Equal(
                string.Join(", ", given.Select(KindOf)),
                string.Join(
                    ", ",
                    declared.Select(
                        one => KindOf(one.Contains("[") ? "*" : Regex.Replace(one, @"\w+$", "")))),
                method.Name);
            for (int i = 0; i < given.Length; ++i) {
                string pointee = Regex.Match(declared[i], @"Populace(\w+)\*").Groups[1].Value;
                if (structs.ContainsKey(pointee))
                    Expect.Equal(
                        given[i].GetElementType() ?? given[i], TypeFor(pointee), method.Name);
            }
        }
    }

    static Match[] Find(string text,
                        string pattern) => Regex.Matches(text, pattern).Cast<Match>().ToArray();

    static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    static int StrideOf<T>()
        where T : struct => MemoryMarshal.AsBytes(new Span<T>(new T[1])).Length;

    static int SizeOf(Type type) => type.IsEnum ? 4 : Marshal.SizeOf(type);

    static Type TypeFor(string name) =>
        new[] { "Native" + name, name, name + "Info" }
            .Select(one => typeof(Api).Assembly.GetType("Populace." + one))
            .FirstOrDefault(type => type != null) ??
        throw new Exception($"Populace{name} is not bound");

    static FieldInfo FieldFor(Type type, string name) =>
        type.GetFields(Fields).SingleOrDefault(field => Plain(field.Name) == Plain(name)) ??
        throw new Exception($"{type.Name} lacks {name}");

    /// <summary>What its first number is made of. A size_t is as wide as a pointer.</summary>
    static string KindOf(Type type) {
        if (type == typeof(IntPtr) || type == typeof(UIntPtr) || !type.IsValueType)
            return "pointer";
        if (type == typeof(float) || type == typeof(double)) return type.Name;
        if (type.IsPrimitive || type.IsEnum) return $"{8 * SizeOf(type)} bits";
        return KindOf(type.GetFields(Fields)[0].FieldType);
    }

    static string KindOf(string c) {
        c = c.Replace("const", "").Trim();
        if (structs.TryGetValue(c.Replace("Populace", ""), out Match[] fields))
            return KindOf(fields[0].Groups[1].Value + fields[0].Groups[2].Value);
        if (c.Contains("*") || c == "size_t" || c.StartsWith("Populace")) return "pointer";
        return c == "float"    ? "Single"
               : c == "double" ? "Double"
                               : Regex.Match(c, @"\d+") + " bits";
    }

    /// <summary>Each line that the statements print is a key, a space and a value.</summary>
    static Dictionary<string, string> RunC(StringBuilder statements) {
        string program = Demo.Output + "/abi";
        File.WriteAllText(program + ".c", $"{Prologue}\nint main(void) {{\n{statements}}}\n");
        Demo.Run("cc", "-std=c99", "-Iinclude", program + ".c", "-o", program);
        return Demo.Run(program)
            .TrimEnd()
            .Split('\n')
            .Select(line => line.Split(' '))
            .ToDictionary(pair => pair[0], pair => pair[1]);
    }
}

}
