#pragma once

#include "io/files.h"
#include "populace/closet.h"
#include "populace/file_options.h"
#include "project/edit/cached.h"
#include "project/edit/worker.h"
#include "world/plan.h"

namespace populace::edit {

/// A wardrobe to try outfits from.
struct FittingRoom {
    std::unique_ptr<io::ScratchFolder> scratch;  ///< Holds a character that was split.
    std::filesystem::path wardrobe;
    SourceOptions source;
    std::shared_ptr<const BakedCrowd> baked;
    std::map<std::uint32_t, Closet> closets;  ///< By character.
    Outfit by_default;
};

/// A cast, as far as it has been made.
struct Troupe {
    std::string name;
    std::shared_ptr<const std::vector<std::string>> clips;  ///< All that its sources have.
    std::shared_ptr<const BakedCrowd> baked;
    std::shared_ptr<const FittingRoom> room;
    std::optional<Error> no_room;
    std::vector<EditorNotice> problems;

    bool operator==(const Troupe& other) const {
        return std::tie(name, clips, baked, room, problems) ==
                   std::tie(other.name, other.clips, other.baked, other.room, other.problems) &&
               no_room.has_value() == other.no_room.has_value();
    }
};

/// The names of the clips that a model or a wardrobe has.
[[nodiscard]] Result<std::vector<std::string>> clips_in(const std::filesystem::path& character,
                                                        const SourceOptions& options,
                                                        Executor& executor);

/// Bakes a cast whenever it, or a file of it, has changed. One worker uses it.
class CastMaker {
public:
    /// The troupe is posted to `outlet` after each stage that changed it.
    CastMaker(std::filesystem::path file, std::function<void(std::shared_ptr<const Troupe>)> outlet)
        : file_(std::move(file)), outlet_(std::move(outlet)) {}

    /// Without `for_crowds` it makes only the fitting room.
    void make(const world::CastPlan& plan, bool for_crowds, Worker::Job& job);

    void forget_what_was_posted() { published_ = {}; }

private:
    Result<FittingRoom> make_room(const world::CastPlan& plan, Worker::Job& job) const;
    void publish(Worker::Job& job);

    std::filesystem::path file_;
    std::function<void(std::shared_ptr<const Troupe>)> outlet_;
    Troupe troupe_;
    Troupe published_;
    Cached<std::vector<std::string>, std::vector<std::string>> clips_;
    Cached<std::string, BakedCrowd> baked_;
    Cached<std::pair<std::string, std::uint64_t>, FittingRoom> room_;
};

}  // namespace populace::edit
