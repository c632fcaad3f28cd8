#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace populace::io {

/// One end of a socket between two processes. Once it fails it stays failed: it reads zeros and
/// writes nothing, so a caller may check once, at the end.
class Channel {
public:
    /// Returns when the socket is ready for those `poll` events, or false if it never will be.
    using Wait = std::function<bool(short events)>;

    /// Takes no more than `most` bytes in all from the other end.
    Channel(int socket, std::size_t most, Wait wait);

    /// May hold the bytes back until the next `read` or `flush`.
    void write(std::span<const std::byte> bytes);
    void flush();

    void read(std::span<std::byte> bytes);

    /// Fails unless that many items of that size may yet come. Ask before making room for them.
    [[nodiscard]] bool expect(std::uint64_t count, std::size_t size);

    [[nodiscard]] bool good() const { return good_; }

private:
    void send(std::span<const std::byte> bytes);
    std::size_t receive(std::span<std::byte> room);

    int socket_;
    std::size_t left_;
    Wait wait_;
    std::vector<std::byte> outgoing_;
    std::vector<std::byte> incoming_;
    std::span<const std::byte> unread_;  ///< Of `incoming_`.
    bool good_ = true;
};

}  // namespace populace::io
