#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <string>
#include <string_view>

#include "io/output_file.h"

namespace fb {

class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view bytes) { write_file(path_, bytes); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { ::unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  static inline int made = 0;
  std::string path_ = testing::TempDir() + std::to_string(::getpid()) + "-" + std::to_string(made++) + ".csv";
};

}  // namespace fb
