#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "freqbound/source.h"
#include "freqbound/types/findings.h"

namespace freqbound {

/// Which small or hidden groups a reader of the source can work out, in whole rows. A time limit or an
/// interrupt ends the search but not the call: what is left is `undecided`. Facts that conflict are an
/// InconsistentError that names them. A figure that a release leaves unused is among Audit::questions, and
/// keeps every verdict from being `safe`. Control::on_note gets the assumptions, what was searched and the
/// verdict.
FREQBOUND_API Audit audit(const Source& source, const AuditOptions& options = {},
                          const Control& control = {});

/// Whether the file is a published table, in CSV or xlsx, and not something that Source::open reads.
FREQBOUND_API bool is_table_file(const std::string& path);

/// What can be made of published tables that come with no release file.
struct ReleaseDraft {
  /// A release file for them, to be kept in the current folder, with "?" where only the user knows.
  std::string text;
  /// What the user must settle or check in it, a sentence each.
  std::vector<std::string> questions;
  /// Set if there are no questions, which is so only for a single plain table.
  std::optional<Source> source;
};

FREQBOUND_API ReleaseDraft draft_release(const std::vector<std::string>& tables, const Control& control = {});
/// Writes the draft to the first of release.toml, release-2.toml and so on that is free, and returns that
/// name.
FREQBOUND_API std::string save_draft(const ReleaseDraft& draft);

/// The words that the output formats use. Exposure::none has the empty name.
FREQBOUND_API std::string_view name_of(Safety verdict);
FREQBOUND_API std::string_view name_of(Exposure kind);

FREQBOUND_API void write_findings(const Audit& audit, Sink& sink, Format format);

}  // namespace freqbound
