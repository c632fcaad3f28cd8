#pragma once

#include <string>
#include <vector>

#include "io/located_json.h"

namespace populace::io {

/// Keys and indices, from the root down.
struct JsonPath {
    std::vector<std::string> steps;

    [[nodiscard]] JsonPath operator/(std::string_view key) const;
    [[nodiscard]] JsonPath operator/(std::size_t index) const;
};

/// A hand-written file, which keeps its comments and its layout through changes. Values are given
/// as JSON text.
class JsonDocument {
public:
    [[nodiscard]] static Result<JsonDocument> parse(std::span<const std::byte> bytes);

    /// The first change that failed, after which others do nothing.
    [[nodiscard]] const Result<void>& status() const { return status_; }

    [[nodiscard]] const LocatedJson& root() const { return root_; }
    [[nodiscard]] const LocatedJson* at(const JsonPath& path) const;
    [[nodiscard]] std::string text_of(const LocatedJson& value) const;
    [[nodiscard]] const std::string& text() const { return text_; }

    /// In UTF-8, with the line ends that it came with, and any byte-order mark.
    [[nodiscard]] std::vector<std::byte> bytes() const;

    /// Makes the objects that are missing on the way.
    void set(const JsonPath& path, std::string_view value);

    /// Past the end appends. A list that is missing is made, and a lone value becomes one.
    void insert(const JsonPath& list, std::size_t index, std::string_view value);

    /// What is absent is left so.
    void erase(const JsonPath& path);

private:
    void add(const LocatedJson& parent, std::size_t index, const std::string& item);
    [[nodiscard]] std::size_t line_start(std::size_t at) const;
    [[nodiscard]] std::string indent_at(std::size_t at) const;
    void reparse();

    std::string text_;
    LocatedJson root_;
    bool marked_ = false;
    bool returns_ = false;
    Result<void> status_;
};

[[nodiscard]] std::string json_text(std::string_view text);

/// With the digits that a person would write.
[[nodiscard]] std::string json_number(double value);

/// To the millimetre.
[[nodiscard]] std::string json_place(std::initializer_list<double> coordinates);

[[nodiscard]] std::string json_list(std::span<const std::string> values);

}  // namespace populace::io
