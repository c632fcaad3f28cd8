#include "io/json_document.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>

#include "core/fail.h"
#include "io/json_writer.h"
#include "io/write_linked.h"

namespace populace::io {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

JsonPath parent_of(JsonPath path) {
    path.steps.pop_back();
    return path;
}

}  // namespace

JsonPath JsonPath::operator/(std::string_view key) const {
    JsonPath longer = *this;
    longer.steps.emplace_back(key);
    return longer;
}

JsonPath JsonPath::operator/(std::size_t index) const {
    return *this / std::to_string(index);
}

Result<JsonDocument> JsonDocument::parse(std::span<const std::byte> bytes) {
    Result<std::string> text = tidy_json(bytes);
    POPULACE_TRY(text);
    const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    JsonDocument document;
    document.text_ = std::move(*text);
    document.marked_ = raw.starts_with(byte_order_mark);
    document.returns_ = raw.find('\r') != std::string_view::npos;
    document.reparse();
    POPULACE_TRY(document.status_);
    return document;
}

void JsonDocument::reparse() {
    status_ = parse_located_json(std::as_bytes(std::span(text_))).map([&](LocatedJson&& root) {
        root_ = std::move(root);
    });
}

const LocatedJson* JsonDocument::at(const JsonPath& path) const {
    const LocatedJson* value = &root_;
    for (const std::string& step : path.steps) {
        std::size_t index = value->items.size();
        std::from_chars(step.data(), step.data() + step.size(), index);
        const bool listed = value->kind == LocatedJson::Kind::list && index < value->items.size();
        value = listed ? &value->items[index] : value->find(step);
        if (value == nullptr) break;
    }
    return value;
}

std::string JsonDocument::text_of(const LocatedJson& value) const {
    return text_.substr(value.begin, value.end - value.begin);
}

std::vector<std::byte> JsonDocument::bytes() const {
    std::string out(marked_ ? byte_order_mark : "");
    for (const char c : text_) {
        if (c == '\n' && returns_) out += '\r';
        out += c;
    }
    return bytes_of(out);
}

std::size_t JsonDocument::line_start(std::size_t at) const {
    return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
}

std::string JsonDocument::indent_at(std::size_t at) const {
    const std::size_t start = line_start(at);
    return text_.substr(start, text_.find_first_not_of(" \t", start) - start);
}

void JsonDocument::add(const LocatedJson& parent, std::size_t index, const std::string& item) {
    if (parent.items.empty()) {
        const std::string indent = '\n' + indent_at(parent.begin);
        text_.insert(parent.begin + 1,
                     item.starts_with('{') ? indent + "  " + item + indent : item);
        return reparse();
    }
    const LocatedJson& near = parent.items[std::max<std::size_t>(index, 1) - 1];
    const std::string indent = indent_at(near.start);
    const bool leads = line_start(near.start) + indent.size() == near.start;
    // A comment at the end of a line stays with the item before it.
    std::size_t rest = text_.find_first_not_of(" \t", near.end);
    const bool comma = text_[rest] == ',';
    if (comma) rest = text_.find_first_not_of(" \t", rest + 1);
    const bool ends = text_[rest] == '\n' || text_.compare(rest, 2, "//") == 0;
    if (index == 0) {
        text_.insert(near.start, item + (leads && ends ? ",\n" + indent : ", "));
    } else if (leads && ends) {
        text_.insert(text_.find('\n', rest), '\n' + indent + item + (comma ? "," : ""));
        if (!comma) text_.insert(near.end, ",");
    } else {
        text_.insert(near.end, ", " + item);
    }
    reparse();
}

void JsonDocument::set(const JsonPath& path, std::string_view value) {
    if (!status_) return;
    if (const LocatedJson* old = at(path)) {
        if (text_of(*old) == value) return;
        text_.replace(old->begin, old->end - old->begin, value);
        return reparse();
    }
    const std::string member = fmt::format("{}: {}", json_text(path.steps.back()), value);
    const LocatedJson* parent = at(parent_of(path));
    parent != nullptr ? add(*parent, parent->items.size(), member)
                      : set(parent_of(path), '{' + member + '}');
}

void JsonDocument::insert(const JsonPath& list, std::size_t index, std::string_view value) {
    const LocatedJson* old = at(list);
    if (status_ && (old == nullptr || old->kind != LocatedJson::Kind::list))
        set(list, old != nullptr ? '[' + text_of(*old) + ']' : "[]");
    if (status_) add(*at(list), std::min(index, at(list)->items.size()), std::string(value));
}

void JsonDocument::erase(const JsonPath& path) {
    const LocatedJson* item = at(path);
    if (!status_ || item == nullptr) return;
    const bool first = item == at(parent_of(path))->items.data();
    std::size_t from = item->start;
    const std::size_t after = skip_json_blanks(text_, item->end);
    const bool comma = text_[after] == ',';
    if (comma) text_.erase(after, text_[after + 1] == ' ' ? 2 : 1);
    text_.erase(from, item->end - from);
    const std::size_t line = line_start(from);
    if (const std::size_t next = text_.find_first_not_of(" \t", line); text_[next] == '\n') {
        text_.erase(line, next + 1 - line);
    } else if ((text_[from] == '\n' || !comma) && next < from) {
        while (text_[from - 1] == ' ') text_.erase(--from, 1);
    }
    if (!comma && !first) text_.erase(skip_json_blanks(text_, item[-1].end), 1);
    reparse();
}

std::string json_text(std::string_view text) {
    std::string line = JsonText::text(text).str();
    line.pop_back();
    return line;
}

std::string json_number(double value) {
    return fmt::format("{:.6g}", value + 0.0);
}

std::string json_place(std::initializer_list<double> coordinates) {
    std::vector<std::string> values;
    for (const double value : coordinates)
        values.push_back(fmt::format("{:.15g}", std::round(value * 1000) / 1000 + 0.0));
    return json_list(values);
}

std::string json_list(std::span<const std::string> values) {
    return fmt::format("[{}]", fmt::join(values, ", "));
}

}  // namespace populace::io
