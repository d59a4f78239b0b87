#include "io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/errors.h"

namespace fb {
namespace {

namespace fs = std::filesystem;

// These may lead to a regular file, but it is the shell's to keep open.
bool names_descriptor(std::string_view path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

// A link is written through, not replaced.
fs::path link_target(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const std::atomic<bool>* interrupt)
    : name_(path == "-" ? "standard output" : path), interrupt_(interrupt) {
  struct stat status{};
  const bool exists = path != "-" && ::stat(path.c_str(), &status) == 0;
  if (path == "-") {
    descriptor_ = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  } else if (exists && (!S_ISREG(status.st_mode) || names_descriptor(path))) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
    target_ = link_target(path);
    open_draft();
    if (exists && descriptor_ >= 0) ::fchmod(descriptor_, status.st_mode & ACCESSPERMS);
  }
  if (descriptor_ < 0) fail_writing();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::open_draft() {
  static std::atomic<unsigned> drafts{0};
  do {
    draft_ = fs::path(target_).replace_filename(fmt::format(".freqbound-{}-{}.part", ::getpid(), drafts++));
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  } while (descriptor_ < 0 && errno == EEXIST);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_writing();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    if (!bytes.empty() && interrupt_ != nullptr && interrupt_->load()) fail<StoppedError>("interrupted");
  }
}

bool OutputFile::is_terminal() const { return ::isatty(descriptor_) == 1; }

void OutputFile::commit() {
  if (descriptor_ < 0) return;
  // Network file systems report a full disk only here.
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_writing();
  if (!draft_.empty() && ::rename(draft_.c_str(), target_.c_str()) != 0) fail_writing();
  draft_.clear();
}

void OutputFile::fail_writing() const {
  if (errno == EPIPE) fail<freqbound::ClosedPipeError>("cannot write {}: the pipe is closed", name_);
  fail<FileError>("cannot write {}: {}", name_, std::generic_category().message(errno));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace fb
