#include "call.h"
#include "freqbound/listing.h"
#include "rows.h"

namespace freqbound::python {

void bind_listings(nb::module_& module) {
  nb::class_<ListingRecord>(module, "ListingRecord")
      .def(nb::init<>())
      .def_rw("rows", &ListingRecord::rows)
      .def_rw("min_count", &ListingRecord::min_count)
      .def_rw("kind", &ListingRecord::kind)
      .def_rw("omits", &ListingRecord::omits)
      .def_rw("max_size", &ListingRecord::max_size)
      .def_rw("itemsets", &ListingRecord::itemsets)
      .def_rw("total_count", &ListingRecord::total_count);
  nb::class_<ListedItemsets>(module, "ListedItemsets")
      .def(nb::init<>())
      .def_rw("name", &ListedItemsets::name)
      .def_rw("spelt", &ListedItemsets::spelt)
      .def_rw("filtered", &ListedItemsets::filtered)
      .def_rw("counts", &ListedItemsets::counts)
      .def_rw("supports", &ListedItemsets::supports)
      .def_rw("omits", &ListedItemsets::omits)
      .def_rw("record", &ListedItemsets::record);
  module.def("is_listing_file", [](const nb::bytes& path) { return is_listing_file(string_of(path)); });
  module.def("import_listing", [](const nb::bytes& path, const ListingOptions& options, nb::handle run) {
    return call(run, [&, name = string_of(path)](const Control& control) {
      return import_listing(name, options, control);
    });
  });
  module.def("import_itemsets", [](ListedItemsets& listed, nb::handle sets, const nb::callable& name_labels,
                                   const ListingOptions& options, nb::handle run) {
    nb::list labels;
    const Rows rows = rows_of_baskets(sets, labels);
    listed.names = nb::cast<std::vector<std::string>>(name_labels(labels));
    listed.sets = {{rows.items.begin(), rows.items.end()}, {rows.starts.begin(), rows.starts.end()}};
    return call(run, [&](const Control& control) { return import_listing(listed, options, control); });
  });
  module.def("refuse_saved_results", refuse_saved_results);
}

}  // namespace freqbound::python
