#include "io/surveys/table.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/limits.h"
#include "core/names.h"
#include "io/surveys/points.h"
#include "io/surveys/rows.h"
#include "io/surveys/text.h"

namespace populace::io::surveys {
namespace {

/// How the table uses a point, or a comma, in its numbers.
struct MarkUse {
    bool decimal = false;
    bool groups = false;
    std::vector<std::pair<Column, std::uint32_t>> doubtful;  ///< Cells like `1,234`.
    std::string first_doubtful;
};

/// Whether it is a spreadsheet's row of totals, which would pass for a point.
bool is_summary(const Row& row) {
    const std::string label = lower_case(row.cell(0));
    return !row.comment &&
           (label == "total" || label == "totals" || label == "sum" || label == "average");
}

/// Counts the lines that could be points, which is far quicker than reading them.
Result<void> check_row_count(std::string_view text, std::size_t first_row) {
    if (text.size() < 4 * limits::curve_points) return {};
    std::size_t count = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const auto telling = std::ranges::find_if(
            line, [](char c) { return c == '#' || c == '/' || (c >= '0' && c <= '9'); });
        if (number >= first_row && telling != line.end() && *telling >= '0') ++count;
    }
    return check_point_count(count);
}

class TableBuilder {
public:
    TableBuilder(const Header& header, char separator, Findings& findings)
        : header_(header), separator_(separator), findings_(findings) {
        for (const Heading& heading : header.headings) {
            if (heading.column) values(*heading.column).heading = heading.text;
        }
    }

    Result<void> add(const Row& row) {
        POPULACE_TRY(check_point_count(table_.rows.size() + 1));
        table_.rows.push_back(row.number);
        const std::vector<Heading>& headings = header_.headings;
        for (std::size_t i = 0; i < std::max(headings.size(), row.cells.size()); ++i) {
            const std::optional<Column> column =
                i < headings.size() ? headings[i].column : std::nullopt;
            if (column) {
                POPULACE_TRY(add_cell(*column, row.cell(i)));
            } else if (!row.cell(i).empty()) {
                POPULACE_TRY(ignore_cell(row, i));
            }
        }
        return {};
    }

    Result<Table> finish() {
        if (table_.rows.empty()) {
            return fail("it has a header but no points", "add a row for each point");
        }
        POPULACE_TRY(settle(point_, comma_, separator_ != ';'));
        POPULACE_TRY(settle(comma_, point_, separator_ == ';'));
        for (const Heading& heading : header_.headings) {
            if (!heading.column || *heading.column >= Column::material) continue;
            const Column column = *heading.column;
            const Result<double> factor = unit_factor(heading, column);
            POPULACE_TRY(factor);
            for (double& number : values(column).numbers) number *= *factor;
        }
        return std::move(table_);
    }

private:
    Table::Values& values(Column column) {
        return table_.columns[static_cast<std::size_t>(column)];
    }

    Result<void> add_cell(Column column, std::string_view cell) {
        if (column >= Column::material) {
            values(column).texts.emplace_back(cell);
            return {};
        }
        if (cell.empty()) {
            values(column).numbers.push_back(not_given);
            return {};
        }
        const auto index = static_cast<std::uint32_t>(table_.rows.size() - 1);
        const std::optional<LocalNumber> number = local_number(cell);
        if (!number || !is_measurement(number->value)) {
            const bool huge = number && !std::isnan(number->value);
            return table_.refuse(
                column, index,
                fmt::format("'{}' is {}", excerpt(cell), huge ? "too large" : "not a number"),
                "give a number like 12.5, with any unit in the header, or start the row with # "
                "to leave it out");
        }
        values(column).numbers.push_back(number->value);
        if (number->decimal_mark != 0) {
            (number->decimal_mark == '.' ? point_ : comma_).decimal = true;
            if (number->grouped) (number->decimal_mark == '.' ? comma_ : point_).groups = true;
        } else if (number->doubtful != 0) {
            MarkUse& use = number->doubtful == '.' ? point_ : comma_;
            if (use.doubtful.empty()) use.first_doubtful = cell;
            use.doubtful.emplace_back(column, index);
        }
        return {};
    }

    Result<void> ignore_cell(const Row& row, std::size_t index) {
        const bool beyond = index >= header_.headings.size();
        // The row may have slipped: an unquoted decimal comma makes one cell into two.
        if (beyond && local_number(row.cell(index))) {
            return fail(
                fmt::format("row {} has {} cells, but the table has {} columns: '{}'", row.number,
                            row.cells.size(), header_.headings.size(), excerpt(row.text)),
                "name every column in a header; with decimal commas, separate the cells "
                "with semicolons");
        }
        ignored_.resize(std::max(ignored_.size(), index + 1));
        if (ignored_[index]) return {};
        ignored_[index] = true;
        const bool named = !beyond && !header_.headings[index].text.empty();
        findings_.add("columns are ignored",
                      named ? header_.headings[index].text : fmt::format("column {}", index + 1));
        return {};
    }

    /// Decides what a mark means in cells like `1,234`, by the rest of the table or else by what
    /// is `usual` with its separator.
    Result<void> settle(const MarkUse& use, const MarkUse& other, bool usual) {
        if (use.doubtful.empty()) return {};
        if (use.groups && !use.decimal) {
            for (const auto& [column, index] : use.doubtful) {
                double& number = values(column).numbers[index];
                number = std::round(number * 1000.0);
            }
            return {};
        }
        if (!use.groups && (use.decimal || (usual && !other.decimal))) return {};
        const auto [column, index] = use.doubtful[0];
        const double small = table_.number(column, index);
        return table_.refuse(column, index,
                             fmt::format("'{}' could mean {} or {}", use.first_doubtful, small,
                                         std::round(small * 1000.0)),
                             "save the table without thousands separators; if it is a decimal, "
                             "add a 0 to its end");
    }

    const Header& header_;
    char separator_;
    Findings& findings_;
    Table table_;
    MarkUse point_;
    MarkUse comma_;
    std::vector<bool> ignored_;
};

}  // namespace

double Table::number(Column column, std::size_t index) const {
    return has(column) ? (*this)[column].numbers[index] : not_given;
}

Result<void> Table::require(Column column) const {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!std::isnan(number(column, i))) continue;
        return refuse(column, i, "the cell is blank", "fill it in, or remove the row");
    }
    return {};
}

tl::unexpected<Error> Table::refuse(Column column, std::size_t index, std::string_view cause,
                                    std::string remedy) const {
    return fail(fmt::format("row {}, column '{}': {}", rows[index], (*this)[column].heading, cause),
                std::move(remedy));
}

Result<Table> read_table(std::string_view text, const Schema& schema, Findings& findings) {
    const char separator = find_separator(text);
    const Result<Header> header = find_header(text, separator, schema, findings);
    POPULACE_TRY(header);
    POPULACE_TRY(check_row_count(text, header->first_row));
    TableBuilder builder(*header, separator, findings);
    RowReader reader(text, separator);
    for (Row row; reader.next(row);) {
        if (row.number < header->first_row || row.cells == header->cells) continue;
        if (is_summary(row)) {
            findings.add("rows of totals are left out", fmt::format("row {}", row.number));
        } else if (!row.comment) {
            POPULACE_TRY(builder.add(row));
        } else if (row.count_numbers() >= 2) {
            findings.add("comments that look like points are left out",
                         fmt::format("row {}", row.number));
        }
    }
    return builder.finish();
}

}  // namespace populace::io::surveys
