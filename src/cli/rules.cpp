#include "freqbound/rules.h"

#include "cli/command.h"
#include "cli/mining_options.h"

namespace freqbound::cli {
namespace {

class RulesCommand final : public Command {
 public:
  void declare(Options& options) override {
    mining_.declare_selection(options);
    options.option(
        "--min-confidence", "SHARE", rules_.min_confidence,
        "A rule holds in at least this share of the rows with its antecedent: 70% or 0.7 (default: 80%)");
    options.option("--consequent", "ITEM", rules_.consequents,
                   "Conclude only this item, or values of this column; may be repeated");
    options.option("--max-consequent-size", "ITEMS", rules_.max_consequent_size,
                   "Conclude at most this many items");
    options.flag("--keep-redundant", rules_.keep_redundant,
                 "Keep a rule even if one with a shorter antecedent is as confident");
    mining_.declare_reading(options);
    common_.declare(options);
  }

  Exit run() override {
    validate(rules_);
    Output output = common_.open_output();
    const DataOrSummary source = mining_.read(common_.control());
    write_rules(source, mining_.selection, rules_, common_.format(), output, common_.control());
    output.commit();
    return Exit::done;
  }

 private:
  MiningOptions mining_;
  RuleOptions rules_;
  CommonOptions common_;
};

const Registration<RulesCommand> rules_registration(
    {60, "rules", "List association rules",
     "freqbound rules baskets.csv --min-support 5% --min-confidence 70%\n"
     "freqbound rules baskets.csv --top 10 --min-confidence 0.5 --consequent milk --format csv"});

}  // namespace
}  // namespace freqbound::cli
