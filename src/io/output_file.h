#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "freqbound/types/sink.h"

namespace fb {

using freqbound::Sink;

// A regular file is written as a draft, which takes its place at commit(); without that, the old one
// stays. A device, a pipe and "-", which is standard output, are written directly. Nothing is buffered.
class OutputFile final : public Sink {
 public:
  // `interrupt` ends a write that waits on a full pipe.
  explicit OutputFile(const std::string& path, const std::atomic<bool>* interrupt = nullptr);
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  [[nodiscard]] bool is_terminal() const override;
  void commit();

 private:
  void open_draft();
  // Calls `create` with free names until it succeeds, unless the draft has a name already.
  void name_draft(const std::function<int(const char*)>& create);
  [[noreturn]] void fail_writing() const;

  std::string name_;
  const std::atomic<bool>* interrupt_;
  int descriptor_ = -1;
  std::string target_;
  std::string draft_;
};

// The same for all names of one file or folder, even if it is still to be made. "-" is `standard_stream`.
// Empty for a device or a pipe.
std::string file_identity(const std::string& path, int standard_stream);

// Writes and commits.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace fb
