#include "io/surveys/rows.h"

#include <algorithm>
#include <array>

#include "io/surveys/text.h"

namespace populace::io::surveys {
namespace {

/// The length of the mark that makes `line` a comment, or 0.
std::size_t comment_mark(std::string_view line) {
    if (line.starts_with("//")) return 2;
    if (line.starts_with("```")) return 3;
    if (!line.starts_with('#')) return 0;
    for (const char* error : {"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"}) {
        if (line.starts_with(error)) return 0;
    }
    return 1;
}

bool starts_remark(std::string_view text) {
    return text.starts_with("# ") || text.starts_with("// ");
}

/// Whether a word shows that commas, not spaces, separate its row.
bool has_separating_comma(std::string_view word) {
    if (word.ends_with(','))
        return word.size() == 1 || plain_number(word.substr(0, word.size() - 1));
    return std::count(word.begin(), word.end(), ',') >= 2 && !local_number(word);
}

std::size_t count_rows_of_numbers(std::string_view text, char separator) {
    constexpr int sampled = 200;

    RowReader reader(text, separator);
    Row row;
    std::size_t count = 0;
    for (int seen = 0; seen < sampled && reader.next(row);) {
        if (row.comment) continue;
        ++seen;
        if (separator == ' ' &&
            std::any_of(row.cells.begin(), row.cells.end(), has_separating_comma))
            continue;
        if (row.count_numbers() >= 2) ++count;
    }
    return count;
}

}  // namespace

std::size_t Row::count_filled() const {
    return cells.size() - std::count(cells.begin(), cells.end(), std::string_view());
}

std::size_t Row::count_numbers() const {
    return std::count_if(cells.begin(), cells.end(),
                         [](const std::string& cell) { return local_number(cell).has_value(); });
}

bool RowReader::next(Row& row) {
    while (!rest_.empty()) {
        read_line(row);
        if (!row.cells.empty()) return true;
    }
    return false;
}

void RowReader::read_line(Row& row) {
    constexpr std::size_t most_cells = 16'384;  // A spreadsheet's own limit.
    const std::string_view start = rest_;
    row.number = ++number_;
    row.cells.clear();
    skip_padding();
    const std::size_t mark = comment_mark(rest_);
    row.comment = mark > 0;
    rest_.remove_prefix(mark);
    for (skip_padding(); !rest_.empty() && rest_[0] != '\n'; skip_padding()) {
        const bool remark = !row.cells.empty() && starts_remark(rest_);
        if (remark || row.cells.size() == most_cells) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
            break;
        }
        std::string& cell = row.cells.emplace_back();
        if (!read_quoted(cell)) read_bare(cell);
        if (rest_.starts_with(separator_)) rest_.remove_prefix(1);
    }
    row.text = start.substr(0, start.size() - rest_.size());
    if (!rest_.empty()) rest_.remove_prefix(1);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
}

void RowReader::skip_padding() {
    while (rest_.starts_with(' ') || (separator_ != '\t' && rest_.starts_with('\t'))) {
        rest_.remove_prefix(1);
    }
}

/// A quote that does not enclose a whole cell is only text, so a stray one swallows no rows.
bool RowReader::read_quoted(std::string& cell) {
    if (!rest_.starts_with('"')) return false;
    std::size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
        close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) return false;
    const std::string_view inside = trimmed(rest_.substr(1, close - 1));
    const std::string_view whole = rest_;
    rest_.remove_prefix(close + 1);
    skip_padding();
    const bool padded = separator_ == ' ' && whole.size() - rest_.size() > close + 1;
    if (!padded && !rest_.empty() && rest_[0] != separator_ && rest_[0] != '\n') {
        rest_ = whole;
        return false;
    }
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) cell += inside[i];
    return true;
}

void RowReader::read_bare(std::string& cell) {
    std::size_t size = 0;
    for (; size < rest_.size(); ++size) {
        const char c = rest_[size];
        if (c == '\n' || c == separator_ || (c == '\t' && separator_ == ' ')) break;
        if (c == ' ' && starts_remark(rest_.substr(size + 1))) break;
    }
    cell = trimmed(rest_.substr(0, size));
    rest_.remove_prefix(size);
}

char find_separator(std::string_view text) {
    std::array<std::size_t, separators.size()> counts{};
    for (std::size_t i = 0; i < counts.size(); ++i) {
        counts[i] = count_rows_of_numbers(text, separators[i]);
    }
    const std::size_t best = *std::max_element(counts.begin(), counts.end());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (2 * counts[i] > best) return separators[i];
    }
    // With no numbers to go by, the right separator still gives the most telling error.
    const std::size_t first = text.find_first_of("\t;|,");
    return first == std::string_view::npos ? ' ' : text[first];
}

}  // namespace populace::io::surveys
