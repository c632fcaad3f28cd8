#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "populace/result.h"

/// Skips a test that needs the shared assets and checker when they are absent.
#define NEED_SHARED()                                                        \
    if (!std::filesystem::exists(::populace::test::shared("assets"))) {      \
        GTEST_SKIP() << "set POPULACE_SHARED to the folder of shared files"; \
    }

namespace populace::test {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool aborts_when_memory_is_refused = true;
#else
inline constexpr bool aborts_when_memory_is_refused = false;
#endif

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The value of a result. An error fails the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The message of a result that should have failed.
template <class T>
std::string message_of(const Result<T>& result) {
    if (result) throw std::runtime_error("it succeeded, but should have failed");
    return result.error().message();
}

/// A path under `POPULACE_SHARED`, which defaults to `shared` beside the checkout.
std::filesystem::path shared(std::string_view relative);

/// A folder that lasts as long as the object.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program with these arguments, none of which a shell interprets.
Outcome run(const std::vector<std::string>& command);

}  // namespace populace::test
