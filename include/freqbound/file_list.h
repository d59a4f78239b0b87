#pragma once

#include <map>
#include <mutex>
#include <string>

#include "freqbound/types/export.h"

namespace freqbound {

/// All that one run reads and writes, by each file's identity and not its name. Adding a file that would be
/// both read and written, or written twice, is an InputError. List the outputs before any work, and let
/// Control::on_read list the inputs. Devices and pipes lose nothing, so they may be shared.
class FREQBOUND_API FileList {
 public:
  /// "-" is standard input.
  void add_input(const std::string& path);
  /// "-" is standard output. `option` is what a message calls it, such as "--proof".
  void add_output(const std::string& path, const std::string& option);

 private:
  struct Use {
    std::string path;
    /// Empty for an input.
    std::string option;
  };

  void add(const std::string& identity, const Use& use);

  std::mutex mutex_;
  std::map<std::string, Use> uses_;
};

}  // namespace freqbound
