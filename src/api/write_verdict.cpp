#include <fmt/ranges.h>

#include "base/text.h"
#include "freqbound/bound.h"
#include "io/escape.h"
#include "io/record_writer.h"

namespace freqbound {
namespace {

std::string repairs_json(const Verdict& verdict) {
  std::vector<std::string> objects;
  for (const ConflictingFact& fact : verdict.conflict) {
    std::string object = fmt::format("{{\"line\": {}", fact.line);
    for (const auto& [key, text] :
         {std::pair("file", &fact.file), std::pair("fact", &fact.fact), std::pair("repair", &fact.repair)}) {
      object += fmt::format(", \"{}\": ", key);
      fb::append_json(object, *text);
    }
    objects.push_back(fmt::format("{}, \"lower\": {}, \"upper\": {}}}", object,
                                  fact.repair_lower ? fact.repair_lower->decimal : "null",
                                  fact.repair_upper ? fact.repair_upper->decimal : "null"));
  }
  return fmt::format("[{}]", fmt::join(objects, ", "));
}

std::string repairs_text(const Verdict& verdict) {
  std::string text;
  for (const ConflictingFact& fact : verdict.conflict) {
    text += fmt::format("  {}: {}{}\n", fact.place, fact.fact,
                        fact.repair.empty() ? "" : "    (" + fact.repair + ")");
  }
  return text;
}

}  // namespace

std::string_view name_of(Consistency consistency) {
  return consistency == Consistency::consistent     ? "consistent"
         : consistency == Consistency::inconsistent ? "inconsistent"
                                                    : "undecided";
}

std::string verdict_text(const Verdict& verdict) {
  if (verdict.consistency == Consistency::consistent) return "consistent: a data set fits all the facts\n";
  if (verdict.consistency == Consistency::undecided)
    return "undecided: the search met a limit before it found a data set or a conflict\n";
  std::string text = verdict.conflict.size() == 1
                         ? "inconsistent: this fact cannot be true\n"
                         : fmt::format("inconsistent: these {} cannot all be true{}\n",
                                       fb::counted(verdict.conflict.size(), "fact"),
                                       verdict.minimal ? "" : " (fewer of them may already conflict)");
  text += repairs_text(verdict);
  // The facts that the argument goes on to cite are those just listed.
  text += "because " +
          verdict.argument.substr(0, verdict.argument.find("\n  " + verdict.conflict.at(0).place + ": ")) +
          "\n";
  if (verdict.fits_when_rounded)
    text +=
        "The figures would fit if they were rounded; to say that they are, write ~ before them, as in "
        "~65%.\n";
  if (verdict.fits_when_fractional)
    text += "They would fit if rows could be split, which --fractional allows.\n";
  return fb::printable_lines(text);
}

void write_verdict(const Verdict& verdict, Sink& sink, Format format) {
  if (format == Format::table) return sink.write(verdict_text(verdict));
  std::vector<std::uint32_t> lines;
  for (const ConflictingFact& fact : verdict.conflict) {
    if (fact.line != 0) lines.push_back(fact.line);
  }
  fb::RecordWriter writer(
      sink, format,
      {"verdict", "conflict", "minimal", "argument", "repairs", "fits_when_rounded", "fits_when_fractional"});
  writer.text(name_of(verdict.consistency))
      .json(fmt::format("[{}]", fmt::join(lines, ", ")), fmt::format("{}", fmt::join(lines, " ")));
  if (verdict.consistency == Consistency::inconsistent) {
    writer.boolean(verdict.minimal)
        .text(verdict.argument)
        .json(repairs_json(verdict), fb::trim(repairs_text(verdict)));
    writer.boolean(verdict.fits_when_rounded).boolean(verdict.fits_when_fractional);
  } else {
    writer.omit().omit().omit().omit().omit();
  }
  writer.finish();
}

void write_proof_check(const ProofCheck& result, Sink& sink, Format format) {
  if (format == Format::table) {
    return sink.write(fb::printable_lines(
        result.accepted
            ? fmt::format("accepted: the source implies that\n  {}\n", fmt::join(result.claims, "\n  "))
            : fmt::format("rejected: {}\n", result.objection)));
  }
  const std::vector<std::string_view> claims(result.claims.begin(), result.claims.end());
  fb::RecordWriter writer(sink, format, {"verdict", "claims", "objection"});
  writer.text(result.accepted ? "accepted" : "rejected").list(claims, "; ");
  result.accepted ? writer.omit() : writer.text(result.objection);
  writer.finish();
}

}  // namespace freqbound
