#include "io/located_json.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "core/fail.h"
#include "core/limits.h"
#include "io/unicode.h"

namespace populace::io {
namespace {

using Kind = LocatedJson::Kind;

/// A value takes fifty times the memory of its shortest spelling.
constexpr std::size_t most_bytes = std::size_t{16} << 20U;

Result<std::string> as_utf8(std::span<const std::byte> bytes) {
    Transcoded read = transcode(bytes);
    if (read.whole) return std::move(read.text);
    const std::string& text = read.text;
    return fail(fmt::format("line {}: it is not UTF-8 or UTF-16 text",
                            1 + std::count(text.begin(), text.end(), '\n')),
                "if it is JSON, save it as UTF-8");
}

/// `rest` follows a backslash.
bool is_escape(std::string_view rest) {
    if (rest.starts_with('u')) {
        return rest.size() > 4 &&
               rest.substr(1, 4).find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    }
    return rest.substr(0, 1).find_first_of("\"\\/bfnrt") == 0;
}

/// Ends every line with a line feed, and doubles the backslashes of pasted Windows paths.
std::string tidied(std::string_view text) {
    std::string out;
    out.reserve(text.size() + 1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\') {
            out += '\\';
            out += is_escape(text.substr(i + 1)) ? text[++i] : '\\';
        } else if (text[i] != '\r') {
            out += text[i];
        } else if (!text.substr(i + 1).starts_with('\n')) {
            out += '\n';
        }
    }
    if (!out.ends_with('\n')) out += '\n';
    return out;
}

/// Web pages and Chinese keyboards supply spaces that JSON lacks. Between values they become plain.
std::string with_plain_spaces(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }))
        return std::string(text);
    constexpr std::array<std::string_view, 4> spaces{"\u00A0", "\u3000", "\u200B", "\uFEFF"};
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const auto* space = std::ranges::find_if(
            spaces, [&](std::string_view one) { return text.starts_with(one); });
        std::size_t size = text[0] == '/' ? skip_json_blanks(text, 0) : 1;
        if (text[0] == '"') {
            while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
            size = std::min(size + 1, text.size());
        }
        out += space != spaces.end() ? " " : text.substr(0, size);
        text.remove_prefix(space != spaces.end() ? space->size() : size);
    }
    return out;
}

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    TreeBuilder(std::string_view text, const rapidjson::MemoryStream& stream)
        : text_(text), stream_(stream) {}

    bool Null() { return add(Kind::null, "null"); }
    bool Bool(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, unsigned size, bool) {
        return add(Kind::number, {text, size});
    }
    bool String(const char* text, unsigned size, bool) {
        return add(Kind::text, composed({text, size}));
    }
    bool StartArray() { return open(Kind::list); }
    bool StartObject() { return open(Kind::object); }
    bool EndArray(unsigned) { return close(); }
    bool EndObject(unsigned) { return close(); }

    bool Key(const char* text, unsigned size, bool) {
        key_ = composed({text, size});
        key_line_ = line();
        key_start_ = take_token();
        const auto [earlier, fresh] = open_.back().key_lines.try_emplace(key_, key_line_);
        if (!fresh) {
            refusal = fail(fmt::format("line {}: the key '{}' was already given on line {}",
                                       key_line_, key_, earlier->second),
                           "keep one of the two")
                          .value();
        }
        return fresh;
    }

    LocatedJson root;
    std::optional<Error> refusal;

private:
    struct Open {
        LocatedJson* value;
        std::map<std::string, std::uint32_t> key_lines;
    };

    std::uint32_t line() {
        for (; counted_ < stream_.Tell(); ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    /// Where the token that has just been read begins.
    std::uint32_t take_token() {
        std::size_t at = skip_json_blanks(text_, std::exchange(taken_, stream_.Tell()));
        if (text_[at] == ',' || text_[at] == ':') at = skip_json_blanks(text_, at + 1);
        return at;
    }

    bool add(Kind kind, std::string_view text) {
        LocatedJson value{kind, line(), {}, std::string(text)};
        value.start = value.begin = take_token();
        value.end = taken_;
        if (open_.empty()) {
            root = std::move(value);
            return true;
        }
        constexpr std::size_t longest_inherited = 64;
        LocatedJson& parent = *open_.back().value;
        value.key = parent.kind == Kind::object ? key_ : parent.key.substr(0, longest_inherited);
        if (parent.kind == Kind::object) value.line = key_line_, value.start = key_start_;
        parent.items.push_back(std::move(value));
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() == limits::json_depth) {
            refusal = fail(fmt::format("line {}: brackets are nested deeper than the limit of {}",
                                       line(), limits::json_depth),
                           "look for brackets that are never closed")
                          .value();
            return false;
        }
        add(kind, {});
        open_.push_back({open_.empty() ? &root : &open_.back().value->items.back()});
        return true;
    }

    bool close() {
        // After a trailing comma, RapidJSON has yet to pass the bracket.
        open_.back().value->end = taken_ = take_token() + 1;
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    const rapidjson::MemoryStream& stream_;
    std::size_t counted_ = 0;
    std::uint32_t line_ = 1;
    std::string key_;
    std::uint32_t key_line_ = 0;
    std::uint32_t key_start_ = 0;
    std::size_t taken_ = 0;
    std::vector<Open> open_;
};

const char* remedy_for(rapidjson::ParseErrorCode code) {
    switch (code) {
        case rapidjson::kParseErrorDocumentRootNotSingular:
            return "more follows the last bracket; look for one that closes too early";
        case rapidjson::kParseErrorObjectMissName:
            return "a key in straight double quotes must come here";
        case rapidjson::kParseErrorObjectMissColon:
            return "put a colon after the key";
        case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
            return "a comma or } is missing before this";
        case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
            return "a comma or ] is missing before this";
        case rapidjson::kParseErrorStringEscapeInvalid:
        case rapidjson::kParseErrorStringInvalidEncoding:
        case rapidjson::kParseErrorStringMissQuotationMark:
            return "close each text with a double quote on the same line, and write a tab as \\t";
        default:
            return "a value is text in straight double quotes, a number like 0.5, true, false, "
                   "[...] or {...}";
    }
}

tl::unexpected<Error> syntax_error(std::string_view text, const rapidjson::ParseResult& result) {
    constexpr std::size_t shown = 40;
    const std::size_t at = std::min(result.Offset(), text.size() - 1);
    const std::string_view before = text.substr(0, at);
    const auto line = 1 + std::count(before.begin(), before.end(), '\n');
    if (result.Offset() >= text.size()) {
        return fail(fmt::format("line {}: it ends before its JSON is complete", line),
                    "close every bracket and comment, or restore the file if it was cut short");
    }
    std::size_t end = std::min(text.find('\n', at), at + shown);
    while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) ++end;
    const std::string place =
        end == at ? "the end of the line" : fmt::format("`{}`", text.substr(at, end - at));
    const bool decimal_comma = result.Code() == rapidjson::kParseErrorObjectMissName &&
                               before.ends_with(',') && text[at] >= '0' && text[at] <= '9';
    return fail(fmt::format("line {}: it is not valid JSON at {}", line, place),
                decimal_comma ? "write a number with a decimal point, like 0.5"
                              : remedy_for(result.Code()));
}

}  // namespace

const LocatedJson* LocatedJson::find(std::string_view wanted) const {
    if (kind != Kind::object) return nullptr;
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const LocatedJson& item) { return item.key == wanted; });
    return found == items.end() ? nullptr : &*found;
}

std::size_t skip_json_blanks(std::string_view text, std::size_t at) {
    for (;;) {
        while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t')) ++at;
        if (at + 1 >= text.size() || text[at] != '/') return at;
        const std::string_view closer = text[at + 1] == '*' ? "*/" : "\n";
        at = std::min(text.find(closer, at + 2), text.size() - closer.size()) + closer.size();
    }
}

Result<std::string> tidy_json(std::span<const std::byte> bytes) {
    if (bytes.empty()) return fail("the file is empty", "save it again");
    if (bytes.size() > most_bytes) {
        return fail(
            fmt::format("it has {} bytes; the limit for this kind of file is 16 MiB", bytes.size()),
            "check that it is the right file");
    }
    return as_utf8(bytes).map(tidied).map(with_plain_spaces);
}

Result<LocatedJson> parse_located_json(std::span<const std::byte> bytes) {
    const Result<std::string> tidy = tidy_json(bytes);
    POPULACE_TRY(tidy);
    const std::string& text = *tidy;
    rapidjson::MemoryStream stream(text.data(), text.size());
    TreeBuilder builder(text, stream);
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    if (builder.refusal) return tl::unexpected<Error>(std::move(*builder.refusal));
    if (result.IsError()) return syntax_error(text, result);
    return std::move(builder.root);
}

}  // namespace populace::io
