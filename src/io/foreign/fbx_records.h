#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "populace/result.h"

// The syntax of FBX, binary and ASCII. Everything here borrows the file's bytes.
namespace populace::io::fbx {

/// A number, a string, or an array that is decoded on demand.
struct Value {
    char element = 0;  ///< Of an array: the binary type code, or `a` for ASCII.
    bool deflated = false;
    std::uint32_t count = 0;
    std::int64_t integer = 0;
    double number = 0.0;
    std::string_view text;  ///< A string, or an array as stored.
};

struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;

    /// The first child of that name, or an empty record.
    [[nodiscard]] const Record& child(std::string_view wanted) const;

    /// That value, or an empty one.
    [[nodiscard]] const Value& value(std::size_t index = 0) const;
};

/// Parses a whole file, and checks every length and depth in it.
[[nodiscard]] Result<Record> parse_records(std::string_view file);

/// The bytes of a binary array, once unpacked.
[[nodiscard]] std::size_t unpacked_size(const Value& array);

/// The elements of an array, or none if it is damaged.
[[nodiscard]] std::vector<double> numbers(const Value& array);

/// The bit patterns of an array of 32-bit integers or floats.
[[nodiscard]] std::vector<std::uint32_t> words(const Value& array);

}  // namespace populace::io::fbx
