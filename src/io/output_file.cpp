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

std::string descriptor_path(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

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
    if (exists) ::fchmod(descriptor_, status.st_mode & ACCESSPERMS);
  }
  if (descriptor_ < 0) fail_writing();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

// A file with no name goes with the process, however that ends. Not every file system has them.
void OutputFile::open_draft() {
#ifdef O_TMPFILE
  descriptor_ =
      ::open(fs::path(target_).replace_filename(".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
  if (descriptor_ >= 0 && ::access(descriptor_path(descriptor_).c_str(), F_OK) == 0) return;
  if (descriptor_ >= 0) ::close(descriptor_);
#endif
  name_draft([&](const char* name) {
    return descriptor_ = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  });
}

void OutputFile::name_draft(const std::function<int(const char*)>& create) {
  static std::atomic<unsigned> drafts{0};
  while (draft_.empty()) {
    const fs::path name =
        fs::path(target_).replace_filename(fmt::format(".freqbound-{}-{}.part", ::getpid(), drafts++));
    if (create(name.c_str()) >= 0) draft_ = name;
    if (draft_.empty() && errno != EEXIST) fail_writing();
  }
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
  if (!target_.empty()) {
    name_draft([&](const char* name) {
      return ::linkat(AT_FDCWD, descriptor_path(descriptor_).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
  }
  // Network file systems report a full disk only here.
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_writing();
  if (!draft_.empty() && ::rename(draft_.c_str(), target_.c_str()) != 0) fail_writing();
  draft_.clear();
}

void OutputFile::fail_writing() const {
  if (errno == EPIPE) fail<freqbound::ClosedPipeError>("cannot write {}: the pipe is closed", name_);
  fail<FileError>("cannot write {}: {}", name_, std::generic_category().message(errno));
}

std::string file_identity(const std::string& path, int standard_stream) {
  struct stat status{};
  if ((path == "-" ? ::fstat(standard_stream, &status) : ::stat(path.c_str(), &status)) == 0) {
    const bool stored = S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
    return stored ? fmt::format("{}:{}", status.st_dev, status.st_ino) : "";
  }
  if (path == "-") return "";
  std::error_code error;
  // The added slash makes "folder" and "folder/" one.
  return fs::weakly_canonical(fs::absolute(link_target(path), error), error) / "";
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace fb
