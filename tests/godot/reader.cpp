#include "godot/reader.h"

#include <charconv>
#include <cstring>
#include <functional>

#include "support/testing.h"

namespace populace::test::godot {
namespace {

namespace fs = std::filesystem;
using Handle = std::shared_ptr<Object>;

void expect(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error("Godot could not parse it: " + what);
}

Handle make(const std::string& type, const std::string& name = {}) {
    return std::make_shared<Object>(Object{type, name});
}

/// Files with `RSRC` at each end.
class BinaryFile {
public:
    explicit BinaryFile(const fs::path& path) : bytes_(read_text(path)) {}

    Handle load() {
        expect(bytes_.starts_with("RSRC") && bytes_.ends_with("RSRC"), "no mark");
        at_ = 4;
        expect(word() == 0 && word() == 0 && word() == 4 && word() <= 3 && word() <= 5, "header");
        const std::string type = text();
        next<std::uint64_t>();
        expect(word() == 1, "flags");
        at_ += 8 + 44;
        std::vector<std::string> names(word());
        for (std::string& name : names) name = text();
        // It would take their relative paths to start from the top of the project.
        expect(word() == 0, "it uses other files");
        std::vector<std::uint64_t> offsets(word());
        for (std::uint64_t& offset : offsets) {
            expect(text().starts_with("local://"), "a path");
            offset = next<std::uint64_t>();
        }
        for (const std::uint64_t offset : offsets) {
            at_ = offset;
            const Handle object = make(text());
            for (std::uint32_t count = word(); count > 0; --count) {
                const std::string& name = names.at(word());
                object->set(name, value());
            }
            loaded_.push_back(object);
        }
        expect(loaded_.back()->type == type && at_ + 4 == bytes_.size(), "the end");
        return loaded_.back();
    }

private:
    const char* take(std::size_t size) {
        expect(at_ + size <= bytes_.size(), "it is cut short");
        return &bytes_[std::exchange(at_, at_ + size)];
    }

    template <class T>
    T next() {
        T value;
        std::memcpy(&value, take(sizeof value), sizeof value);
        return value;
    }

    std::uint32_t word() { return next<std::uint32_t>(); }

    std::string text() {
        const std::uint32_t size = word();
        const char* start = take(size);
        return {start, strnlen(start, size)};
    }

    Variant value() {
        static const std::map<std::uint32_t, std::pair<std::string, int>> reals{
            {10, {"Vector2", 2}}, {12, {"Vector3", 3}},      {50, {"Vector4", 4}},
            {15, {"AABB", 6}},    {17, {"Transform3D", 12}}, {20, {"Color", 4}}};
        const std::uint32_t tag = word();
        if (tag == 2) return {"bool", {static_cast<double>(word())}};
        if (tag == 40) return {"int", {static_cast<double>(next<std::int64_t>())}};
        if (tag == 41) return {"float", {next<double>()}};
        if (tag == 5) return {"String", {}, text()};
        if (tag == 24 && word() == 2) return {.type = "Object", .object = loaded_.at(word())};
        if (!reals.contains(tag)) return collection(tag, word());
        Variant out{reals.at(tag).first};
        for (int i = 0; i < reals.at(tag).second; ++i) out.numbers.push_back(next<float>());
        return out;
    }

    Variant collection(std::uint32_t tag, std::size_t count) {
        if (tag == 31) return {"PackedByteArray", {}, {take((count + 3) / 4 * 4), count}};
        static const std::map<std::uint32_t, std::string> types{{26, "Dictionary"},
                                                                {30, "Array"},
                                                                {32, "PackedInt32Array"},
                                                                {33, "PackedFloat32Array"},
                                                                {34, "PackedStringArray"}};
        Variant out{types.at(tag)};
        if (tag == 33) {
            out.floats.resize(count);
            std::memcpy(out.floats.data(), take(4 * count), 4 * count);
            return out;
        }
        for (std::size_t i = 0; i < (tag == 26 ? 2 * count : count); ++i) {
            if (tag == 32) out.numbers.push_back(next<std::int32_t>());
            if (tag != 32) out.items.push_back(tag == 34 ? Variant{"String", {}, text()} : value());
        }
        return out;
    }

    std::string bytes_;
    std::size_t at_ = 0;
    std::vector<Handle> loaded_;
};

Handle unpack_scene(const Variant& bundled) {
    expect(bundled["conn_count"].number() == 0 && bundled["conns"].numbers.empty(), "signals");
    std::size_t at = 0;
    const auto next = [&] { return static_cast<int>(bundled["nodes"].numbers.at(at++)); };
    const auto name = [&] { return bundled["names"].items.at(next()).bytes; };
    std::vector<Handle> nodes;
    while (static_cast<double>(nodes.size()) < bundled["node_count"].number()) {
        const int parent = next();
        expect(next() == (nodes.empty() ? -1 : 0), "an owner");
        nodes.push_back(make(name()));
        nodes.back()->name = name();
        expect(next() == -1, "an instance");
        for (int count = next(); count > 0; --count) {
            const std::string key = name();
            nodes.back()->set(key, bundled["variants"].items.at(next()));
        }
        expect(next() == 0, "groups");
        if (parent >= 0) nodes.at(parent)->children.push_back(nodes.back());
    }
    return nodes.at(0);
}

/// Keeps each file once, and lets no path leave the folder.
struct Project {
    fs::path folder;
    std::map<fs::path, Handle> files;

    Handle load(const fs::path& relative, const std::string& type);
};

class TextFile {
public:
    TextFile(Project& project, const fs::path& relative)
        : project_(project), relative_(relative), text_(read_text(project.folder / relative)) {}

    Handle load() {
        while (skip(), *at_ != '\0') {
            if (eat('[')) {
                section();
                continue;
            }
            const std::string key = word();
            expect(eat('=') && current_ != nullptr, "an assignment to " + key);
            current_->set(key, value());
        }
        return main_;
    }

private:
    void skip() {
        while (*at_ == ' ' || *at_ == '\n') ++at_;
    }

    bool eat(char wanted) {
        skip();
        if (*at_ != wanted) return false;
        ++at_;
        return true;
    }

    std::string word() {
        skip();
        const char* start = at_;
        while (std::isalnum(static_cast<unsigned char>(*at_)) != 0 || *at_ == '_' || *at_ == '/')
            ++at_;
        expect(at_ != start, "a word, in " + relative_.string());
        return {start, at_};
    }

    double real() {
        while (*at_ == ' ') ++at_;
        double number = 0;
        const auto [end, error] = std::from_chars(at_, end_, number);
        if (error != std::errc() || !std::isfinite(number)) expect(false, "a number");
        at_ = end;
        return number;
    }

    std::string string() {
        std::string out;
        for (; *at_ != '"'; ++at_) {
            expect(*at_ != '\0', "a string does not end");
            const bool escaped = *at_ == '\\';
            if (escaped) ++at_;
            if (escaped && *at_ == 'u') {
                out += static_cast<char>(std::stoi(std::string(at_ + 1, 4), nullptr, 16));
                at_ += 4;
            } else {
                out += *at_;
            }
        }
        ++at_;
        return out;
    }

    void list(char close, const std::function<void()>& item) {
        if (eat(close)) return;
        for (item(); *at_ == ','; item()) ++at_;
        expect(eat(close), "a list does not end");
    }

    Variant value() {
        Variant out;
        if (eat('"')) return {"String", {}, string()};
        if (const bool keyed = eat('{'); keyed || eat('[')) {
            out.type = keyed ? "Dictionary" : "Array";
            list(keyed ? '}' : ']', [&] {
                out.items.push_back(value());
                if (keyed) expect(eat(':'), "a colon"), out.items.push_back(value());
            });
            return out;
        }
        if (const char* start = at_; std::isalpha(static_cast<unsigned char>(*at_)) == 0) {
            out.numbers = {real()};
            out.type = std::strcspn(start, ".e\n") < std::size_t(at_ - start) ? "float" : "int";
            return out;
        }
        out.type = word();
        if (out.type == "true" || out.type == "false")
            return {"bool", {out.type[0] == 't' ? 1.0 : 0.0}};
        expect(eat('('), "a constructor");
        if (out.type == "PackedByteArray") {
            list(')', [&] { out.bytes += static_cast<char>(static_cast<int>(real())); });
        } else if (out.type == "PackedFloat32Array") {
            list(')', [&] { out.floats.push_back(static_cast<float>(real())); });
        } else if (out.type.ends_with("Resource") || out.type == "PackedStringArray") {
            list(')', [&] { out.items.push_back(value()); });
        } else {
            list(')', [&] { out.numbers.push_back(real()); });
        }
        if (!out.type.ends_with("Resource")) return out;
        return {.type = "Object", .object = known_.at(out.type + out.items.at(0).bytes)};
    }

    void section() {
        const std::string tag = word();
        std::map<std::string, Variant> fields;
        while (!eat(']')) {
            const std::string key = word();
            expect(eat('='), "a field");
            fields[key] = value();
        }
        const std::vector<std::string> order{"ext_resource", "sub_resource", "resource", "node"};
        const auto rank = std::find(order.begin(), order.end(), tag) - order.begin();
        expect(rank == 4 ? rank_ < 0 && fields.at("format").number() == 3 : rank >= rank_, tag);
        rank_ = static_cast<int>(rank % 4);
        const std::string type = fields["type"].bytes;
        if (tag == "gd_resource") main_ = make(type);
        if (tag == "resource") current_ = main_;
        if (tag == "sub_resource")
            current_ = known_["SubResource" + fields.at("id").bytes] = make(type);
        if (tag == "ext_resource") {
            known_["ExtResource" + fields.at("id").bytes] =
                project_.load(relative_.parent_path() / fields.at("path").bytes, type);
        }
        if (tag != "node") return;
        const Handle scene = fields["instance"].object;
        current_ = !scene                   ? make(type)
                   : scene->has("_bundled") ? unpack_scene((*scene)["_bundled"])
                                            : std::make_shared<Object>(*scene);
        current_->name = fields.at("name").bytes;
        const std::string parent = fields["parent"].bytes;
        expect(parent.empty() == (main_ == nullptr), "there must be one root");
        if (parent.empty()) main_ = current_;
        if (!parent.empty()) known_.at("node " + parent)->children.push_back(current_);
        const std::string path = parent == "." ? current_->name : parent + '/' + current_->name;
        known_["node " + (parent.empty() ? "." : path)] = current_;
    }

    Project& project_;
    fs::path relative_;
    std::string text_;
    const char* at_ = text_.c_str();
    const char* end_ = at_ + text_.size();
    int rank_ = -1;
    std::map<std::string, Handle> known_;
    Handle main_;
    Handle current_;
};

Handle Project::load(const fs::path& relative, const std::string& type) {
    const fs::path inside = relative.lexically_normal();
    const fs::path path = folder / inside;
    expect(inside.is_relative() && *inside.begin() != ".." && fs::is_regular_file(path),
           "no file " + relative.string());
    Handle& object = files[inside];
    if (object) return object;
    const std::string extension = inside.extension().string();
    if (extension == ".tres") {
        object = TextFile(*this, inside).load();
    } else if (extension == ".res" || extension == ".scn") {
        object = BinaryFile(path).load();
    } else if (extension == ".gdshader") {
        (object = make("Shader"))->set("code", {"String", {}, read_text(path)});
    } else {
        expect(extension == ".gd" || fs::exists(path.string() + ".import"), "no import settings");
        const std::map<std::string, std::string> types{
            {".gd", "Script"}, {".png", "Texture2D"}, {".glb", "PackedScene"}};
        (object = make(types.at(extension)))->file = path;
    }
    expect(object->type == type, relative.string() + " is no " + type);
    return object;
}

}  // namespace

std::shared_ptr<Object> load_scene(const fs::path& path) {
    Project project{path.parent_path()};
    return TextFile(project, path.filename()).load();
}

}  // namespace populace::test::godot
