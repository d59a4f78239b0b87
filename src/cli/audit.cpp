#include "freqbound/audit.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/console.h"
#include "cli/source_options.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {
namespace {

class AuditCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.positional("SOURCE", paths_,
                       "A release file, any other source, or published tables in CSV or xlsx");
    options.option("--threshold", "N", options_.threshold,
                   "A group with 1 to N-1 members is small (default 5)");
    options.option("--by", "A,B", by_, "List every cell of this cross-tabulation, in place of a search");
    options.flag("--explain", options_.explain, "Print the argument for each exposed group");
    options.option("--report", "FILE.html", report_,
                   "Write one page with the verdict, the tables and the arguments");
    sources_.declare_more(options);
    common_.declare(options);
  }

  Exit run() override {
    for (const std::string& list : by_) {
      for (const auto& name : std::views::split(list, ','))
        options_.by.emplace_back(name.begin(), name.end());
    }
    options_.report = !report_.empty();
    Output output = common_.open_output();
    check_output_name(report_);
    if (options_.report) common_.files().add_output(report_, "--report");
    std::optional<Output> page;
    if (options_.report) page.emplace(report_, common_.control());
    const Source source = sources_.with_more(open(), common_.control());
    const Audit result = audit(source, options_, common_.control());
    clear_progress();
    if (page) {
      page->write(result.report);
      page->commit();
    }
    write_findings(result, output, common_.format());
    output.commit();
    if (draft_ && !result.questions.empty()) {
      const std::string path = save_draft(*draft_);
      print_message("",
                    path + " now holds the draft. Add the answers to it, then run: freqbound audit " + path);
    }
    if (result.verdict == Safety::exposed) return Exit::negative_finding;
    return result.verdict == Safety::safe ? Exit::done : Exit::undecided;
  }

 private:
  [[nodiscard]] Source open() {
    if (paths_.empty()) throw InputError("give a SOURCE, such as release.toml or table.csv");
    if (paths_.size() == 1 && (sources_.listing().any() || !is_table_file(paths_[0])))
      return Source::open(paths_[0], sources_.listing(), common_.control());
    if (std::ranges::any_of(paths_, Source::is_facts_file))
      throw InputError(
          "give one SOURCE, or only tables; add further sources with --with, and join the attributes of --by "
          "with commas");
    const ReleaseDraft& draft = draft_.emplace(draft_release(paths_, common_.control()));
    if (draft.source) return *draft.source;
    const std::string path = save_draft(draft);
    for (const std::string& question : draft.questions) print_message("", question);
    throw InputError("a release file must say how to read this, so " + path +
                     " now holds a draft. Complete it, then run: freqbound audit " + path);
  }

  std::vector<std::string> paths_;
  std::vector<std::string> by_;
  std::string report_;
  std::optional<ReleaseDraft> draft_;
  SourceOptions sources_;
  AuditOptions options_;
  CommonOptions common_;
};

const Registration<AuditCommand> audit_registration(
    {40, "audit", "Find the small or hidden groups that a reader of published tables can work out",
     "freqbound audit clinic/release.toml --explain --report audit.html\n"
     "freqbound audit clinic/release.toml --by town,age --threshold 10 --format csv\n"
     "freqbound audit clinic/working_age.csv",
     "Start with the published tables themselves. Unless there is one plain table, that\n"
     "drafts a release file, in which you say what the markers and the rounding mean."});

}  // namespace
}  // namespace freqbound::cli
