#include "io/child/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

namespace populace::io {
namespace {

constexpr std::size_t channel_buffer = std::size_t{1} << 16U;

bool try_again(ssize_t count) {
    return count < 0 && (errno == EAGAIN || errno == EINTR);
}

}  // namespace

Channel::Channel(int socket, std::size_t most, Wait wait)
    : socket_(socket), left_(most), wait_(std::move(wait)), incoming_(channel_buffer) {}

void Channel::write(std::span<const std::byte> bytes) {
    if (outgoing_.size() + bytes.size() > channel_buffer) flush();
    if (bytes.size() > channel_buffer) return send(bytes);
    outgoing_.insert(outgoing_.end(), bytes.begin(), bytes.end());
}

void Channel::flush() {
    send(outgoing_);
    outgoing_.clear();
}

void Channel::read(std::span<std::byte> bytes) {
    flush();
    if (expect(bytes.size(), 1)) left_ -= bytes.size();
    while (good_ && !bytes.empty()) {
        if (unread_.empty() && bytes.size() >= channel_buffer) {
            bytes = bytes.subspan(receive(bytes));
            continue;
        }
        if (unread_.empty()) unread_ = std::span(incoming_).first(receive(incoming_));
        const std::size_t count = std::min(unread_.size(), bytes.size());
        std::copy_n(unread_.begin(), count, bytes.begin());
        unread_ = unread_.subspan(count);
        bytes = bytes.subspan(count);
    }
    std::ranges::fill(bytes, std::byte{0});
}

bool Channel::expect(std::uint64_t count, std::size_t size) {
    return good_ = good_ && count <= left_ / size;
}

void Channel::send(std::span<const std::byte> bytes) {
    while (good_ && !bytes.empty()) {
        const ssize_t count =
            ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count > 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else {
            good_ = try_again(count) && wait_(POLLOUT);
        }
    }
}

std::size_t Channel::receive(std::span<std::byte> room) {
    while (good_) {
        const ssize_t count = ::recv(socket_, room.data(), room.size(), MSG_DONTWAIT);
        if (count > 0) return static_cast<std::size_t>(count);
        good_ = try_again(count) && wait_(POLLIN);
    }
    return 0;
}

}  // namespace populace::io
