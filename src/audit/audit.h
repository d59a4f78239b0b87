#pragma once

#include "base/run.h"
#include "freqbound/types/findings.h"
#include "model/source.h"

namespace fb {

struct Audited {
  // Without its report.
  freqbound::Audit audit;
  // If a report is wanted: what is known of each cell of each table, with no `cell`, `query` or argument.
  CellFindings printed_cells;
};

// Sound wherever the run is stopped. Throws Inconsistent if the facts are found to conflict.
Audited audit_source(const Source& source, const freqbound::AuditOptions& options, const Run& run);

}  // namespace fb
