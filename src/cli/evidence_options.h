#pragma once

#include <fmt/format.h>

#include <string>

#include "cli/options.h"
#include "freqbound/bound.h"
#include "freqbound/file_list.h"
#include "freqbound/output.h"

namespace freqbound::cli {

// --fractional, --witness and --proof, which `bound` and `check` share.
class EvidenceOptions {
 public:
  void declare(Options& options, CheckOptions& target, const std::string& witness_help,
               const std::string& proof_help) {
    options.flag("--fractional", target.fractional, "Let rows be split");
    const auto asking = [](std::string& path, bool& wanted) {
      return Options::Take([&path, &wanted](const std::string& text) {
        path = text;
        wanted = true;
      });
    };
    options.option("--witness", "DIR", asking(folder_, target.witness), witness_help);
    options.option("--proof", "FILE", asking(proof_path_, target.proof), proof_help);
  }

  void list_outputs(FileList& files, std::size_t queries = 0) const {
    check_output_name(proof_path_);
    if (!proof_path_.empty()) files.add_output(proof_path_, "--proof");
    if (folder_.empty()) return;
    // A folder may be called "-".
    files.add_output(folder_ + "/", "--witness");
    for (const std::string& path : witness_paths(folder_, queries)) files.add_output(path, "--witness");
  }

  template <class Result>
  void write(const Result& result, const Control& control) const {
    const std::vector<std::string> written = write_witnesses(result, folder_);
    if (!written.empty() && control.on_note) {
      control.on_note(fmt::format("wrote {}{}", written[0],
                                  written.size() > 1 ? fmt::format(" and {} more", written.size() - 1) : ""));
    }
    if (result.proof.empty()) return;
    Output file(proof_path_, control);
    file.write(result.proof);
    file.commit();
  }

 private:
  std::string folder_;
  std::string proof_path_;
};

}  // namespace freqbound::cli
