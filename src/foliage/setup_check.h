#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/fail.h"
#include "populace/field_setup.h"

namespace populace::foliage {

/// Holds the settings of one thing to their ranges, and keeps the first fault.
class RangeCheck {
public:
    /// `owner` is like "layer 'grass'".
    explicit RangeCheck(std::string owner) : owner_(std::move(owner)) {}

    void number(std::string_view name, double value, double low, double high) {
        if (value >= low && value <= high) return;
        refuse(fmt::format("its {} is {:g}{}", name, value,
                           value > high ? fmt::format("; the limit is {:g}", high) : ""),
               fmt::format("give a number from {:g} to {:g}", low, high));
    }

    void interval(std::string_view name, const Interval& value, double low, double high) {
        number(name, value.min, low, high);
        number(name, value.max, low, high);
        if (value.min > value.max)
            refuse(fmt::format("its {} runs backwards", name), "give the lower end first");
    }

    void scale(const Interval& value) { interval("scale", value, 1e-4F, 1e4); }

    void refuse(std::string_view cause, std::string remedy) {
        if (result_) result_ = fail(fmt::format("{}: {}", owner_, cause), std::move(remedy));
    }

    [[nodiscard]] const Result<void>& result() const { return result_; }

private:
    std::string owner_;
    Result<void> result_;
};

}  // namespace populace::foliage
