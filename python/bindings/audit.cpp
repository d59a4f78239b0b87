#include "freqbound/audit.h"

#include "call.h"

namespace freqbound::python {
namespace {

nb::dict overview(const Audit& audit) {
  nb::dict fields;
  fields["verdict"] = name_of(audit.verdict);
  fields["threshold"] = audit.threshold;
  fields["groups"] = audit.groups;
  fields["finished"] = audit.finished;
  fields["searched"] = audit.searched;
  fields["assumptions"] = audit.assumptions;
  nb::list unused;
  for (const UnusedFigure& figure : audit.unused) {
    nb::dict record;
    record["where"] = figure.where;
    record["why"] = figure.why;
    unused.append(record);
  }
  fields["unused"] = unused;
  fields["questions"] = audit.questions;
  return fields;
}

}  // namespace

void bind_audit(nb::module_& module) {
  nb::class_<AuditOptions>(module, "AuditOptions")
      .def(nb::init<>())
      .def_rw("threshold", &AuditOptions::threshold)
      .def_rw("by", &AuditOptions::by)
      .def_rw("explain", &AuditOptions::explain)
      .def_rw("report", &AuditOptions::report);
  nb::class_<Audit>(module, "Audit")
      .def_ro("report", &Audit::report)
      .def("overview", overview)
      .def("queries",
           [](const Audit& audit) {
             nb::list queries;
             for (const Finding& finding : audit.findings) queries.append(finding.query);
             return queries;
           })
      .def("write", [](const Audit& audit) {
        return written([&](Sink& sink) { write_findings(audit, sink, Format::jsonl); });
      });
  nb::class_<ReleaseDraft>(module, "ReleaseDraft")
      .def_ro("text", &ReleaseDraft::text)
      .def_ro("questions", &ReleaseDraft::questions)
      .def_prop_ro("source", [](const ReleaseDraft& draft) { return draft.source; }, nb::rv_policy::move);

  module.def("audit", [](const Source& source, const AuditOptions& options, nb::handle run) {
    return call(run, [&](const Control& control) { return audit(source, options, control); });
  });
  module.def("is_table_file", [](const nb::bytes& path) { return is_table_file(string_of(path)); });
  module.def("draft_release", [](const nb::list& tables, nb::handle run) {
    std::vector<std::string> paths;
    for (const nb::handle table : tables) paths.push_back(string_of(nb::cast<nb::bytes>(table)));
    return call(run, [&](const Control& control) { return draft_release(paths, control); });
  });
}

}  // namespace freqbound::python
