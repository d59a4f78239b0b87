#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "freqbound/types/control.h"
#include "freqbound/types/export.h"
#include "freqbound/types/sink.h"

namespace freqbound {

/// Throws an InputError if the name promises a format that is not written, such as .parquet or .xlsx, or is
/// that of a summary and `summary` is false. Ask before any work.
FREQBOUND_API void check_output_name(const std::string& path, bool summary = false);

/// A file to write results to; "-" is standard output. A regular file keeps its old content until
/// commit(). Anything else, such as a device or a pipe, is written directly. Failures are FileErrors.
/// A name that ends in .gz or .zst is compressed, and one that suits neither text nor a summary is refused.
class FREQBOUND_API Output final : public Sink {
 public:
  explicit Output(const std::string& path = "-", const Control& control = {});
  ~Output() override;

  void write(std::string_view bytes) override;
  [[nodiscard]] bool is_terminal() const override;
  void commit();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace freqbound
