#include "cli/command.h"
#include "cli/common_options.h"
#include "freqbound/data.h"

namespace freqbound::cli {
namespace {

class InfoCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", path_, "A data file; - is standard input");
    declare_read_options(options, reading_);
    common_.declare(options);
  }

  Exit run() override {
    Output output = common_.open_output();
    output.write(Data::read(path_, reading_, common_.control()).description() + "\n");
    output.commit();
    return Exit::done;
  }

 private:
  std::string path_;
  ReadOptions reading_;
  CommonOptions common_;
};

const Registration<InfoCommand> registration({90, "info", "Show how a file is read and what it holds",
                                              "freqbound info baskets.csv"});

}  // namespace
}  // namespace freqbound::cli
