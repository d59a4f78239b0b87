#include "freqbound/file_list.h"

#include <unistd.h>

#include "base/errors.h"
#include "io/byte_stream.h"
#include "io/output_file.h"

namespace freqbound {

void FileList::add_input(const std::string& path) { add(fb::file_identity(path, STDIN_FILENO), {path, ""}); }

void FileList::add_output(const std::string& path, const std::string& option) {
  add(fb::file_identity(path, STDOUT_FILENO), {path, path == "-" ? "standard output" : option});
}

void FileList::add(const std::string& identity, const Use& use) {
  if (identity.empty()) return;
  const std::scoped_lock lock(mutex_);
  const auto [place, added] = uses_.try_emplace(identity, use);
  const Use& earlier = place->second;
  if (added || (use.option.empty() && earlier.option.empty())) return;
  if (!use.option.empty() && !earlier.option.empty()) {
    fb::fail("{} and {} would both write {}; give each its own name", earlier.option, use.option,
             use.path == "-" ? earlier.path : use.path);
  }
  const Use& input = use.option.empty() ? use : earlier;
  const Use& output = use.option.empty() ? earlier : use;
  fb::fail("{} would replace its own input, {}; give it another name", output.option,
           input.path == "-" && output.path != "-" ? output.path + " on standard input"
                                                   : fb::display_name(input.path));
}

}  // namespace freqbound
