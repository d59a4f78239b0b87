// Fields and choices have the names of the package's keywords.
#include "bindings.h"
#include "freqbound/freqbound.h"

namespace freqbound::python {
namespace {

template <class Choice>
void bind_choice(nb::module_& module, const char* name,
                 std::initializer_list<std::pair<const char*, Choice>> words) {
  nb::enum_<Choice> choice(module, name);
  for (const auto& [word, value] : words) choice.value(word, value);
}

void bind_choices(nb::module_& module) {
  using Kind = ListingOptions::Kind;
  using Supports = ListingOptions::Unit;
  bind_choice<Format>(module, "Format",
                      {{"table", Format::table}, {"csv", Format::csv}, {"jsonl", Format::jsonl}});
  bind_choice<Layout>(module, "Layout",
                      {{"auto", Layout::automatic},
                       {"baskets", Layout::baskets},
                       {"table", Layout::table},
                       {"long", Layout::long_lines}});
  bind_choice<Target>(module, "Target",
                      {{"frequent", Target::frequent},
                       {"closed", Target::closed},
                       {"maximal", Target::maximal},
                       {"free", Target::free},
                       {"disjunction-free", Target::disjunction_free},
                       {"ndi", Target::non_derivable}});
  bind_choice<Scope>(module, "Scope",
                     {{"auto", Scope::automatic}, {"query", Scope::query}, {"all", Scope::all}});
  bind_choice<Method>(
      module, "Method",
      {{"lp", Method::lp}, {"rules", Method::rules}, {"inclusion-exclusion", Method::inclusion_exclusion}});
  bind_choice<Blanks>(module, "Blanks", {{"nothing", Blanks::nothing}, {"unknown", Blanks::unknown}});
  bind_choice<Kind>(module, "SourceKind", {{"frequent", Kind::frequent}, {"closed", Kind::closed}});
  bind_choice<Omits>(module, "Omits",
                     {{"nothing", Omits::nothing}, {"items", Omits::items}, {"itemsets", Omits::itemsets}});
  bind_choice<Supports>(
      module, "SourceUnit",
      {{"count", Supports::count}, {"percent", Supports::percent}, {"share", Supports::share}});
}

void bind_reading(nb::module_& module) {
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def(nb::init<>())
      .def_rw("layout", &ReadOptions::layout)
      .def_rw("basket", &ReadOptions::basket)
      .def_rw("item", &ReadOptions::item)
      .def_rw("where", &ReadOptions::where)
      .def_rw("memory", &ReadOptions::memory)
      .def_rw("columns", &ReadOptions::columns)
      .def_rw("drop", &ReadOptions::drop)
      .def_rw("bins", &ReadOptions::bins)
      .def_rw("weight", &ReadOptions::weight)
      .def_rw("missing", &ReadOptions::missing)
      .def_rw("keep_empty", &ReadOptions::keep_empty)
      .def_rw("split", &ReadOptions::split)
      .def_rw("quantities", &ReadOptions::quantities)
      .def_rw("no_header", &ReadOptions::no_header)
      .def_rw("separator", &ReadOptions::separator)
      .def_rw("encoding", &ReadOptions::encoding)
      .def_rw("sheet", &ReadOptions::sheet)
      .def_rw("skip", &ReadOptions::skip);
  nb::class_<ListingOptions>(module, "ListingOptions")
      .def(nb::init<>())
      .def_rw("rows", &ListingOptions::rows)
      .def_rw("source_min_count", &ListingOptions::min_count)
      .def_rw("source_kind", &ListingOptions::kind)
      .def_rw("source_max_size", &ListingOptions::max_size)
      .def_rw("source_unit", &ListingOptions::unit);
  nb::class_<CountOptions>(module, "CountOptions")
      .def(nb::init<>())
      .def_rw("blanks", &CountOptions::blanks)
      .def_rw("exact", &CountOptions::exact);
}

void bind_selecting(nb::module_& module) {
  nb::class_<Threshold>(module, "Threshold")
      .def(nb::init<>())
      .def_rw("min_support", &Threshold::min_support)
      .def_rw("min_count", &Threshold::min_count)
      .def("validate", nb::overload_cast<const Threshold&>(validate));
  nb::class_<SummaryBudget>(module, "SummaryBudget")
      .def(nb::init<>())
      .def_rw("budget", &SummaryBudget::itemsets)
      .def_rw("min_item_count", &SummaryBudget::min_item_count)
      .def_rw("workload", &SummaryBudget::workload)
      .def("validate", validate_budget);
  nb::class_<Selection>(module, "Selection")
      .def(nb::init<>())
      .def_rw("threshold", &Selection::threshold)
      .def_rw("top", &Selection::top)
      .def_rw("max_size", &Selection::max_size)
      .def_rw("require", &Selection::require)
      .def_rw("exclude", &Selection::exclude)
      .def_rw("max_results", &Selection::max_results)
      .def("validate", nb::overload_cast<const Selection&>(validate));
  nb::class_<RuleOptions>(module, "RuleOptions")
      .def(nb::init<>())
      .def_rw("min_confidence", &RuleOptions::min_confidence)
      .def_rw("consequent", &RuleOptions::consequents)
      .def_rw("max_consequent_size", &RuleOptions::max_consequent_size)
      .def_rw("keep_redundant", &RuleOptions::keep_redundant)
      .def("validate", nb::overload_cast<const RuleOptions&>(validate));
}

void bind_solving(nb::module_& module) {
  nb::class_<CheckOptions>(module, "CheckOptions")
      .def(nb::init<>())
      .def_rw("fractional", &CheckOptions::fractional)
      .def_rw("witness", &CheckOptions::witness)
      .def_rw("proof", &CheckOptions::proof);
  nb::class_<BoundOptions, CheckOptions>(module, "BoundOptions")
      .def(nb::init<>())
      .def_rw("scope", &BoundOptions::scope)
      .def_rw("method", &BoundOptions::method)
      .def_rw("ignore_threshold", &BoundOptions::ignore_threshold)
      .def_rw("exact", &BoundOptions::exact)
      .def_rw("estimate", &BoundOptions::estimate)
      .def_rw("explain", &BoundOptions::explain);
}

}  // namespace

void bind_options(nb::module_& module) {
  bind_choices(module);
  bind_reading(module);
  bind_selecting(module);
  bind_solving(module);
}

}  // namespace freqbound::python
