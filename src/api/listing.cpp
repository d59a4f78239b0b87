#include "freqbound/listing.h"

#include "api/summary_access.h"
#include "io/listing/listing_file.h"
#include "mine/import.h"

namespace freqbound {

Summary import_listing(const std::string& path, const ListingOptions& options, const Control& control) {
  const fb::Run run(control);
  const fb::ListingKind kind = !options.kind                                   ? fb::ListingKind::unknown
                               : *options.kind == ListingOptions::Kind::closed ? fb::ListingKind::closed
                                                                               : fb::ListingKind::frequent;
  return make_summary(fb::summarize_listing(fb::read_listing(path, options, run), kind, run));
}

bool is_listing_file(const std::string& path) { return fb::looks_like_listing(path, fb::Run()); }

}  // namespace freqbound
