#include <filesystem>

#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/threshold_options.h"
#include "freqbound/summary.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {
namespace {

class SummarizeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("DATA", path_, "Baskets or a table; - is standard input");
    declare_threshold(options, threshold_);
    common_.output.clear();
    options.option("-o,--output", "OUT.fqb", common_.output, "Where to write the summary (required)");
    declare_read_options(options, reading_);
    common_.declare_run_options(options);
  }

  Exit run() override {
    validate(threshold_);
    if (common_.output.empty()) throw InputError("say where to write the summary, as in -o summary.fqb");
    if (Summary::is_file(path_)) throw InputError(path_ + " is a summary already; summarize takes data");
    if (std::error_code absent; std::filesystem::equivalent(path_, common_.output, absent))
      throw InputError("the summary would replace its own data; give -o another name");
    Output output = common_.open_output();
    if (output.is_terminal()) throw InputError("a summary is not text; write it to a file with -o");
    const Data data = Data::read(path_, reading_, common_.control());
    output.write(summarize(data, threshold_, common_.control()).to_bytes());
    output.commit();
    return Exit::done;
  }

 private:
  std::string path_;
  Threshold threshold_;
  ReadOptions reading_;
  CommonOptions common_;
};

const Registration<SummarizeCommand> registration(
    {10, "summarize", "Mine a compact summary that can stand in for the data",
     "freqbound summarize baskets.csv --min-support 1% -o shop.fqb\n"
     "freqbound summarize people.csv --bins age=18,40,65 --min-count 20 -o people.fqb"});

}  // namespace
}  // namespace freqbound::cli
