#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace populace::window {

/// A dialog in which to choose a file, or type its path.
class FilePicker {
public:
    struct Request {
        std::string title;
        std::string extensions;  ///< Those to list, each with its dot and a space after it.
        std::function<void(const std::filesystem::path&)> chosen;
        std::string new_name;  ///< If the file is to be written.
    };

    static constexpr const char* models = ".glb .gltf .fbx .obj .dae ";

    void ask(Request request);
    void set_folder(const std::filesystem::path& folder);

    /// Closes it without an answer.
    void withdraw() { request_.chosen = {}; }
    void draw();

private:
    void list();
    void accept();

    Request request_;
    bool opening_ = false;
    bool focus_ = false;
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  ///< Folders end with a slash.
    std::string name_;
    std::string complaint_;
    std::filesystem::path to_replace_;
};

}  // namespace populace::window
