#include <algorithm>
#include <numbers>
#include <utility>

#include "io/surveys/survey_files.h"

namespace populace::test {
namespace {

using JsonPath = SurveyFiles;
using GeoJson = SurveyFiles;
using Gpx = SurveyFiles;
using RealTracks = SurveyFiles;

// Metres in a thousandth of a degree, from published tables of WGS84.
constexpr double east_at_equator = 111.320;
constexpr double north_at_equator = 110.574;
constexpr double east_at_60 = 55.800;
constexpr double north_at_60 = 111.412;

TEST_F(RealTracks, MatchTheirTablesWithinAHundredthOfTheirSize) {
    NEED_SHARED();
    for (const char* name :
         {"f1-circuits/suzuka.geojson", "f1-circuits/monaco.geojson", "f1-circuits/spa.geojson",
          "gps-tracks/visnjan-drive.gpx", "gps-tracks/mojstrovka-hike.gpx"}) {
        SCOPED_TRACE(name);
        std::filesystem::path path = shared("assets/paths") / name;
        const std::vector<FileCurve> lines = must(read_curves(path, warnings));
        const Positions twin =
            positions_of(must(read_curves(path.replace_extension(".csv"), warnings)).at(0));
        double size = 0.0;
        for (const glm::dvec3& point : twin) size = std::max(size, glm::distance(point, twin[0]));
        ASSERT_EQ(lines.size(), 1U);
        expect_positions(lines[0], twin, 0.01 * size);
        EXPECT_FALSE(lines[0].curve.closed);
    }
}

TEST_F(JsonPath, ListsAndObjectsGiveTheSamePoints) {
    expect_positions(only("a.json", "[[5000000.001, 2, 3], [4, 5, 6]]"),
                     {{5000000.001, 2, 3}, {4, 5, 6}}, 0);
    expect_positions(only("a.txt", "// plan\n[[1, 2], {\"x\": 3, \"y\": 4},]"),
                     {{1, 0, -2}, {3, 0, -4}}, 0);
    expect_positions(only("a.json", R"({"points": [[1, 2], [3, 4]]})"), {{1, 0, 2}, {3, 0, 4}}, 0);
    const FileCurve line = only("a.json", R"({"version": 1, "curve": "cubic", "closed": true,
        "points": [{"x": 0, "y": 0, "z": 0, "roll": 90, "scale": 1}, [1, 0, 0],
                   {"x": 2, "y": 0, "z": 0, "scale": 3, "width": 7}]})");
    EXPECT_EQ(line.curve.kind, CurveKind::cubic);
    EXPECT_TRUE(line.curve.closed);
    EXPECT_EQ(line.curve.points.at(1),
              (CurvePoint{{1, 0, 0}, std::numbers::pi_v<float> / 2, 2.0F, 7.0F}));
    EXPECT_THAT(line.rows, IsEmpty());
}

TEST_F(JsonPath, FaultsNameTheLine) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"[[0, 0, 0],\n[1, \"a\", 0]]", "line 2: it has the text \"a\""},
        {"[[0, 0, 0],\n\n[1, 0]]", "line 3: this point has no z"},
        {"[[0, 0, 0, 0]]", "line 1: it has a list of 4"},
        {"[[0, 0, NaN]]", "line 1: it is not valid JSON"},
        {R"([{"x": 0, "y": 0, "scale": 0}])", "'scale' has 0"},
        {R"({"points": [[0, 0]], "closd": true})", "the nearest is 'closed'"},
        {R"({"points": [[0, 0]], "curve": "cubick"})", "the nearest is 'cubic'"},
        {R"({"version": 2, "knots": []})", "a path of version 2"},
        {"[]", "it has no points"},
        {std::string(200, '['), "limit of 128"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(refusal("a.json", text), HasSubstr(cause));
}

TEST_F(GeoJson, EveryLineAndRingSharesTheFirstPointAsOrigin) {
    const auto lines = curves("map.json", R"({"type": "FeatureCollection", "features": [
        {"type": "Feature", "id": "well", "geometry": {"type": "Point", "coordinates": [9, 9]}},
        {"type": "Feature", "properties": {"Name": "lane"}, "geometry": {"type": "MultiLineString",
         "coordinates": [[[10, 60, 5], [10.001, 60, 7]], [[10, 60.001], [10, 60]]]}},
        {"type": "Feature", "properties": null, "geometry": {"type": "GeometryCollection",
         "geometries": [{"type": "Polygon",
                         "coordinates": [[[10, 60], [10.001, 60], [10, 60.001], [10, 60]]]}]}}]})");
    ASSERT_EQ(lines.size(), 3U);
    expect_positions(lines[0], {{0, 5, 0}, {east_at_60, 7, 0}}, 0.001);
    expect_positions(lines[1], {{0, 0, -north_at_60}, {0, 0, 0}}, 0.001);
    EXPECT_EQ(lines[0].name, "lane");
    EXPECT_EQ(lines[1].name, "lane_2");
    EXPECT_EQ(lines[2].name, "map");
    EXPECT_FALSE(lines[1].curve.closed);
    EXPECT_TRUE(lines[2].curve.closed);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not on a line are left out: 'well'")));
}

TEST_F(GeoJson, TheAntimeridianIsCrossedTheShortWay) {
    const Positions expected{{0, 0, 0}, {east_at_equator, 0, north_at_equator}};
    expect_positions(only("a.geojson", R"({"type": "LineString",
        "coordinates": [[179.9995, 0], [-179.9995, -0.001]]})"),
                     expected, 0.001);
    expect_positions(only("a.csv", "lat,lon\n0,179.9995\n-0.001,-179.9995\n"), expected, 0.001);
}

TEST_F(GeoJson, ProjectedMetresAreAPlanButSwappedDegreesAreRefused) {
    expect_positions(only("a.geojson", R"({"type": "LineString",
        "coordinates": [[500000.5, 4000000, 3], [500010, 4000020, 4]]})"),
                     {{500000.5, 3, -4000000}, {500010, 4, -4000020}}, 0);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("read as metres east and north")));
    EXPECT_THAT(refusal("a.geojson", R"({"type": "LineString",
        "coordinates": [[34.84, 136.54], [34.85, 136.55]]})"),
                HasSubstr("line 2: 136.54 is not a latitude"));
    EXPECT_THAT(refusal("a.geojson", R"({"type": "Point", "coordinates": [0, 0]})"),
                HasSubstr("no lines or polygons"));
    EXPECT_THAT(refusal("a.geojson", R"({"type": "Topology"})"), HasSubstr("a GeoJSON type"));
}

TEST_F(Gpx, SegmentsAndRoutesAreCurvesAndMissingHeightsAreFilled) {
    const auto lines = curves("walk.xml", R"(<g:gpx xmlns:g="http://www.topografix.com/GPX/1/1">
        <g:wpt lat="5" lon="5"><g:name>hut</g:name></g:wpt>
        <g:trk><g:name>up</g:name>
          <g:trkseg><g:trkpt lat="0" lon="0"><g:ele> 100 </g:ele></g:trkpt>
            <g:trkpt lat="0" lon="0.001"/>
            <g:trkpt lat="0" lon="0.004"><g:ele>140</g:ele></g:trkpt></g:trkseg>
          <g:trkseg><g:trkpt lat="0.001" lon="0"/></g:trkseg></g:trk>
        <g:rte><g:rtept lat="0" lon="-0.001"/></g:rte></g:gpx>)");
    ASSERT_EQ(lines.size(), 3U);
    expect_positions(
        lines[0], {{0, 100, 0}, {east_at_equator, 110, 0}, {4 * east_at_equator, 140, 0}}, 0.004);
    expect_positions(lines[1], {{0, 0, -north_at_equator}}, 0.001);
    expect_positions(lines[2], {{-east_at_equator, 0, 0}}, 0.001);
    EXPECT_EQ(lines[1].name, "up_2");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("waypoints are left out: 'hut'"),
                                      HasSubstr("no height take it from their neighbours")));
}

TEST_F(Gpx, FaultsNameTheLine) {
    std::string deep;
    for (int i = 0; i < 128; ++i) deep.insert(0, "<a>").append("</a>");
    const std::vector<std::pair<std::string, const char*>> cases{
        {"<gpx><rte>\n<rtept lat='91' lon='0'/></rte></gpx>",
         "line 2: the 'lat' of point 1 is '91'"},
        {"<gpx><rte><rtept lat='0'/></rte></gpx>", "the 'lon' of point 1 is missing"},
        {"<gpx><rte><rtept lat='0' lon='0'><ele>nan</ele></rtept></rte></gpx>", "'ele' of point 1"},
        {"<gpx>\n<trk>\n<trkseg", "line 3: it is not valid XML"},
        {"<gpx><wpt lat='0' lon='0'/></gpx>", "no track or route"},
        {"<kml></kml>", "of the kind <kml>"},
        {"<gpx>" + deep + "</gpx>", "limit of 128"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(refusal("a.gpx", text), HasSubstr(cause));
}

}  // namespace
}  // namespace populace::test
