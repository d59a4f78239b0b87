#pragma once

#include <string>
#include <string_view>

#include "freqbound/types/errors.h"
#include "freqbound/types/export.h"

namespace freqbound {

/// Where formatted results go. It gets large pieces, in order, from one thread at a time.
class FREQBOUND_API Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void write(std::string_view bytes) = 0;
  /// Whether a person is looking at it.
  [[nodiscard]] virtual bool is_terminal() const { return false; }
};

/// Keeps what is written in memory.
class FREQBOUND_API StringSink final : public Sink {
 public:
  void write(std::string_view bytes) override { text_ += bytes; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// The reader of a pipe has gone, as `head` does once it has enough.
class FREQBOUND_API ClosedPipeError : public FileError {
 public:
  using FileError::FileError;
};

}  // namespace freqbound
