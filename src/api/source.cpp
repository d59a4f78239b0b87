#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "api/source_access.h"
#include "api/summary_access.h"
#include "base/text.h"
#include "freqbound/audit.h"
#include "freqbound/bound.h"
#include "io/answers_file.h"
#include "io/escape.h"
#include "io/facts_file.h"
#include "io/input.h"
#include "io/near_duplicates.h"
#include "io/psat_file.h"
#include "io/record_writer.h"
#include "io/unicode.h"
#include "model/fact_text.h"
#include "release/read_release.h"

namespace freqbound {
namespace {

fb::Facts read_facts(const std::string& path, const fb::Run& run) {
  if (fb::has_extension(path, ".toml")) return fb::read_release(fb::read_release_file(path, run), run);
  const std::string text = fb::read_text(path, run);
  const std::string name = fb::display_name(path);
  if (fb::has_extension(path, ".pcnf") || fb::is_psat(text)) return fb::parse_psat(text, name);
  if (auto answers = Source::is_facts_file(path) ? std::nullopt : fb::parse_answers(text, name, run))
    return std::move(*answers);
  if (!Source::is_facts_file(path) && !text.contains(':')) {
    fb::fail(
        "{} is not a summary and has no lines like 'a & b: 12'; if it is data, summarize it first, and if it "
        "is a published table, run audit on it",
        name);
  }
  try {
    return fb::parse_facts(text, name, run);
  } catch (const InputError& error) {
    if (!is_table_file(path)) throw;
    fb::fail("{}\nif this is a published table, run audit on it to draft a release file", error.what());
  }
}

Source read_source(const std::string& path, const ListingOptions& listing, const Control& control) {
  // A time limit is for the search, which has an answer at any time; half a source has none.
  const Control reading{
      .interrupt = control.interrupt, .on_warning = control.on_warning, .on_read = control.on_read};
  if (Summary::is_file(path)) return Summary::load(path, reading);
  if (!Source::is_facts_file(path) && (listing.any() || is_listing_file(path))) {
    return import_listing(path, listing, control);
  }
  return make_source(fb::Source(read_facts(path, fb::Run(reading))));
}

}  // namespace

Source make_source(fb::Source source) {
  return Source(std::make_shared<Source::Impl>(Source::Impl{std::move(source)}));
}

void warn_of_near_duplicates(const fb::Source& source, const fb::Run& run) {
  if (std::ranges::all_of(source.facts(), [](const fb::Fact& fact) { return fact.origin.table != nullptr; }))
    return;
  const fb::Schema& schema = source.schema();
  fb::warn_of_near_duplicates(
      schema.attributes() | std::views::transform(&fb::Attribute::name),
      [&](std::string_view name) { return schema.find(name).has_value(); }, "the source", run);
  for (std::uint32_t number = 0; number < schema.size(); ++number) {
    if (!schema[number].categorical()) continue;
    fb::warn_of_near_duplicates(
        std::span(schema[number].values),
        [&](std::string_view value) { return schema.find_value(number, value).has_value(); },
        "the attribute " + fb::excerpt(schema[number].name), run);
  }
}

Source::Source(const Summary& summary) : Source(make_source({summary_of(summary), !was_imported(summary)})) {}

Source Source::open(const std::string& path, const ListingOptions& listing, const Control& control) {
  Source source = read_source(path, listing, control);
  fb::Run(control).note(fb::display_name(path) + ": " + source.description());
  return source;
}

Source Source::from_facts(std::string_view text, const std::string& name) {
  return make_source(fb::Source(fb::parse_facts(fb::composed(std::string(text), name), name, fb::Run())));
}

Source Source::from_facts(const std::vector<std::pair<std::string, std::string>>& facts,
                          const std::string& name) {
  std::vector<std::pair<std::string, std::string>> entries;
  entries.reserve(facts.size());
  for (const auto& [quantity, value] : facts) entries.emplace_back(fb::composed(quantity, name), value);
  return make_source(fb::Source(fb::parse_facts(entries, name, fb::Run())));
}

bool Source::is_facts_file(const std::string& path) {
  return fb::has_extension(path, ".facts") || fb::has_extension(path, ".pcnf") ||
         fb::has_extension(path, ".toml");
}

Source Source::with(const Source& more) const {
  fb::Source both = impl_->source;
  both.add(source_of(more));
  return make_source(std::move(both));
}

Unit Source::unit() const { return impl_->source.unit(); }

std::vector<std::string> Source::attributes() const {
  std::vector<std::string> names;
  for (const fb::Attribute& attribute : impl_->source.schema().attributes())
    names.push_back(fb::quoted_name(attribute.name));
  return names;
}

std::vector<std::string> Source::facts() const {
  std::vector<std::string> lines;
  for (const fb::Fact& fact : impl_->source.facts())
    lines.push_back(fb::fact_text(impl_->source.schema(), fact));
  return lines;
}

std::string Source::description() const {
  const fb::Source& source = impl_->source;
  std::vector<std::string> parts;
  for (const fb::SummaryPart& part : source.summaries()) {
    parts.push_back(Summary(std::make_shared<Summary::Impl>(Summary::Impl{part.summary})).description());
  }
  const bool summaries = !parts.empty();
  for (const auto& release : source.releases()) parts.push_back(fb::counted(release->tables.size(), "table"));
  if (!source.facts().empty() || !summaries) {
    const std::optional<fb::Rational> total = source.total();
    parts.push_back(fmt::format("{} on {}, {}", fb::counted(source.facts().size(), "fact"),
                                fb::counted(source.schema().size(), "attribute"),
                                unit() == Unit::share ? "as shares"
                                : total               ? fb::grouped_text(total->floor()) + " rows"
                                                      : "as counts with no exact total"));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

void write_info(const Source& source, Sink& sink, Format format) {
  if (format == Format::table) {
    std::string text = source.description() + "\n";
    std::vector<std::string> lines;
    for (const auto& release : source_of(source).releases()) {
      for (const std::string& assumption : release->assumptions) lines.push_back("# " + assumption);
    }
    std::ranges::move(source.facts(), std::back_inserter(lines));
    for (const std::string& line : lines) {
      fb::append_printable(text, "  " + line);
      text += '\n';
    }
    return sink.write(text);
  }
  fb::RecordWriter writer(sink, format, {"kind", "unit", "rows", "attributes", "facts"});
  writer.text(source_of(source).releases().empty() ? "facts" : "release").text(name_of(source.unit()));
  const std::optional<fb::Rational> total = source_of(source).total();
  if (total) writer.number(total->to_string());
  if (!total) writer.null();
  writer.number(source_of(source).schema().size()).number(source_of(source).facts().size()).finish();
}

}  // namespace freqbound
