#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/source_options.h"
#include "freqbound/bound.h"

namespace freqbound::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("PROOF", path_, "What `bound --proof` or `check --proof` wrote");
    source_.declare_source(options);
    source_.declare_more(options);
    common_.declare(options);
  }

  Exit run() override {
    Output output = common_.open_output();
    const Source source = source_.open(common_.control());
    const ProofCheck result = verify_file(path_, source, common_.control());
    write_proof_check(result, output, common_.format());
    output.commit();
    return result.accepted ? Exit::done : Exit::negative_finding;
  }

 private:
  std::string path_;
  SourceOptions source_;
  CommonOptions common_;
};

const Registration<VerifyCommand> verify_registration(
    {80, "verify", "Check a proof against its source, in exact arithmetic",
     "freqbound bound reach.facts 'tv & radio & web' --proof proof.json\n"
     "freqbound verify proof.json reach.facts"});

}  // namespace
}  // namespace freqbound::cli
