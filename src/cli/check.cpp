#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/console.h"
#include "cli/evidence_options.h"
#include "cli/source_options.h"

namespace freqbound::cli {
namespace {

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    source_.declare_source(options);
    evidence_.declare(options, options_, "Write a data set that fits, if one does",
                      "Write the proof of a conflict, if there is one");
    source_.declare_more(options);
    common_.declare(options);
  }

  Exit run() override {
    Output output = common_.open_output();
    const Source source = source_.open(common_.control());
    const Verdict verdict = check(source, options_, common_.control());
    clear_progress();
    evidence_.write(verdict, common_.control());
    write_verdict(verdict, output, common_.format);
    output.commit();
    if (verdict.consistency == Consistency::undecided) return Exit::undecided;
    return verdict.consistency == Consistency::consistent ? Exit::done : Exit::negative_finding;
  }

 private:
  SourceOptions source_;
  CheckOptions options_;
  EvidenceOptions evidence_;
  CommonOptions common_;
};

const Registration<CheckCommand> registration(
    {30, "check", "Find whether all the facts can be true, and if not, which conflict",
     "freqbound check survey.facts\n"
     "freqbound check shop.fqb --with claims.facts --proof conflict.json"});

}  // namespace
}  // namespace freqbound::cli
