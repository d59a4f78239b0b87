#include "freqbound/count.h"

#include "cli/command.h"
#include "cli/common_options.h"

namespace freqbound::cli {
namespace {

class CountCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("DATA", path_, "Baskets or a table; - is standard input");
    queries_.declare(options);
    options.choice("--blanks", options_.blanks, {{"nothing", Blanks::nothing}, {"unknown", Blanks::unknown}},
                   "A missing answer matches nothing (default), or is unknown, which adds a range");
    options.flag("--exact", options_.exact, "Add each number as a fraction");
    declare_read_options(options, reading_);
    common_.declare(options);
  }

  Exit run() override {
    if (path_ == "-" && queries_.file == "-")
      throw InputError("standard input can give the data or the queries, not both");
    const std::vector<Query> queries = queries_.read(common_.control());
    Output output = common_.open_output();
    const Data data = Data::read(path_, reading_, common_.control());
    write_counts(count(data, queries, options_, common_.control()), output, common_.format(), options_);
    output.commit();
    return Exit::done;
  }

 private:
  std::string path_;
  QueryOptions queries_;
  CountOptions options_;
  ReadOptions reading_;
  CommonOptions common_;
};

const Registration<CountCommand> count_registration(
    {70, "count", "Count the rows of the data that meet each formula",
     "freqbound count baskets.csv 'bread & !milk' 'milk given bread'\n"
     "freqbound count sales.csv --basket invoice --item product --where 'quantity>0' bread\n"
     "freqbound count people.csv 'smoker=yes & asthma=yes' --blanks unknown",
     kQueryHelp});

}  // namespace
}  // namespace freqbound::cli
