#include "flags.h"
#include "populace/model_files.h"
#include "populace/render_file.h"

namespace populace::cli {
namespace {

using Texts = std::vector<std::string>;

void add_source(CLI::App& app, SourceOptions& source) {
    add_repeated(app, "--animations", "FILE", source.animations,
                 "Add this file's clips; may be repeated");
    add_repeated(app, "--map", "[NAME:]JOINT=JOINT", source.map,
                 "Say which joint of the model a clip's or part's joint is; may be repeated");
    add_repeated(app, "--exclude", "GLOB", source.read.exclude,
                 "Leave out matching meshes; may be repeated");
    add_images(app, "--texture", source.read.textures,
               "Use a base colour image that the model does not link; may be repeated");
}

void add_input(CLI::App& app, std::string& file) {
    app.add_option("FILE", file,
                   "A model (glTF, GLB, FBX, OBJ, COLLADA; model.glb#GLOB picks meshes), a crowd "
                   "or a wardrobe; for inspect and render, also a .foliage or a world")
        ->required()
        ->type_name("");
}

void add_inputs(CLI::App& app, const std::string& name, std::vector<std::filesystem::path>& files,
                const std::string& help) {
    app.add_option_function<Texts>(
           name, [&files](const Texts& given) { files.assign(given.begin(), given.end()); }, help)
        ->required()
        ->type_name("");
}

void add_hide(CLI::App& app, std::vector<Footprint>& hide) {
    add_parsed(app, "--hide", "X0,Z0,X1,Z1",
               "Leave out a field's plants in that rectangle; may be repeated", parse_footprint,
               [&hide](const Footprint& box) { hide.push_back(box); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_outfit(CLI::App& app, OutfitOptions& outfit) {
    app.add_option("--body", outfit.body, "Which body of a wardrobe (default: the first)")
        ->type_name("NAME[:VARIANT]");
    add_repeated(app, "--wear", "SLOT=PART[:VARIANT]", outfit.wear,
                 "Change a wardrobe's default outfit; SLOT=none empties one; may be repeated");
}

void add_faces(CLI::App& app, BakeArguments& arguments) {
    FaceOptions& faces = arguments.faces;
    auto* sheet = app.add_option("--faces", arguments.face_sheet, "A sheet of faces, with alpha")
                      ->type_name("IMAGE");
    auto* cells = add_parsed(app, "--face-cells", "COLUMNSxROWS", "The grid of that sheet",
                             parse_size, [&faces](glm::uvec2 size) {
                                 faces.columns = size.x;
                                 faces.rows = size.y;
                             });
    auto* area = add_parsed(app, "--face-area", "[CHARACTER=]LEFT,TOP,RIGHT,BOTTOM[,MATERIAL]",
                            "The UV rectangle that a face covers; may be repeated", parse_face_area,
                            [&faces](const FaceArea& face) { faces.areas.push_back(face); });
    area->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->needs(sheet);
    cells->needs(sheet);
    sheet->needs(cells)->needs(area);
}

}  // namespace

void add_heightmap(CLI::App& app, HeightmapOptions& options) {
    add_parsed(app, "--size", "X,Z", "A heightmap's extent in metres (default: 1 m a sample)",
               parse_extent, [&options](glm::vec2 size) { options.size = size; });
    add_parsed(app, "--heights", "MIN,MAX",
               "The metres of a heightmap's black and white; 0,65535 reads 16 bits as metres",
               parse_heights, [&options](glm::vec2 heights) { options.heights = heights; });
    add_choice<HeightEncoding>(app, "--height-encoding",
                               {{"auto", HeightEncoding::automatic},
                                {"terrain-rgb", HeightEncoding::terrain_rgb},
                                {"big-endian", HeightEncoding::big_endian}},
                               options.encoding, "For a colour PNG or a raw file (default: auto)");
    add_parsed(app, "--samples", "COLUMNSxROWS", "The grid of a raw heightmap that is not square",
               parse_size, [&options](glm::uvec2 samples) { options.samples = samples; });
}

void describe(CLI::App& app, InspectArguments& arguments) {
    add_input(app, arguments.file);
    add_world(app, arguments.world);
    add_source(app, arguments.source);
    add_heightmap(app, arguments.source.read.heightmap);
}

void describe(CLI::App& app, BakeArguments& arguments) {
    BakeOptions& bake = arguments.options.bake;
    add_inputs(app, "CHARACTER", arguments.characters,
               "Animated models, each named by its file's stem, or a wardrobe.json");
    add_output(app, arguments.output, "The crowd to write, a .glb");
    add_repeated(app, "--clips", "A,B", bake.clips, "Keep only these clips, by name or glob")
        ->delimiter(',');
    add_source(app, arguments.options.source);
    add_parsed(app, "--tolerance", "LENGTH",
               "How far a vertex may stray, such as 1mm (default: 1 mm for each 1.8 m of height)",
               parse_length, [&bake](float metres) { bake.tolerance = metres; });
    add_choice<std::optional<Encoding>>(
        app, "--encoding",
        {{"auto", std::nullopt}, {"bone", Encoding::bone}, {"vertex", Encoding::vertex}},
        bake.encoding, "How to store the animation (default: auto)");
    add_repeated(app, "--socket", "GLOB", bake.sockets,
                 "Keep joints that move no vertex; may be repeated");
    app.add_flag("--lods", bake.lods, "Add levels of detail for distant characters");
    add_faces(app, arguments);
    app.add_option("--texture-width", bake.texture_width, "Where the animation texture's rows wrap")
        ->capture_default_str()
        ->type_name("N");
    app.add_option("--max-texture-side", bake.max_texture_side,
                   "The limit for that texture and the atlas")
        ->capture_default_str()
        ->type_name("N");
}

void describe(CLI::App& app, PoseArguments& arguments) {
    PoseFileOptions& options = arguments.options;
    add_input(app, arguments.file);
    add_output(app, arguments.output, "The static mesh to write, a .glb or .gltf");
    app.add_option("--clip", options.clip, "The clip to play")->required()->type_name("NAME");
    app.add_option("--time", options.time, "Past the end holds the last frame (default: 0)")
        ->type_name("SECONDS");
    app.add_option("--character", options.character, "Which character of a crowd")
        ->type_name("NAME");
    add_outfit(app, options.outfit);
    app.add_flag("--gpu", options.gpu, "Read the vertices back from the shaders");
    add_source(app, options.source);
}

void describe(CLI::App& app, RenderArguments& arguments) {
    RenderFileOptions& options = arguments.options;
    RendererOptions& renderer = options.renderer;
    add_input(app, arguments.file);
    add_output(app, arguments.output, "A .png, or an animated .webp");
    app.add_option("--count", options.stage.count, "How many characters (default: one of each)")
        ->check(CLI::Range(1U, none).description(""))
        ->type_name("N");
    app.add_option("--time", options.time, "Let this much time pass first")->type_name("SECONDS");
    add_parsed(app, "--size", "WIDTHxHEIGHT", "In pixels (default: 1280x720)", parse_size,
               [&renderer](glm::uvec2 size) {
                   renderer.width = size.x;
                   renderer.height = size.y;
               });
    app.add_option("--seed", options.stage.seed, "Chooses who stands where, or the view of a field")
        ->capture_default_str()
        ->type_name("N");
    add_choice<FoliageQuality>(app, "--quality",
                               {{"high", FoliageQuality::high},
                                {"medium", FoliageQuality::medium},
                                {"low", FoliageQuality::low}},
                               arguments.quality,
                               "Antialiasing and shadow detail; for a field, medium drops wind and "
                               "shadows, and low thins it further (default: high)");
    add_repeated(app, "--clips", "A,B", options.stage.clips,
                 "Play these, by name or glob (default: idle and walking ones)")
        ->delimiter(',');
    add_outfit(app, options.stage.outfit);
    app.add_flag("--all-props", options.stage.all_props, "Show every prop, not one in each hand");
    auto* target =
        add_parsed(app, "--look-at", "X,Y,Z", "See that point of a field or a still model",
                   parse_point, [&options](const glm::dvec3& at) { options.stage.look_at = at; });
    auto* eye = add_parsed(app, "--eye", "X,Y,Z", "See a field from that point", parse_point,
                           [&options](const glm::dvec3& at) { options.stage.eye = at; });
    add_parsed(app, "--distance", "LENGTH", "From the point that is looked at (default: 60m)",
               parse_length, [&options](float metres) { options.stage.distance = metres; })
        ->needs(target)
        ->excludes(eye);
    app.add_option("--camera", options.camera, "Which camera of a world (default: its first)")
        ->type_name("NAME");
    add_world(app, options.world);
    add_hide(app, options.hide);
    app.add_flag("--no-foliage", arguments.no_foliage, "Draw only a field's ground");
    app.add_option("--seconds", options.seconds, "The length of a .webp")
        ->capture_default_str()
        ->type_name("SECONDS");
    app.add_option("--fps", options.frames_per_second, "Its frames a second")
        ->capture_default_str()
        ->type_name("N");
    add_source(app, options.source);
}

void describe(CLI::App& app, ExportArguments& arguments) {
    app.add_option("FILE", arguments.file,
                   "A model, a heightmap, a crowd, a wardrobe, a .foliage or a world")
        ->required()
        ->type_name("");
    add_output(app, arguments.output, "A .glb or .gltf; for the other formats, a folder");
    add_folder_flags(app, arguments);
    add_outfit(app, arguments.folder.outfit);
    add_hide(app, arguments.hide);
    add_world(app, arguments.world);
    add_source(app, arguments.source);
    add_heightmap(app, arguments.source.read.heightmap);
}

void describe(CLI::App& app, SplitArguments& arguments) {
    app.add_option("CHARACTER", arguments.file, "A model")->required()->type_name("");
    app.add_option("-o,--output", arguments.output, "Where the skeleton, parts and wardrobe go")
        ->required()
        ->type_name("DIRECTORY");
    add_source(app, arguments.source);
}

void describe(CLI::App& app, DressArguments& arguments) {
    DressFilesOptions& options = arguments.options;
    add_inputs(app, "FILE", arguments.inputs,
               "A base, whose skeleton and clips are kept, then its parts; or a wardrobe.json");
    add_output(app, arguments.output, "A .glb or .gltf");
    add_outfit(app, options.outfit);
    add_choice<DressMode>(app, "--mode",
                          {{"merged", DressMode::merged}, {"shared", DressMode::shared}},
                          options.mode, "One mesh, or one for each part (default: merged)");
    app.add_flag("--hide-covered", options.hide_covered, "Leave out the skin that the parts cover");
    app.add_flag_callback(
        "--no-atlas", [&options] { options.atlas = false; }, "Merge, but keep each material");
    app.add_option("--max-texture-side", options.max_texture_side, "The limit for the atlas")
        ->capture_default_str()
        ->type_name("N");
    add_source(app, options.source);
}

void describe(CLI::App& app, EditArguments& arguments) {
    app.add_option("FILE", arguments.file,
                   "A world, field, ground, character or wardrobe (default: offer the sample)")
        ->type_name("");
}

void describe(CLI::App& app, DemoArguments& arguments) {
    app.add_option("DIRECTORY", arguments.directory, "Where to write (default: demo)")
        ->type_name("");
}

}  // namespace populace::cli
