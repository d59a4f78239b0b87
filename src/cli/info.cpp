#include "freqbound/info.h"

#include "cli/command.h"
#include "cli/common_options.h"
#include "freqbound/source.h"

namespace freqbound::cli {
namespace {

class InfoCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", path_, "Data, a summary or facts; - is data on standard input");
    declare_read_options(options, reading_);
    common_.declare(options);
  }

  Exit run() override {
    Output output = common_.open_output();
    if (Summary::is_file(path_)) {
      refuse_row_options(reading_, path_);
      write_info(Summary::load(path_, common_.control()), output, common_.format());
    } else if (Source::is_facts_file(path_)) {
      refuse_row_options(reading_, path_);
      Control control = common_.control();
      // The note would repeat the first line of the output.
      control.on_note = nullptr;
      write_info(Source::open(path_, {}, control), output, common_.format());
    } else {
      write_info(Data::read(path_, reading_, common_.control()), output, common_.format(), common_.control());
    }
    output.commit();
    return Exit::done;
  }

 private:
  std::string path_;
  ReadOptions reading_;
  CommonOptions common_;
};

const Registration<InfoCommand> info_registration({90, "info", "Show how a file is read and what it holds",
                                                   "freqbound info baskets.csv\n"
                                                   "freqbound info people.csv --bins age=18,65 --drop town\n"
                                                   "freqbound info clinic/release.toml"});

}  // namespace
}  // namespace freqbound::cli
