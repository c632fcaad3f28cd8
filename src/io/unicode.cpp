#include "io/unicode.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

namespace populace::io {

Transcoded transcode(std::span<const std::byte> bytes) {
    using Decoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    rapidjson::MemoryStream raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(raw);
    rapidjson::StringBuffer out;
    bool sound = true;
    while (sound && in.Peek() != 0) sound = Decoder::Transcode(in, out);
    return {std::string(out.GetString(), out.GetSize()), sound && raw.Tell() == bytes.size(),
            !sound && in.GetType() == rapidjson::kUTF8};
}

}  // namespace populace::io
