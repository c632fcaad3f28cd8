#pragma once

#include "populace/internal/editor.h"
#include "project/edit/cached.h"
#include "project/edit/draft.h"

// A draft's files: opening, saving and autosaving them.
namespace populace::edit {

/// A file as it was last read or written.
struct Stored {
    std::uint64_t edition = 0;
    Stamp stamp;
    bool spurned = false;  ///< Another program wrote it, and reloading that was undone.
};

using StoredFiles = std::map<std::filesystem::path, Stored>;

struct Document {
    Editor::Kind kind = Editor::Kind::world;
    std::filesystem::path file;
    std::filesystem::path new_ground;  ///< For a world whose file does not exist yet.

    [[nodiscard]] static Result<Document> identify(const std::filesystem::path& path);
    [[nodiscard]] std::filesystem::path autosave() const;
};

struct Opened {
    Draft draft;
    StoredFiles stored;
    std::map<std::filesystem::path, Stamp> bases;  ///< Of the files that recovered ones grew from.
};

[[nodiscard]] Result<std::shared_ptr<const WorldText>> world_text(
    io::JsonDocument json, const std::filesystem::path& file);

[[nodiscard]] Result<Opened> read_draft(const Document& document, Executor& executor);

/// With the autosave's files in place of those on disk. `stored` has only the others.
[[nodiscard]] Result<Opened> read_autosave(const Document& document, Executor& executor);

/// The edition of each of its files.
[[nodiscard]] std::map<std::filesystem::path, std::uint64_t> editions_of(const Document& document,
                                                                         const Draft& draft);

/// Writes the files that differ from `stored`, and returns what is stored then. One that another
/// program has changed is first copied, with a warning.
[[nodiscard]] Result<StoredFiles> write_draft(const Document& document, const Draft& draft,
                                              StoredFiles stored, Warnings& warnings);

/// Removes the autosave if there are no such files.
[[nodiscard]] Result<void> write_autosave(const Document& document, const Draft& draft,
                                          const StoredFiles& stored);

/// Absolute, and spelt as a world's reader would give it.
[[nodiscard]] std::filesystem::path whole_path(const std::filesystem::path& path);

}  // namespace populace::edit
