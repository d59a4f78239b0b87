#include "base/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/errors.h"

namespace fb {

ScratchFile::ScratchFile() {
  const char* const chosen = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
  std::string path = folder_ + "/freqbound-XXXXXX";
  descriptor_ = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail_to("make");
  ::unlink(path.c_str());
}

ScratchFile::~ScratchFile() { ::close(descriptor_); }

void ScratchFile::fail_to(std::string_view verb) const {
  fail<FileError>("cannot {} a scratch file in {}: {}; set TMPDIR to another folder, or raise --memory", verb,
                  folder_, std::generic_category().message(errno));
}

ScratchFile::Extent ScratchFile::append(std::string_view bytes) {
  const Extent extent{size_, bytes.size()};
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  size_ += extent.size;
  return extent;
}

std::string ScratchFile::read(Extent extent) const {
  std::string bytes(extent.size, '\0');
  for (std::size_t done = 0; done < extent.size;) {
    const ssize_t got = ::pread(descriptor_, bytes.data() + done, extent.size - done,
                                static_cast<off_t>(extent.offset + done));
    if (got == 0) errno = EIO;
    if (got <= 0 && errno != EINTR) fail_to("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return bytes;
}

}  // namespace fb
