#pragma once

#include <future>
#include <list>

#include "populace/internal/editor.h"

namespace populace::window {

/// Opens a file in the background, so that what is open stays until the new one is ready.
class Opener {
public:
    explicit Opener(unsigned threads) : threads_(threads) {}

    void open(const std::filesystem::path& file);

    /// First writes those of its files that the folder lacks.
    void open_sample(const std::filesystem::path& folder);

    void cancel();

    /// Call it each frame. It gives the outcome once.
    [[nodiscard]] std::optional<Result<Editor>> poll();

    [[nodiscard]] std::optional<EditorProgress> progress() const;

    std::vector<EditorNotice> notices;  ///< For the caller to take.

private:
    unsigned threads_;
    std::string task_;
    std::future<Result<Editor>> reading_;
    std::optional<Editor> loading_;
    std::list<std::future<Result<Editor>>> unwanted_;
};

}  // namespace populace::window
