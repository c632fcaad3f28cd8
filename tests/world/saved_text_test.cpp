// Each text input, as people and their tools save it, gives what the clean file gives.

#include <functional>

#include "io/foliage/read_strokes.h"
#include "populace/field_io.h"
#include "populace/image_io.h"
#include "populace/sweep_io.h"
#include "populace/wardrobe_io.h"
#include "support/project.h"

namespace populace::test {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// The samples hold nothing but ASCII, `é` and no-break spaces.
std::string in_utf16(const std::string& text, bool big_endian) {
    std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : replaced(replaced(text, "é", "\xE9"), "\u00A0", "\xA0"))
        wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

using Forms = std::vector<std::pair<std::string, std::string>>;

Forms forms_of(const std::string& clean) {
    return {{"Notepad", "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n")},
            {"PowerShell", in_utf16(replaced(clean, "\n", "\r\n"), false)},
            {"big-endian", in_utf16(clean, true)},
            {"returns only", replaced(clean, "\n", "\r")},
            {"spaces at the ends", replaced(clean, "\n", " \t\n")},
            {"accents of macOS", replaced(clean, "é", "e\u0301")}};
}

class SavedText : public ::testing::Test {
protected:
    using Reader = std::function<std::string(const fs::path&)>;

    /// `read` describes a file, and `expected` is part of what it says of the clean one.
    void expect_same(const std::string& name, const std::string& clean, const std::string& expected,
                     const Reader& read, Forms forms = {}) {
        write_text(folder / name, clean);
        const std::string result = read(folder / name);
        EXPECT_THAT(result, HasSubstr(expected));
        std::ranges::move(forms_of(clean), std::back_inserter(forms));
        for (const auto& [habit, text] : forms) {
            SCOPED_TRACE(testing::Message() << name << ", " << habit);
            write_text(folder / name, text);
            EXPECT_EQ(read(folder / name), result);
        }
    }

    void expect_same_json(const std::string& clean, const std::string& expected,
                          const Reader& read) {
        expect_same("file.json", clean, expected, read,
                    {{"from a web page", replaced(clean, "\n ", "\n\u00A0\u3000")},
                     {"comments", "// 5\" tall\n" + replaced(clean, "\n ", " /* \" */\n\u00A0")},
                     {"last commas", replaced(clean, "]", ",]")},
                     {"escapes", replaced(clean, "é", "\\u00e9")},
                     {"padded with zeros", clean + std::string(9, '\0')}});
    }

    std::string model_in(const fs::path& file) {
        const Model read = must(read_model(file, warnings));
        const Mesh& mesh = read.meshes.at(0);
        return fmt::format("{} {} {} {:.1f} {}", read.nodes[mesh.node].name, mesh.indices.size(),
                           mesh.positions.at(1).x, read.materials[mesh.material].base_color.g,
                           read.images.size());
    }

    std::string curve_in(const fs::path& file) {
        const FileCurve line = must(read_curves(file, warnings)).at(0);
        std::string text = line.name;
        for (const CurvePoint& point : line.curve.points)
            text += fmt::format(" {:.0f},{:.1f}", -point.position.z + 0.0, point.position.y);
        return text;
    }

    TempFolder folder;
    Warnings warnings;
    const Reader model = [this](const fs::path& file) { return model_in(file); };
    const Reader curve = [this](const fs::path& file) { return curve_in(file); };
};

constexpr const char* triangle_obj =
    "v 0 0 0\nv 1.5 0 0\nv 0 0 -1\nvt 0 0\no pré\nusemtl leaf\nf 1/1 2/1 3/1\n";

}  // namespace

TEST_F(SavedText, WorldsWardrobesRulesAndStrokes) {
    write_text(folder / "pré.obj", triangle_obj);
    expect_same_json("{\n \"name\": \"a\u00A0é\",\n \"ground\": [\"pré.obj\"]}", "a\u00A0é",
                     [&](const fs::path& file) {
                         SerialExecutor serial;
                         const auto built =
                             must(build_world(file, folder / "out", serial, warnings));
                         return read_text(built.maps.at(0));
                     });
    expect_same_json("{\"version\": 1,\n \"bodies\": [{\"file\": \"pré.obj\", \"weight\": 0.5}]}",
                     "pré 0.5 true", [](const fs::path& file) {
                         const WardrobeFile read = must(read_wardrobe(file));
                         const auto& body = read.wardrobe.bodies.at(0);
                         return fmt::format("{} {} {}", body.name, body.weight,
                                            exists(read.bodies[0].file));
                     });
    FieldSetup setup;
    expect_same_json("{\"layers\":\n [{\"density\": 2.5, \"plants\": [\"pré.obj\"]}]}", "pré 2.5",
                     [&](const fs::path& file) {
                         setup = must(read_rules(file));
                         return fmt::format("{} {}", setup.layers.at(0).name,
                                            setup.layers[0].density);
                     });
    expect_same_json(
        "{\"strokes\":\n [{\"tool\": \"place\", \"layer\": \"pré\", \"points\": [[1, 2.5, 3]]}]}",
        "2.5 1", [&](const fs::path& file) {
            const RecordedStroke stroke = must(read_strokes(file, setup)).at(0);
            return fmt::format("{} {}", stroke.points.at(0).y, stroke.brush.species.size());
        });
}

TEST_F(SavedText, JsonThatIsUnclearSaysWhy) {
    for (const auto& [text, cause] :
         Forms{{"{\"layers\": [],\n\"ground\": \"pr\xE9.obj\"}", "line 2: it is not UTF-8"},
               {R"({"layers": [{"density": 2,5}]})", "with a decimal point"},
               {"{“layers”: []}", "straight double quotes"},
               {R"({"layers": "System.Object[]"})", "'layers' has the text"}}) {
        write_text(folder / "rules.json", text);
        EXPECT_THAT(message_of(read_rules(folder / "rules.json")), HasSubstr(cause));
    }
}

TEST_F(SavedText, Models) {
    must(write_image(solid_image(1, {9, 9, 9, 255}), folder / "écorce é.png"));
    const std::string obj = std::string("mtllib a.mtl\n") + triangle_obj;
    const std::string mtl = "newmtl leaf\nKd 1 1 1\nmap_Kd écorce é.png\n";
    write_text(folder / "a.obj", obj);
    expect_same("a.mtl", mtl, "pré 3 1.5 1.0 1", [&](auto&) { return model(folder / "a.obj"); },
                {{"ANSI", replaced(mtl, "é", "\xE9")},
                 {"quoted", replaced(mtl, "écorce é.png", "\"écorce é.png\"")},
                 {"3ds Max", replaced(mtl, "map_Kd é", "\tmap_Kd C:\\Maps\\É")}});
    expect_same("a.obj", obj, "pré 3 1.5 1.0 1", model, {{"ANSI", replaced(obj, "é", "\xE9")}});
    must(write_model(must(read_model(folder / "a.obj", warnings)), folder / "a.gltf"));
    expect_same("a.gltf", read_text(folder / "a.gltf"), "pré 3 1.5 1.0 1", model);
    expect_same("a.dae", R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 1.5 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/>
</vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p>
</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
<node id="n" name="pré"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                "pré 3 1.5", model);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SavedText, Paths) {
    // A thousandth of a degree is 111 m.
    const std::string line = " 0,5.0 111,5.0 222,5.0";
    const std::string gpx = R"(<gpx><rte><name>pré</name>
<rtept lat="45" lon="7"><ele>5</ele></rtept><rtept lat="45.001" lon="7"></rtept>
<rtept lat="45.002" lon="7"><ele>5</ele></rtept></rte></gpx>)";
    expect_same("a.gpx", gpx, "pré" + line, curve,
                {{"BaseCamp",
                  replaced(gpx, R"(</rtept><rtept lat="45.001" lon="7">)",
                           R"(<extensions><gpxx:RoutePointExtension><gpxx:rpt lat="45.001" lon="7"/>
                        </gpxx:RoutePointExtension></extensions>)")},
                 {"switched off", gpx + std::string(9, '\0')}});
    const std::string feature = R"({"type": "Feature", "properties": {"name": "pré"},
"geometry": {"type": "LineString", "coordinates": [[7, 45, 5], [7, 45.001, 5], [7, 45.002, 5]]}})";
    expect_same(
        "a.geojson", feature, "pré" + line, curve,
        {{"QGIS",
          R"({"type": "FeatureCollection", "name": "roads", "crs": {"type": "name",
                    "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}, "features": [)" +
              replaced(replaced(replaced(feature, "Line", "MultiLine"), "[[", "[[["), "]]", "]]]") +
              "]}"}});
    const std::string table = "x,y,z\n0,5,0\n0,5,-111\n0,5,-222\n";
    expect_same(
        "a.csv", table, "a" + line, curve,
        {{"Excel", "sep=;\n" + replaced(replaced(table, ",", ";"), "5", "5,0")},
         {"Export-Csv",
          "#TYPE Point\n\"" + replaced(replaced(table, ",", "\",\""), "\n", "\"\n\"") + '"'}});
}

TEST_F(SavedText, ATableWhoseAxesMayMeanSomethingElseSaysSo) {
    for (const auto& [text, doubt] :
         Forms{{"X,Y\n7.1,45.1\n7.11,45.12", "if they are degrees"},
               {"X,Y,Z\n7.1,45.1,200\n7.11,45.12,210", "if they are degrees"},
               {"X,Y,Z\n500000,5000000,200\n500010,5000010,201", "if z is up"},
               {"X,Y,Z\n0,0,20\n300,400,25", "if z is up"},
               {"x,y,z\n0,2000,0\n300,2400,250", ""},
               {"x,y\n0,0\n0.1,0.2", ""}}) {
        warnings.clear();
        write_text(folder / "a.csv", text);
        curve(folder / "a.csv");
        EXPECT_EQ(warnings.size(), doubt.empty() ? 0U : 1U) << text;
        EXPECT_THAT(warnings, ::testing::Each(HasSubstr(doubt)));
    }
}

TEST_F(SavedText, Drawings) {
    const auto profile = [&](const fs::path& file) {
        const Section section = must(read_section(file, warnings));
        float area = 0;
        const std::vector<glm::vec2>& p = section.outlines.at(0).points;
        for (std::size_t i = 0; i < p.size(); ++i)
            area += p[i].x * p[(i + 1) % p.size()].y - p[i].y * p[(i + 1) % p.size()].x;
        return fmt::format("{} {:.3f} {}", section.outlines.size(), area / 2,
                           section.materials.at(0).name);
    };
    expect_same("a.svg", "<svg>\n<path id='é' fill='#336699' d='M0 0L3 0L3 1Z'/></svg>",
                "1 1.500 #336699", profile,
                {{"Inkscape", R"svg(<svg width="210mm" height="297mm" viewBox="0 0 210 297">
    <sodipodi:namedview><inkscape:grid/></sodipodi:namedview><metadata><rdf:RDF/></metadata>
    <g inkscape:groupmode="layer" style="display:none"><rect width="9" height="9"/></g>
    <g inkscape:groupmode="layer" transform="translate(-8,-16)">
    <path style="opacity:1;fill:#336699;-inkscape-stroke:none" d="m 8,16 h 3 v 1 z"/></g></svg>)svg"},
                 {"Illustrator", R"(<?xml version="1.0" encoding="iso-8859-1"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "ai">]>
    <svg xmlns:i="&ns_ai;" x="0px" y="0px"><style><![CDATA[.st0{fill:#336699;}]]></style><switch>
    <foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>
    <g i:extraneous="self"><polygon class="st0" points="0,0 3,0 3,1 "/></g></switch></svg>)"}});
    EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace populace::test
