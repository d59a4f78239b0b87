#include "call.h"
#include "freqbound/freqbound.h"
#include "frozensets.h"

namespace freqbound::python {
namespace {

DataOrSummary minable(nb::handle source) {
  if (nb::isinstance<Data>(source)) return nb::cast<Data>(source);
  return nb::cast<Summary>(source);
}

// Without a copy.
template <class Value>
auto array_of(std::vector<Value>& values) {
  return nb::ndarray<nb::numpy, Value, nb::ndim<1>>(values.data(), {values.size()});
}

// A getter that shows a column of a result as a NumPy array.
template <class Result, class Value>
auto column(std::vector<Value> Result::* member) {
  return [member](Result& result) { return array_of(result.*member); };
}

template <class Write>
std::uint64_t write_to(const nb::bytes& path, nb::handle run, const Write& write) {
  return call(run, [&, name = string_of(path)](const Control& control) {
    Output output(name, control);
    const std::uint64_t count = write(output, control);
    output.commit();
    return count;
  });
}

void bind_summary(nb::module_& module) {
  nb::class_<Summary>(module, "Summary")
      .def("rows", &Summary::rows)
      .def("itemsets", &Summary::itemsets)
      .def("min_count", &Summary::min_count)
      .def("items", &Summary::items)
      .def("info",
           [](const Summary& summary) {
             return written([&](Sink& sink) { write_info(summary, sink, Format::jsonl); });
           })
      .def("save",
           [](const Summary& summary, const nb::bytes& path) {
             const std::string name = string_of(path);
             const nb::gil_scoped_release unlocked;
             summary.save(name);
           })
      .def("to_bytes", [](const Summary& summary) {
        const std::string bytes = summary.to_bytes();
        return nb::bytes(bytes.data(), bytes.size());
      });
  module.def("summary_from_bytes",
             [](const nb::bytes& bytes) { return Summary::from_bytes({bytes.c_str(), bytes.size()}); });
  module.def("is_summary_file", [](const nb::bytes& path) { return Summary::is_file(string_of(path)); });
  module.def("load_summary", [](const nb::bytes& path, nb::handle run) {
    return call(run,
                [name = string_of(path)](const Control& control) { return Summary::load(name, control); });
  });
  module.def("summarize_within", [](const Data& data, const SummaryBudget& budget, nb::handle run) {
    return call(run, [&](const Control& control) { return summarize_within(data, budget, control); });
  });
  module.def("summarize", [](const Data& data, const Threshold& threshold, nb::handle run) {
    return call(run, [&](const Control& control) { return summarize(data, threshold, control); });
  });
}

void bind_results(nb::module_& module) {
  nb::class_<ItemNames>(module, "ItemNames")
      .def_ro("formula", &ItemNames::formula)
      .def_ro("plain", &ItemNames::plain);
  const nb::class_<SetList> opaque(module, "SetList");
  nb::class_<Frozensets>(module, "Frozensets")
      .def(nb::init<SetList&, const nb::list&>())
      .def("__len__", &Frozensets::size)
      .def("bytes", &Frozensets::bytes)
      .def("labels", &Frozensets::labels)
      .def(
          "items", [](Frozensets& sets) { return array_of(sets.flat().items); },
          nb::rv_policy::reference_internal)
      .def(
          "offsets", [](Frozensets& sets) { return array_of(sets.flat().offsets); },
          nb::rv_policy::reference_internal)
      .def("one", &Frozensets::one)
      .def("many", &Frozensets::many);
  nb::class_<Itemsets>(module, "Itemsets")
      .def_ro("rows", &Itemsets::rows)
      .def_ro("min_count", &Itemsets::min_count)
      .def_ro("names", &Itemsets::names)
      .def_ro("sets", &Itemsets::sets)
      .def_ro("record", &Itemsets::record)
      .def_prop_ro("counts", column(&Itemsets::counts));
  nb::class_<Rules>(module, "Rules")
      .def_ro("rows", &Rules::rows)
      .def_ro("min_count", &Rules::min_count)
      .def_ro("names", &Rules::names)
      .def_ro("antecedents", &Rules::antecedents)
      .def_ro("consequents", &Rules::consequents)
      .def_prop_ro("counts", column(&Rules::counts))
      .def_prop_ro("antecedent_counts", column(&Rules::antecedent_counts))
      .def_prop_ro("consequent_counts", column(&Rules::consequent_counts))
      .def_prop_ro("support", column(&Rules::support))
      .def_prop_ro("confidence", column(&Rules::confidence))
      .def_prop_ro("lift", column(&Rules::lift))
      .def_prop_ro("leverage", column(&Rules::leverage))
      .def_prop_ro("conviction", column(&Rules::conviction));
}

}  // namespace

void bind_mining(nb::module_& module) {
  bind_summary(module);
  bind_results(module);
  module.def("mine", [](nb::handle source, const Selection& selection, Target target, nb::handle run) {
    return call(run, [&, from = minable(source)](const Control& control) {
      return mine(from, selection, target, control);
    });
  });
  module.def("count_itemsets",
             [](nb::handle source, const Selection& selection, Target target, nb::handle run) {
               return call(run, [&, from = minable(source)](const Control& control) {
                 return count_itemsets(from, selection, target, control);
               });
             });
  module.def("rules",
             [](nb::handle source, const Selection& selection, const RuleOptions& options, nb::handle run) {
               return call(run, [&, from = minable(source)](const Control& control) {
                 return mine_rules(from, selection, options, control);
               });
             });
  module.def("levels", [](nb::handle source, const Selection& selection, std::optional<std::uint64_t> depth,
                          nb::handle run) {
    const auto levels = call(run, [&, from = minable(source)](const Control& control) {
      return mine_levels(from, selection, depth, control);
    });
    return written([&](Sink& sink) { write_levels(levels, Format::jsonl, sink); });
  });
  // No format stands for the lines of FIMI.
  module.def("write_itemsets", [](nb::handle source, const Selection& selection, Target target,
                                  std::optional<Format> format, const nb::bytes& path, nb::handle run) {
    return write_to(path, run, [&, from = minable(source)](Sink& sink, const Control& control) {
      return format ? write_itemsets(from, selection, target, *format, sink, control)
                    : write_fimi(from, selection, target, sink, control);
    });
  });
  module.def("write_rules", [](nb::handle source, const Selection& selection, const RuleOptions& options,
                               Format format, const nb::bytes& path, nb::handle run) {
    return write_to(path, run, [&, from = minable(source)](Sink& sink, const Control& control) {
      return write_rules(from, selection, options, format, sink, control);
    });
  });
}

}  // namespace freqbound::python
