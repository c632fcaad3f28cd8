#pragma once

#include <memory>
#include <string>

#include "populace/result.h"

namespace populace::render {

/// An OpenGL context without a window. Destroying it frees every object that was made in it.
class Context {
public:
    /// Prefers a GPU, and falls back on a software rasteriser. The new context is current.
    [[nodiscard]] static Result<std::unique_ptr<Context>> create();

    Context(void* display, void* context);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void make_current() const;
    [[nodiscard]] const std::string& device() const { return device_; }
    [[nodiscard]] bool is_software() const;

private:
    void* display_;
    void* context_;
    std::string device_;
};

/// Reports any error that OpenGL has recorded, such as running out of memory.
[[nodiscard]] Result<void> check_gl(const char* doing);

}  // namespace populace::render
