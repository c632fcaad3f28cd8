#include <charconv>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "io/engines/byte_writer.h"
#include "io/engines/godot_resource.h"

namespace populace::io::godot {
namespace {

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    for (const char c : well_formed(text)) {
        if (c == '"' || c == '\\') out += '\\';
        out += static_cast<unsigned char>(c) < 0x20 ? fmt::format("\\u{:04x}", int{c})
                                                    : std::string(1, c);
    }
    return out + '"';
}

/// How a file's text refers to each resource.
using Mentions = std::map<const Resource*, std::string>;

class Speller {
public:
    Speller(const Mentions& mentions, std::string& out) : mentions_(mentions), out_(out) {}

    void lines(const Properties& properties) const {
        for (const auto& [name, value] : properties) {
            out_ += name + " = ";
            (*this)(value);
            out_ += '\n';
        }
    }

    void operator()(const Value& value) const { value.visit(*this); }
    void operator()(bool flag) const { out_ += flag ? "true" : "false"; }
    void operator()(std::int64_t whole) const { number(whole); }
    void operator()(const std::string& text) const { out_ += in_quotes(text); }
    void operator()(const Ref& ref) const { out_ += mentions_.at(ref.get()); }
    void operator()(const Array& items) const { list("[", items, *this, "]"); }

    /// Without a point it would be an integer.
    void operator()(double real) const {
        const std::size_t start = out_.size();
        shortest(real);
        if (out_.find_first_of(".e", start) == std::string::npos) out_ += ".0";
    }

    void operator()(const Numbers& numbers) const {
        out_ += numbers.type;
        list(
            "(", numbers.values, [&](double real) { shortest(real); }, ")");
    }

    void operator()(const Properties& members) const {
        const auto member = [&](const auto& pair) {
            out_ += '\n' + in_quotes(pair.first) + ": ";
            (*this)(pair.second);
        };
        list("{", members, member, "\n}");
    }

    void operator()(const std::vector<std::byte>& bytes) const {
        list(
            "PackedByteArray(", bytes, [&](std::byte b) { number(static_cast<int>(b)); }, ")");
    }

    void operator()(const std::vector<std::int32_t>& items) const {
        list(
            "PackedInt32Array(", items, [&](std::int32_t item) { number(item); }, ")");
    }

    void operator()(const std::vector<float>& items) const {
        list(
            "PackedFloat32Array(", items, [&](float item) { number(item + 0.0F); }, ")");
    }

    void operator()(const std::vector<std::string>& items) const {
        list("PackedStringArray(", items, *this, ")");
    }

private:
    template <class Number>
    void number(Number value) const {
        std::array<char, 32> text;
        out_.append(text.data(), std::to_chars(text.begin(), text.end(), value).ptr);
    }

    void shortest(double real) const {
        const auto single = static_cast<float>(real);
        // A large whole float would lose digits that a double-precision Godot keeps.
        const bool fits = single == real && std::abs(real) < 1e4;
        fits ? number(single + 0.0F) : number(real);
    }

    template <class Items, class Spell>
    void list(const char* open, const Items& items, const Spell& spell, const char* close) const {
        out_ += open;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (i > 0) out_ += ", ";
            spell(items[i]);
        }
        out_ += close;
    }

    const Mentions& mentions_;
    std::string& out_;
};

bool never(const Resource& /*resource*/) {
    return false;
}

/// The sections for what a file in `folder` uses.
Mentions write_uses(const std::vector<Ref>& used, const std::filesystem::path& folder,
                    Executor& executor, ByteWriter& out) {
    Mentions mentions;
    std::vector<Ref> inner;
    std::vector<std::string> sections;
    for (const Ref& ref : used) {
        const std::string id = in_quotes(fmt::format("{}_{}", ref->type, mentions.size() + 1));
        mentions[ref.get()] = fmt::format("{}Resource({})", ref->file.empty() ? "Sub" : "Ext", id);
        if (ref->file.empty()) {
            inner.push_back(ref);
            sections.push_back(fmt::format("\n[sub_resource type=\"{}\" id={}]\n", ref->type, id));
            continue;
        }
        const auto path = std::filesystem::path(ref->file).lexically_relative(folder);
        const std::string line = fmt::format("\n[ext_resource type=\"{}\" path={} id={}]\n",
                                             ref->type, in_quotes(path.generic_string()), id);
        out.all(line);
    }
    executor.for_each(inner.size(), [&](std::size_t i, unsigned) {
        Speller(mentions, sections[i]).lines(inner[i]->properties);
    });
    for (const std::string& section : sections) out.all(section);
    return mentions;
}

/// `parent` is a path from the root, and is empty for that itself.
void write_node(const Node& node, const std::string& parent, const Mentions& mentions,
                std::string& out) {
    out += "\n[node name=" + in_quotes(node.name);
    if (!node.instance) out += " type=" + in_quotes(node.type);
    if (!parent.empty()) out += " parent=" + in_quotes(parent);
    if (node.instance) out += " instance=" + mentions.at(node.instance.get());
    out += "]\n";
    Speller(mentions, out).lines(node.properties);
    const std::string path = parent.empty()  ? "."
                             : parent == "." ? node.name
                                             : parent + '/' + node.name;
    for (const Node& child : node.children) write_node(child, path, mentions, out);
}

}  // namespace

std::vector<std::byte> encode_text(const Node& root, Executor& executor) {
    const std::vector<Ref> used = used_by(root, never);
    ByteWriter out;
    std::string text = fmt::format("[gd_scene load_steps={} format=3]\n", used.size() + 1);
    out.all(text);
    text.clear();
    write_node(root, "", write_uses(used, ".", executor, out), text);
    out.all(text);
    return std::move(out.bytes);
}

std::vector<std::byte> encode_text(const Resource& main) {
    const std::vector<Ref> used = used_by(main.properties, never);
    ByteWriter out;
    std::string text = fmt::format("[gd_resource type=\"{}\" load_steps={} format=3]\n", main.type,
                                   used.size() + 1);
    out.all(text);
    SerialExecutor executor;
    const Mentions mentions =
        write_uses(used, std::filesystem::path(main.file).parent_path(), executor, out);
    text = "\n[resource]\n";
    Speller(mentions, text).lines(main.properties);
    out.all(text);
    return std::move(out.bytes);
}

}  // namespace populace::io::godot
