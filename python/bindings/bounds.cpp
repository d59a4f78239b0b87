#include <nanobind/stl/pair.h>

#include "call.h"
#include "freqbound/bound.h"
#include "freqbound/output.h"

namespace freqbound::python {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

void bind_source(nb::module_& module) {
  nb::class_<Source>(module, "Source")
      .def(nb::init<const Summary&>())
      .def("with_", &Source::with)
      .def("unit", [](const Source& source) { return name_of(source.unit()); })
      .def("attributes", &Source::attributes)
      .def("facts", &Source::facts)
      .def("description", &Source::description)
      .def("info", [](const Source& source) {
        return written([&](Sink& sink) { write_info(source, sink, Format::jsonl); });
      });
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  module.def("parse_facts", [](const std::string& text) { return Source::from_facts(text); }, unlocked);
  module.def("parse_facts", [](const TextPairs& facts) { return Source::from_facts(facts); }, unlocked);
  module.def("is_facts_file", [](const nb::bytes& path) { return Source::is_facts_file(string_of(path)); });
  module.def("open_source", [](const nb::bytes& path, nb::handle run) {
    return call(run,
                [name = string_of(path)](const Control& control) { return Source::open(name, {}, control); });
  });
}

template <class Result>
void save_witnesses(const Result& result, const nb::bytes& folder) {
  write_witnesses(result, string_of(folder));
}

// Results reach Python as the records of --format jsonl, so that both have the same fields and digits.
void bind_answers(nb::module_& module) {
  nb::class_<Answers>(module, "Answers")
      .def_ro("proof", &Answers::proof)
      .def("write",
           [](const Answers& answers, Format format, const BoundOptions& options) {
             return written([&](Sink& sink) { write_answers(answers, sink, format, options); });
           })
      .def("witnesses",
           [](const Answers& answers) {
             TextPairs both;
             for (const Answer& answer : answers.answers)
               both.emplace_back(answer.lower.witness, answer.upper.witness);
             return both;
           })
      .def("save_witnesses", save_witnesses<Answers>);
  nb::class_<Verdict>(module, "Verdict")
      .def_ro("proof", &Verdict::proof)
      .def_ro("witness", &Verdict::witness)
      .def_ro("argument", &Verdict::argument)
      .def_ro("minimal", &Verdict::minimal)
      .def_ro("fits_when_rounded", &Verdict::fits_when_rounded)
      .def_ro("fits_when_fractional", &Verdict::fits_when_fractional)
      .def_prop_ro("verdict", [](const Verdict& verdict) { return name_of(verdict.consistency); })
      .def("conflict",
           [](const Verdict& verdict) {
             nb::list facts;
             for (const ConflictingFact& fact : verdict.conflict)
               facts.append(nb::make_tuple(fact.line, lenient_text(fact.place), fact.fact, fact.repair));
             return facts;
           })
      .def("text",
           [](const Verdict& verdict) {
             return written([&](Sink& sink) { write_verdict(verdict, sink, Format::table); });
           })
      .def("save_witnesses", save_witnesses<Verdict>);
  nb::class_<ProofCheck>(module, "ProofCheck")
      .def_ro("accepted", &ProofCheck::accepted)
      .def_ro("claims", &ProofCheck::claims)
      .def_ro("objection", &ProofCheck::objection);
}

}  // namespace

void bind_bounds(nb::module_& module) {
  bind_source(module);
  bind_answers(module);
  module.def("bound", [](const Source& source, const std::vector<Query>& queries, const BoundOptions& options,
                         nb::handle run) {
    return call(run, [&](const Control& control) { return bound(source, queries, options, control); });
  });
  module.def("check", [](const Source& source, const CheckOptions& options, nb::handle run) {
    return call(run, [&](const Control& control) { return check(source, options, control); });
  });
  module.def("verify", [](const std::string& proof, const Source& source, nb::handle run) {
    return call(run, [&](const Control& control) { return verify(proof, source, control); });
  });
  module.def("verify_file", [](const nb::bytes& path, const Source& source, nb::handle run) {
    return call(run, [&, name = string_of(path)](const Control& control) {
      return verify_file(name, source, control);
    });
  });
}

}  // namespace freqbound::python
