#include "io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>

#include "core/fail.h"
#include "core/large_buffer.h"
#include "core/limits.h"
#include "io/descriptor.h"
#include "io/file_log.h"
#include "io/find_file.h"

namespace populace::io {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannot_read(const std::error_code& error) {
    return fail("it cannot be read: " + error.message(), "check the path and its permissions");
}

Result<std::vector<std::byte>> read_regular(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (file.get() < 0 && errno == ENOENT) return no_such_file(path);
    struct stat facts {};
    if (file.get() < 0 || ::fstat(file.get(), &facts) != 0) return cannot_read(last_error());
    if (S_ISDIR(facts.st_mode)) return fail("it is a folder, not a file", "name a file inside it");
    if (!S_ISREG(facts.st_mode)) {
        return fail("it is not a regular file", "save its content to a file, and name that");
    }
    const auto size = static_cast<std::size_t>(facts.st_size);
    if (size > limits::file_bytes) {
        return fail(fmt::format("it has {} bytes; the limit is 2 GiB", size),
                    "split it, or export less");
    }
    std::vector<std::byte> bytes;
    reserve_large(bytes, size);
    bytes.resize(size);
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::read(file.get(), bytes.data() + done, bytes.size() - done);
        if (count < 0 && errno != EINTR) return cannot_read(last_error());
        if (count == 0) bytes.resize(done);
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    FileLog::note_read(path, bytes);
    return bytes;
}

}  // namespace

Result<std::vector<std::byte>> read_file(const fs::path& path) {
    try {
        return in_file(path.string(), read_regular(path));
    } catch (const std::bad_alloc&) {
        return in_file<std::vector<std::byte>>(
            path.string(), cannot_read(std::make_error_code(std::errc::not_enough_memory)));
    }
}

}  // namespace populace::io
