#include "project/edit/storage.h"

#include <charconv>

#include "core/fail.h"
#include "core/view.h"
#include "io/file_set.h"
#include "io/files.h"
#include "io/paths.h"
#include "io/world/world_reader.h"
#include "populace/field_io.h"
#include "populace/internal/file_io.h"
#include "populace/internal/inspect.h"
#include "populace/world_files.h"

namespace populace::edit {
namespace {

namespace fs = std::filesystem;

using Contents = std::map<fs::path, std::vector<std::byte>>;

/// An autosave starts with this. Each file follows as its path, the time and size of the saved one
/// that it grew from, its own size, and its bytes. Numbers are decimal, and a zero ends each field.
constexpr std::string_view autosave_mark = "populace.autosave 1\n";

/// `path`, or else the first like it with a number that is free.
fs::path free_path(const fs::path& path) {
    fs::path free = path;
    std::error_code absent;
    for (int n = 2; fs::exists(fs::symlink_status(free, absent)); ++n)
        free.replace_filename(
            fmt::format("{}_{}{}", path.stem().string(), n, path.extension().string()));
    return free;
}

/// An autosave may have come with a download, and a save writes the files that it holds. So they
/// must be the document, a field that exists, or a new field beside the document.
bool may_recover(const Document& document, const fs::path& file) {
    std::error_code absent;
    if (file == document.file) return true;
    if (fs::exists(fs::symlink_status(file, absent)))
        return is_field_file(fs::canonical(file, absent));
    return file.parent_path() == document.file.parent_path() && is_field_file(file);
}

class DraftReader {
public:
    DraftReader(const Document& document, Contents recovered, Executor& executor)
        : document_(document), recovered_(std::move(recovered)), executor_(executor) {}

    Result<Opened> read() {
        POPULACE_TRY(io::finish_file_set(document_.file));
        POPULACE_TRY(document_.kind == Editor::Kind::world ? read_world() : plan_one_map());
        for (const world::MapPlan& map : out_.draft.world->plan.maps) {
            for (const std::string& file : map.painted) POPULACE_TRY(read_bed(file));
        }
        return std::move(out_);
    }

private:
    Result<std::vector<std::byte>> contents(const fs::path& file, std::uint64_t edition) {
        if (const auto found = recovered_.find(file); found != recovered_.end())
            return std::move(found->second);
        const Stamp stamp = Stamp::of(file);
        out_.stored[file] = {edition, stamp};
        if (file != document_.file || document_.new_ground.empty() || stamp != Stamp{})
            return io::read_file(file);
        return io::bytes_of(
            fmt::format("{{\n  \"version\": 1,\n  \"ground\": {}\n}}\n",
                        io::json_text(io::path_text(document_.new_ground, file.parent_path()))));
    }

    Result<void> read_world() {
        const fs::path& file = document_.file;
        const Result<std::vector<std::byte>> bytes = contents(file, 0);
        POPULACE_TRY(bytes);
        Result<io::JsonDocument> json = in_file(file.string(), io::JsonDocument::parse(*bytes));
        POPULACE_TRY(json);
        return world_text(std::move(*json), file).map([&](std::shared_ptr<const WorldText> world) {
            if (out_.stored.contains(file)) out_.stored[file].edition = world->edition;
            out_.draft.world = std::move(world);
        });
    }

    Result<void> plan_one_map() {
        const std::string file = document_.file.string();
        auto world = std::make_shared<WorldText>();
        world::MapPlan& map = world->plan.maps.emplace_back();
        map.map.name = document_.file.stem().string();
        map.map.lighting = afternoon;
        map.map.lighting.fog_distance = 0.0F;
        if (document_.kind == Editor::Kind::field) {
            POPULACE_TRY(read_bed(file));
            map.painted = {file};
            map.foliage.ground = out_.draft.beds[0]->setup.ground;
        } else {
            world->plan.casts.push_back({.name = map.map.name, .characters = {file}});
        }
        out_.draft.world = std::move(world);
        return {};
    }

    Result<void> read_bed(const fs::path& file) {
        if (out_.draft.bed_of(file) != none) return {};
        Bed bed{.file = file, .edition = fresh_serial()};
        Result<Field> field = contents(file, bed.edition).and_then([&](const auto& bytes) {
            return io::decode_field(bytes, file, executor_);
        });
        POPULACE_TRY(field);
        bed.setup = field->setup();
        bed.cells = cells_of(std::move(*field));
        out_.draft.beds.push_back(std::make_shared<Bed>(std::move(bed)));
        return {};
    }

    const Document& document_;
    Contents recovered_;
    Executor& executor_;
    Opened out_;
};

/// Rules that have not been applied are left out, or the plants would pass for painted ones.
Result<Field> as_sown(const Bed& bed) {
    return field_of(bed.sown_as ? *bed.sown_as : bed.setup, *bed.cells);
}

/// With `absent_too`, also those that have not changed but are not on disk.
Result<std::vector<io::PlannedFile>> changed_files(const Document& document, const Draft& draft,
                                                   const StoredFiles& stored, bool absent_too) {
    std::vector<io::PlannedFile> files;
    for (const auto& [file, edition] : editions_of(document, draft)) {
        const auto old = stored.find(file);
        if (old != stored.end() && old->second.edition == edition &&
            !(absent_too && Stamp::of(file) == Stamp{}))
            continue;
        const std::uint32_t bed = draft.bed_of(file);
        const auto encode = [path = file](const Field& field) {
            return io::encode_field(field, path);
        };
        Result<std::vector<std::byte>> bytes =
            bed == none ? draft.world->json->bytes() : as_sown(*draft.beds[bed]).and_then(encode);
        POPULACE_TRY(bytes);
        files.push_back({file, std::move(*bytes)});
    }
    return files;
}

}  // namespace

Result<Document> Document::identify(const fs::path& path) {
    const fs::path file = whole_path(path);
    if (is_field_file(file)) return Document{Editor::Kind::field, file};
    if (is_world_file(file)) return Document{Editor::Kind::world, file};
    if (is_wardrobe_file(file)) return Document{Editor::Kind::character, file};
    Warnings told_later;
    const Result<Model> model = read_model(file, told_later);
    POPULACE_TRY(model);
    if (!model->skins.empty()) return Document{Editor::Kind::character, file};
    return Document{Editor::Kind::world,
                    file.parent_path() / (io::model_stem(file.string()) + ".world.json"), file};
}

fs::path Document::autosave() const {
    return io::hidden_beside(file, "autosave");
}

Result<std::shared_ptr<const WorldText>> world_text(io::JsonDocument json, const fs::path& file) {
    POPULACE_TRY(in_file(file.string(), json.status()));
    Result<world::Plan> plan = io::read_world(json.root(), file);
    POPULACE_TRY(plan);
    return std::make_shared<const WorldText>(
        WorldText{std::move(json), std::move(*plan), fresh_serial()});
}

Result<Opened> read_draft(const Document& document, Executor& executor) {
    return DraftReader(document, {}, executor).read();
}

Result<Opened> read_autosave(const Document& document, Executor& executor) {
    const Result<std::vector<std::byte>> bytes = io::read_file(document.autosave());
    POPULACE_TRY(bytes);
    std::string_view rest(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    const auto take = [&](std::size_t size, std::size_t gap) {
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(std::min(taken.size() + gap, rest.size()));
        return taken;
    };
    bool whole = take(autosave_mark.size(), 0) == autosave_mark;
    const auto take_number = [&] {
        const std::string_view digits = take(rest.find('\0'), 1);
        std::int64_t number = 0;
        whole &=
            std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
        return number;
    };
    Contents files;
    std::map<fs::path, Stamp> bases;
    while (whole && !rest.empty()) {
        const fs::path file = io::path_from(take(rest.find('\0'), 1), document.file.parent_path());
        if (!may_recover(document, file)) {
            return in_file<Opened>(
                document.autosave().string(),
                fail(fmt::format("it would write {}, which is no field of this world",
                                 file.string()),
                     "discard it"));
        }
        bases[file].time += fs::file_time_type::duration(take_number());
        bases[file].size = take_number();
        const auto size = static_cast<std::size_t>(take_number());
        whole &= size <= rest.size();
        files[file] = io::bytes_of(take(size, 0));
    }
    if (whole)
        return DraftReader(document, std::move(files), executor).read().map([&](Opened&& opened) {
            opened.bases = std::move(bases);
            return std::move(opened);
        });
    return in_file<Opened>(document.autosave().string(),
                           fail("it is damaged, or from a newer version", "discard it"));
}

std::map<fs::path, std::uint64_t> editions_of(const Document& document, const Draft& draft) {
    std::map<fs::path, std::uint64_t> editions;
    if (draft.world->json) editions[document.file] = draft.world->edition;
    for (const BedPtr& bed : draft.beds) editions[bed->file] = bed->edition;
    return editions;
}

Result<StoredFiles> write_draft(const Document& document, const Draft& draft, StoredFiles stored,
                                Warnings& warnings) {
    Result<std::vector<io::PlannedFile>> files = changed_files(document, draft, stored, true);
    POPULACE_TRY(files);
    const std::size_t own = files->size();
    for (std::size_t f = 0; f < own; ++f) {
        const fs::path file = (*files)[f].path;
        const bool known = Stamp::of(file) == stored[file].stamp && !stored[file].spurned;
        if (known || io::free_or_same(file, (*files)[f].bytes)) continue;
        Result<std::vector<std::byte>> theirs = io::read_file(file);
        POPULACE_TRY(theirs);
        const fs::path copy =
            free_path(fs::path(file).replace_extension(".theirs" + file.extension().string()));
        files->push_back({copy, std::move(*theirs)});
        warnings.push_back(fmt::format("{}: another program had changed it; its version is now {}",
                                       file.string(), copy.filename().string()));
    }
    POPULACE_TRY(io::write_file_set(document.file, *files));
    const std::map<fs::path, std::uint64_t> editions = editions_of(document, draft);
    for (const io::PlannedFile& file : std::span(*files).first(own))
        stored[file.path] = {editions.at(file.path), Stamp::of(file.path)};
    for (const BedPtr& bed : draft.beds) {
        if (!bed->sown_as) continue;
        stored[bed->file].edition = fresh_serial();
        warnings.push_back(bed->file.string() +
                           ": it was saved with its old rules, since the new ones have not been "
                           "scattered; resume that on its map, and save again");
    }
    return stored;
}

Result<void> write_autosave(const Document& document, const Draft& draft,
                            const StoredFiles& stored) {
    const Result<std::vector<io::PlannedFile>> files =
        changed_files(document, draft, stored, false);
    POPULACE_TRY(files);
    std::error_code absent;
    if (files->empty()) return fs::remove(document.autosave(), absent), Result<void>();
    std::vector<std::byte> bytes = io::bytes_of(autosave_mark);
    for (const io::PlannedFile& file : *files) {
        const auto saved = stored.find(file.path);
        const Stamp base = saved != stored.end() ? saved->second.stamp : Stamp{};
        const std::vector<std::byte> head = io::bytes_of(fmt::format(
            "{1}{0}{2}{0}{3}{0}{4}{0}", '\0', io::path_text(file.path, document.file.parent_path()),
            base.time.time_since_epoch().count(), base.size, file.bytes.size()));
        for (const auto* part : {&head, &file.bytes})
            bytes.insert(bytes.end(), part->begin(), part->end());
    }
    return io::write_hidden(document.autosave(), bytes);
}

fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    return io::path_from(fs::absolute(path, ignored).string(), {});
}

}  // namespace populace::edit
