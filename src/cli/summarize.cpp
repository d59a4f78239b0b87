#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/threshold_options.h"
#include "freqbound/budget.h"
#include "freqbound/summary.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {
namespace {

class SummarizeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("DATA", path_, "Baskets or a table; - is standard input");
    declare_threshold(options, threshold_);
    options.option("--budget", "ITEMSETS", itemsets_,
                   "Or store at most this many itemsets, those that narrow bounds most, even rare ones");
    options.option("--workload", "FILE", workload_, "Spend the budget on queries like these, one a line");
    options.option("--min-item-count", "ROWS", min_item_count_,
                   "With a budget, neither name nor store items in fewer rows (default 5)");
    common_.output.clear();
    // A summary has one format, whatever its file is called.
    common_.chosen_format = Format::table;
    options.option("-o,--output", "OUT.fqb", common_.output, "Where to write the summary (required)");
    declare_read_options(options, reading_);
    common_.declare_run_options(options);
  }

  Exit run() override {
    const std::optional<SummaryBudget> budget = read_budget();
    if (!budget) validate(threshold_);
    if (common_.output.empty()) throw InputError("say where to write the summary, as in -o summary.fqb");
    if (Summary::is_file(path_)) throw InputError(path_ + " is a summary already; summarize takes data");
    Output output = common_.open_output(true);
    if (output.is_terminal()) throw InputError("a summary is not text; write it to a file with -o");
    if (!budget && reading_.memory.empty()) reading_.memory = "auto";
    const Data data = Data::read(path_, reading_, common_.control());
    const Summary summary = budget ? summarize_within(data, *budget, common_.control())
                                   : summarize(data, threshold_, common_.control());
    output.write(summary.to_bytes());
    output.commit();
    return Exit::done;
  }

 private:
  std::optional<SummaryBudget> read_budget() {
    const bool has_threshold = threshold_.min_support || threshold_.min_count;
    if (!itemsets_) {
      if (workload_ || min_item_count_) throw InputError("--workload and --min-item-count need --budget");
      if (has_threshold) return std::nullopt;
      throw InputError("give a threshold (--min-support, such as 5%, or --min-count) or a --budget");
    }
    if (has_threshold) throw InputError("give a threshold or a budget, not both");
    SummaryBudget budget{*itemsets_};
    if (min_item_count_) budget.min_item_count = *min_item_count_;
    validate_budget(budget);
    if (!workload_) return budget;
    if (path_ == "-" && *workload_ == "-")
      throw InputError("standard input can give the data or the workload, not both");
    budget.workload = read_queries(*workload_, common_.control());
    if (budget.workload.empty()) throw InputError("the workload " + *workload_ + " has no queries");
    return budget;
  }

  std::string path_;
  Threshold threshold_;
  std::optional<std::uint64_t> itemsets_;
  std::optional<std::uint64_t> min_item_count_;
  std::optional<std::string> workload_;
  ReadOptions reading_;
  CommonOptions common_;
};

const Registration<SummarizeCommand> summarize_registration(
    {10, "summarize", "Mine a compact summary that can stand in for the data",
     "freqbound summarize baskets.csv --min-support 5% -o shop.fqb\n"
     "freqbound summarize baskets.csv --budget 40 --workload asks.txt -o small.fqb\n"
     "freqbound summarize people.csv --bins age=18,40,65 --min-count 3 -o people.fqb"});

}  // namespace
}  // namespace freqbound::cli
