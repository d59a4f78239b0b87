#include "cli/command.h"
#include "cli/mining_options.h"
#include "freqbound/levels.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {
namespace {

class MineCommand final : public Command {
 public:
  void declare(Options& options) override {
    mining_.declare_selection(options);
    options.choice("--target", target_,
                   {{"frequent", Target::frequent},
                    {"closed", Target::closed},
                    {"maximal", Target::maximal},
                    {"free", Target::free},
                    {"disjunction-free", Target::disjunction_free},
                    {"ndi", Target::non_derivable}},
                   "Which of the frequent itemsets (default: frequent, which is all)");
    options.flag("--levels", levels_, "Run Apriori with deduction, and show for each size what it saves");
    options.option("--rule-depth", "ITEMS", rule_depth_,
                   "With --levels, use only rules on subsets with at most this many items less");
    mining_.declare_reading(options);
    options.group("Output");
    options.choice<std::optional<Formatting>, Formatting>(
        "--format", formatting_,
        {{"table", {Form::records, Format::table}},
         {"csv", {Form::records, Format::csv}},
         {"jsonl", {Form::records, Format::jsonl}},
         {"fimi", {Form::fimi, {}}},
         {"count", {Form::count, {}}}},
        "fimi is lines like 1 5 7 (42), and count is one number (default: table)");
    options.option("-o,--output", "FILE", common_.output, "Write results here, not to standard output");
    common_.declare_run_options(options);
  }

  Exit run() override {
    const auto [form, format] = formatting_.value_or(Formatting{Form::records, Format::table});
    if (formatting_) common_.chosen_format = format;
    if (rule_depth_ && !levels_) throw InputError("--rule-depth goes with --levels");
    if (levels_ && target_ != Target::frequent)
      throw InputError("--levels is about frequent itemsets; drop --target");
    if (levels_ && form != Form::records) throw InputError("--levels is written as table, csv or jsonl");
    Output output = common_.open_output();
    const DataOrSummary source = mining_.read(common_.control());
    const Selection& selection = mining_.selection;
    if (levels_) {
      write_levels(mine_levels(source, selection, rule_depth_, common_.control()), format, output);
    } else if (form == Form::count) {
      output.write(count_itemsets(source, selection, target_, common_.control()) + "\n");
    } else if (form == Form::fimi) {
      write_fimi(source, selection, target_, output, common_.control());
    } else {
      write_itemsets(source, selection, target_, format, output, common_.control());
    }
    output.commit();
    return Exit::done;
  }

 private:
  enum class Form : std::uint8_t { records, fimi, count };
  using Formatting = std::pair<Form, Format>;

  MiningOptions mining_;
  Target target_ = Target::frequent;
  bool levels_ = false;
  std::optional<std::uint64_t> rule_depth_;
  std::optional<Formatting> formatting_;
  CommonOptions common_;
};

const Registration<MineCommand> mine_registration(
    {50, "mine", "List frequent, closed, maximal and other itemsets",
     "freqbound mine baskets.csv --min-support 10%\n"
     "freqbound mine baskets.csv --top 20 --target closed --require bread\n"
     "freqbound mine sales.csv --basket invoice --item product --min-count 5 --format count"});

}  // namespace
}  // namespace freqbound::cli
