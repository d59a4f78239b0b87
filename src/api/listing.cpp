#include "freqbound/listing.h"

#include <algorithm>
#include <utility>

#include "api/summary_access.h"
#include "io/listing/listing_file.h"
#include "mine/import.h"

namespace freqbound {
namespace {

// As a step of its preparation, the mark lasts when the summary is saved.
constexpr std::string_view kImported = "--rows ";

}  // namespace

Summary import_listing(const std::string& path, const ListingOptions& options, const Control& control) {
  const fb::Run run(control);
  const fb::ListingKind kind = !options.kind                                   ? fb::ListingKind::unknown
                               : *options.kind == ListingOptions::Kind::closed ? fb::ListingKind::closed
                                                                               : fb::ListingKind::frequent;
  fb::Summary summary = fb::summarize_listing(fb::read_listing(path, options, run), kind, run);
  summary.vocabulary.preparation.push_back(std::string(kImported) + std::to_string(summary.rows()));
  return make_summary(std::move(summary));
}

bool was_imported(const Summary& summary) {
  return std::ranges::any_of(summary.preparation(),
                             [](const std::string& step) { return step.starts_with(kImported); });
}

bool is_listing_file(const std::string& path) { return fb::looks_like_listing(path, fb::Run()); }

}  // namespace freqbound
