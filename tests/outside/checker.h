#pragma once

#include <string>
#include <vector>

namespace populace::test {

/// Runs the outside checker, and fails the test unless its check holds.
void expect_check(const std::vector<std::string>& arguments);

}  // namespace populace::test
