#include "project/world/ground_keys.h"

#include <regex>

namespace populace::project {

std::string with_ground_keys(std::string message) {
    if (message.find(" --") == std::string::npos) return message;
    for (const auto& [flag, key] :
         {std::pair(R"( --(size|heights) ([-+.\w]+),([-+.\w]+))", R"( "$1": [$2, $3])"),
          {" --samples COLUMNSxROWS", R"( "samples": [COLUMNS, ROWS])"},
          {" --height-encoding (big-endian|terrain-rgb)", R"( "encoding": "$1")"},
          {" --height-encoding", R"( "encoding")"},
          {R"( --(size|heights|samples)\b)", R"( "$1")"}})
        message = std::regex_replace(message, std::regex(flag), key);
    return message;
}

}  // namespace populace::project
