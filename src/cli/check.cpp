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
    evidence_.list_outputs(common_.files());
    Output output = common_.open_output();
    const Source source = source_.open(common_.control());
    const Verdict verdict = check(source, options_, common_.control());
    clear_progress();
    evidence_.write(verdict, common_.control());
    write_verdict(verdict, output, common_.format());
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

const Registration<CheckCommand> check_registration(
    {30, "check", "Find whether all the facts can be true, and if not, which conflict",
     "freqbound check reach.facts\n"
     "freqbound check reach.facts --with claim.facts --proof conflict.json",
     "A facts file has one fact a line:\n"
     "  total: 1000           tv: 620               tv & web: 300..360\n"
     "  radio: 41%            web: <5               radio given tv: ~45%  (~ is \"as rounded\")"});

}  // namespace
}  // namespace freqbound::cli
