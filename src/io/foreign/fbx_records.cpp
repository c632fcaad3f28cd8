#include "io/foreign/fbx_records.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>

#include <stb_image.h>

#include "core/limits.h"
#include "io/foreign/damaged.h"

namespace populace::io::fbx {
namespace {

constexpr std::string_view binary_magic = "Kaydara FBX Binary";
constexpr std::string_view blanks = " \t\r\n";

/// Bytes in a number of that type code, or zero for any other code.
std::size_t size_of(char type) {
    if (type == 'b' || type == 'c' || type == 'C') return 1;
    if (type == 'Y') return 2;
    if (type == 'i' || type == 'f' || type == 'I' || type == 'F') return 4;
    return type == 'l' || type == 'd' || type == 'L' || type == 'D' ? 8 : 0;
}

/// Zero if `bytes` is too short.
template <class T>
T load(std::string_view bytes) {
    T value{};
    if (bytes.size() >= sizeof(T)) std::memcpy(&value, bytes.data(), sizeof(T));
    return value;
}

auto too_deep() {
    return damaged(fmt::format("its records nest deeper than the limit of {}", limits::json_depth));
}

class BinaryParser {
public:
    explicit BinaryParser(std::string_view file) : file_(file) {}

    Result<Record> parse() {
        take(23);
        wide_ = load<std::uint32_t>(take(4)) >= 7500;
        Record root;
        POPULACE_TRY(read_children(root, file_.size(), 0));
        return root;
    }

private:
    std::string_view take(std::size_t count) {
        overrun_ = overrun_ || count > file_.size() - at_;
        if (overrun_) return {};
        at_ += count;
        return file_.substr(at_ - count, count);
    }

    std::uint64_t offset() {
        return wide_ ? load<std::uint64_t>(take(8)) : load<std::uint32_t>(take(4));
    }

    bool read_array(char type, Value& value) {
        value.element = type;
        value.count = load<std::uint32_t>(take(4));
        value.deflated = load<std::uint32_t>(take(4)) != 0;
        value.text = take(load<std::uint32_t>(take(4)));
        const std::size_t size = unpacked_size(value);
        if (size_of(type) == 0) return false;
        return value.deflated ? size <= value.text.size() * limits::deflate_ratio
                              : size == value.text.size();
    }

    bool read_value(Value& value) {
        const char type = load<char>(take(1));
        if (type >= 'a') return read_array(type, value);
        if (type == 'S' || type == 'R') {
            value.text = take(load<std::uint32_t>(take(4)));
            return true;
        }
        const std::string_view bytes = take(size_of(type));
        if (type == 'C') value.integer = load<std::uint8_t>(bytes);
        if (type == 'Y') value.integer = load<std::int16_t>(bytes);
        if (type == 'I') value.integer = load<std::int32_t>(bytes);
        if (type == 'L') value.integer = load<std::int64_t>(bytes);
        value.number = static_cast<double>(value.integer);
        if (type == 'F') value.number = load<float>(bytes);
        if (type == 'D') value.number = load<double>(bytes);
        return !bytes.empty();
    }

    Result<void> read_children(Record& parent, std::size_t parent_end, std::size_t depth) {
        if (depth > limits::json_depth) return too_deep();
        // The top level must end in a null record, or the file may have been cut between two.
        while (depth == 0 || at_ < parent_end) {
            const std::size_t start = at_;
            const std::uint64_t end = offset();
            const std::uint64_t count = offset();
            offset();
            Record record{take(load<std::uint8_t>(take(1)))};
            if (end == 0 && !overrun_) break;
            bool sound = !overrun_ && end <= parent_end;
            for (std::uint64_t i = 0; sound && i < count; ++i) {
                sound = read_value(record.values.emplace_back()) && !overrun_ && at_ <= end;
            }
            if (sound) POPULACE_TRY(read_children(record, end, depth + 1));
            if (!sound || at_ != end) {
                return damaged(
                    fmt::format("the record at byte {} of {} is incomplete", start, file_.size()));
            }
            parent.children.push_back(std::move(record));
        }
        return {};
    }

    std::string_view file_;
    std::size_t at_ = 0;
    bool wide_ = false;
    bool overrun_ = false;
};

class AsciiParser {
public:
    explicit AsciiParser(std::string_view file) : file_(file) {}

    Result<Record> parse() {
        Record root;
        POPULACE_TRY(read_children(root, 0));
        return root;
    }

private:
    /// Moves to the first of `stops`, or to the end, and returns what it passed.
    std::string_view until(std::string_view stops) {
        const std::size_t start = at_;
        at_ = std::min(file_.find_first_of(stops, at_), file_.size());
        return file_.substr(start, at_ - start);
    }

    bool accept(char wanted) {
        if (at_ == file_.size() || file_[at_] != wanted) return false;
        ++at_;
        return true;
    }

    /// Passes blanks, commas and comments. False at the end of the file.
    bool advance() {
        while (true) {
            at_ = std::min(file_.find_first_not_of(" \t\r\n,", at_), file_.size());
            if (!accept(';')) return at_ < file_.size();
            until("\r\n");
        }
    }

    /// Reads `12 { a: 1,2,3 }`, which follows a star.
    bool read_array(Value& value) {
        const std::string_view count = until("{");
        std::from_chars(count.data(), count.data() + count.size(), value.count);
        value.element = 'a';
        value.text = until("}");
        value.text.remove_prefix(std::min(value.text.find(':'), value.text.size() - 1) + 1);
        return accept('}') && value.count <= value.text.size();
    }

    /// Reads a value of the last record, or the name of the next.
    bool read_item(std::vector<Record>& records) {
        Value value;
        if (accept('"')) {
            value.text = until("\"");
            if (!accept('"')) return false;
        } else if (accept('*')) {
            if (!read_array(value)) return false;
        } else {
            value.text = until(" \t\r\n,:;{}\"");
            if (value.text.empty()) return false;
            at_ = std::min(file_.find_first_not_of(" \t", at_), file_.size());
            if (accept(':')) {
                records.push_back({value.text});
                return true;
            }
            const char* end = value.text.data() + value.text.size();
            std::from_chars(value.text.data(), end, value.integer);
            std::from_chars(value.text.data(), end, value.number);
        }
        if (records.empty()) return false;
        records.back().values.push_back(value);
        return true;
    }

    Result<void> read_children(Record& parent, std::size_t depth) {
        if (depth > limits::json_depth) return too_deep();
        while (advance()) {
            if (depth > 0 && accept('}')) return {};
            if (!parent.children.empty() && accept('{')) {
                POPULACE_TRY(read_children(parent.children.back(), depth + 1));
            } else if (!read_item(parent.children)) {
                const auto line = 1 + std::count(file_.begin(), file_.begin() + at_, '\n');
                return damaged(fmt::format("line {} is not valid FBX", line));
            }
        }
        if (depth > 0) return damaged("it ends before a closing brace");
        return {};
    }

    std::string_view file_;
    std::size_t at_ = 0;
};

std::vector<double> ascii_numbers(const Value& array) {
    std::vector<double> result;
    result.reserve(array.count);
    const char* end = array.text.data() + array.text.size();
    for (const char* at = array.text.data(); at != end;) {
        if (*at == ',' || blanks.find(*at) != std::string_view::npos) {
            ++at;
            continue;
        }
        const auto [next, error] = std::from_chars(at, end, result.emplace_back());
        if (error != std::errc{}) return {};
        at = next;
    }
    return result;
}

template <class Stored, class Wanted>
std::vector<Wanted> binary_elements(const Value& array) {
    if (array.count == 0 || unpacked_size(array) >= limits::file_bytes) return {};
    std::vector<Stored> stored(array.count);
    const int size = static_cast<int>(stored.size() * sizeof(Stored));
    if (!array.deflated) {
        std::memcpy(stored.data(), array.text.data(), array.text.size());
    } else if (stbi_zlib_decode_buffer(reinterpret_cast<char*>(stored.data()), size,
                                       array.text.data(),
                                       static_cast<int>(array.text.size())) != size) {
        return {};
    }
    return {stored.begin(), stored.end()};
}

}  // namespace

const Record& Record::child(std::string_view wanted) const {
    static const Record empty;
    const auto found = std::ranges::find(children, wanted, &Record::name);
    return found == children.end() ? empty : *found;
}

const Value& Record::value(std::size_t index) const {
    static const Value empty;
    return index < values.size() ? values[index] : empty;
}

Result<Record> parse_records(std::string_view file) {
    return file.starts_with(binary_magic) ? BinaryParser(file).parse() : AsciiParser(file).parse();
}

std::size_t unpacked_size(const Value& array) {
    return size_of(array.element) * array.count;
}

std::vector<double> numbers(const Value& array) {
    switch (array.element) {
        case 'a':
            return ascii_numbers(array);
        case 'i':
            return binary_elements<std::int32_t, double>(array);
        case 'l':
            return binary_elements<std::int64_t, double>(array);
        case 'f':
            return binary_elements<float, double>(array);
        case 'd':
            return binary_elements<double, double>(array);
        default:
            return {};
    }
}

std::vector<std::uint32_t> words(const Value& array) {
    if (array.element == 'f' || array.element == 'i') {
        return binary_elements<std::uint32_t, std::uint32_t>(array);
    }
    // Since version 7.2, ASCII files print the bits of floats as integers.
    const bool as_integers = array.element == 'a' && array.text.find('.') == std::string_view::npos;
    std::vector<std::uint32_t> bits;
    for (const double number : numbers(array)) {
        bits.push_back(as_integers && std::abs(number) < 0x1p32
                           ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number))
                           : std::bit_cast<std::uint32_t>(static_cast<float>(number)));
    }
    return bits;
}

}  // namespace populace::io::fbx
