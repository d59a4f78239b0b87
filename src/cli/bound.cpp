#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/console.h"
#include "cli/evidence_options.h"
#include "cli/source_options.h"

namespace freqbound::cli {
namespace {

class BoundCommand final : public Command {
 public:
  void declare(Options& options) override {
    source_.declare_source(options);
    queries_.declare(options);
    options.choice("--scope", options_.scope,
                   {{"auto", Scope::automatic}, {"query", Scope::query}, {"all", Scope::all}},
                   "Which facts to use: those that help (default), those on the query's attributes, or all");
    options.choice(
        "--method", options_.method,
        {{"lp", Method::lp}, {"rules", Method::rules}, {"inclusion-exclusion", Method::inclusion_exclusion}},
        "Linear programming (default), or one of the wider methods of the literature");
    options.flag("--ignore-threshold", options_.ignore_threshold,
                 "Do not use that a summary's missing itemsets are rare");
    options.flag("--exact", options_.exact, "Add each end as a fraction");
    options.flag("--estimate", options_.estimate, "Add a best guess within each interval (maximum entropy)");
    options.flag("--explain", options_.explain, "Print the argument for each end");
    evidence_.declare(options, options_, "Write a data set that reaches each end",
                      "Write a proof that `verify` checks");
    source_.declare_more(options);
    common_.declare(options);
  }

  Exit run() override {
    const std::vector<Query> queries = queries_.read(common_.control());
    evidence_.list_outputs(common_.files(), queries.size());
    Output output = common_.open_output();
    const Source source = source_.open(common_.control());
    const Answers answers = bound(source, queries, options_, common_.control());
    clear_progress();
    evidence_.write(answers, common_.control());
    write_answers(answers, output, common_.format(), options_);
    output.commit();
    return interrupt_flag() ? Exit::undecided : Exit::done;
  }

 private:
  SourceOptions source_;
  QueryOptions queries_;
  BoundOptions options_;
  EvidenceOptions evidence_;
  CommonOptions common_;
};

const Registration<BoundCommand> bound_registration(
    {20, "bound", "Prove how small and how large each query's count can be",
     "freqbound bound reach.facts 'tv | radio | web' 'radio given web' --explain\n"
     "freqbound summarize baskets.csv --min-support 5% -o shop.fqb\n"
     "freqbound bound shop.fqb 'bread & !milk' --proof proof.json\n"
     "freqbound bound shop.fqb --queries asks.txt --format csv -o answers.csv",
     kQueryHelp});

}  // namespace
}  // namespace freqbound::cli
