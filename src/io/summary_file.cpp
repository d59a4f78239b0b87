#include "io/summary_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "base/number_text.h"
#include "base/text.h"
#include "io/input.h"
#include "io/summary_sections.h"

namespace fb {
namespace {

constexpr std::uint64_t kVersion = 1;
constexpr std::size_t kVersionBytes = 4;
constexpr std::size_t kSizeBytes = 8;
constexpr std::size_t kHeaderBytes = kSummarySignature.size() + kVersionBytes + kSizeBytes;
constexpr std::size_t kChecksumBytes = 8;
// Leaves room to add and subtract counts in 64 bits.
constexpr std::uint64_t kRowLimit = std::uint64_t{1} << 60;

// A reader may pass over an odd tag that it does not know, but not an even one.
enum Tag : std::uint8_t {
  kGeneral = 2,
  kThreshold = 4,
  kVocabulary = 6,
  kItemsets = 8,
  kUpperCounts = 10,
  kSetsLeftOut = 12,
  kOmittedNames = 13,
  kCut = 20
};

// The file's codes are places in these lists, whatever becomes of the enumerations.
constexpr std::array kKinds{Summary::Kind::non_derivable, Summary::Kind::rounded, Summary::Kind::budget};
constexpr std::array kOmissions{freqbound::Omits::nothing, freqbound::Omits::items,
                                freqbound::Omits::itemsets};

[[noreturn]] void fail_newer(std::string_view name, std::string_view what) {
  fail("{} was written by a newer freqbound ({}); upgrade to read it", name, what);
}

// Checks the signature, size and checksum, which every version has in the same places.
std::string_view checked_body(std::string_view bytes, std::string_view name) {
  if (bytes.empty()) fail("{} is empty, not a freqbound summary", name);
  if (!kSummarySignature.starts_with(bytes.substr(0, kSummarySignature.size()))) {
    if (bytes.substr(0, 8).contains("FQB"))
      fail("{} is damaged: its signature has changed, as happens when a file is copied as text", name);
    fail("{} is not a freqbound summary, or is damaged: it does not begin as one", name);
  }
  if (bytes.size() < kHeaderBytes + kChecksumBytes)
    fail("{} is truncated: it has only {}", name, counted(bytes.size(), "byte"));
  BinaryReader header(bytes.substr(kSummarySignature.size()), name);
  const std::uint64_t version = header.fixed(kVersionBytes);
  const std::uint64_t size = header.fixed(kSizeBytes);
  if (bytes.size() < size)
    fail("{} is truncated: it has {} of its {}", name, grouped_text(bytes.size()), counted(size, "byte"));
  header.require(bytes.size() == size, "it is longer than it says");
  const std::size_t summed = bytes.size() - kChecksumBytes;
  if (BinaryReader(bytes.substr(summed), name).fixed(kChecksumBytes) != XXH3_64bits(bytes.data(), summed)) {
    fail("{} is damaged{}: its checksum does not match", name,
         version > kVersion ? ", or is in a newer format version" : "");
  }
  if (version > kVersion) fail_newer(name, fmt::format("format version {}", version));
  header.require(version != 0, "there is no format version 0");
  return bytes.substr(kHeaderBytes, summed - kHeaderBytes);
}

class Sections {
 public:
  Sections(std::string_view body, std::string_view name) : name_(name) {
    for (BinaryReader in(body, name); !in.done();) {
      const std::uint64_t tag = in.number();
      in.require(unread_.emplace(tag, in.text()).second, "a section appears twice");
    }
  }

  template <class Read>
  void read(Tag tag, Read read_all) {
    const auto section = unread_.extract(tag);
    BinaryReader in(section ? section.mapped() : "", name_);
    in.require(!section.empty(), "a section is missing");
    read_all(in);
    in.require(in.done(), "a section is longer than its content");
  }

  [[nodiscard]] bool has(Tag tag) const { return unread_.contains(tag); }

  void refuse_unknown() const {
    for (const auto& [tag, bytes] : unread_) {
      if (tag % 2 == 0) fail_newer(name_, fmt::format("it has a section {}", tag));
    }
  }

 private:
  std::string_view name_;
  std::map<std::uint64_t, std::string_view> unread_;
};

}  // namespace

std::string encode_summary(const Summary& summary) {
  BinaryWriter body;
  const auto section = [&](Tag tag, const auto& write) {
    BinaryWriter out;
    write(out);
    body.number(tag);
    body.text(out.bytes);
  };
  section(kGeneral, [&](BinaryWriter& out) {
    out.number(static_cast<std::uint64_t>(std::ranges::find(kKinds, summary.kind) - kKinds.begin()));
    out.number(summary.rows());
  });
  if (summary.kind == Summary::Kind::budget) {
    section(kSetsLeftOut, [&](BinaryWriter& out) {
      out.number(summary.min_count);
      write_tolerances(out, summary);
    });
  } else {
    section(kThreshold, [&](BinaryWriter& out) { out.number(summary.min_count); });
  }
  section(kVocabulary, [&](BinaryWriter& out) { write_vocabulary(out, summary.vocabulary); });
  section(kItemsets, [&](BinaryWriter& out) { write_itemsets(out, summary.sets); });
  if (summary.kind == Summary::Kind::rounded) {
    section(kUpperCounts, [&](BinaryWriter& out) {
      for (std::size_t node = 1; node < summary.count_upper.size(); ++node)
        out.number(summary.count_upper[node] - summary.sets.count[node]);
    });
  }
  if (summary.max_size != SIZE_MAX || summary.omits != freqbound::Omits::nothing) {
    section(kCut, [&](BinaryWriter& out) {
      out.number(summary.max_size == SIZE_MAX ? 0 : summary.max_size);
      out.number(
          static_cast<std::uint64_t>(std::ranges::find(kOmissions, summary.omits) - kOmissions.begin()));
    });
  }
  if (summary.vocabulary.omissions)
    section(kOmittedNames, [&](BinaryWriter& out) {
      write_omissions(out, *summary.vocabulary.omissions, summary.vocabulary.left_out);
    });

  BinaryWriter file{std::string(kSummarySignature)};
  const std::size_t size = kHeaderBytes + body.bytes.size() + kChecksumBytes;
  file.bytes.reserve(size);
  file.fixed(kVersion, kVersionBytes);
  file.fixed(size, kSizeBytes);
  file.bytes += body.bytes;
  file.fixed(XXH3_64bits(file.bytes.data(), file.bytes.size()), kChecksumBytes);
  return std::move(file.bytes);
}

Summary decode_summary(std::string_view bytes, std::string_view name) {
  Sections sections(checked_body(bytes, name), name);
  Summary summary;
  std::uint64_t rows = 0;
  sections.read(kGeneral, [&](BinaryReader& in) {
    const std::uint64_t kind = in.number();
    if (kind >= kKinds.size()) fail_newer(name, fmt::format("it is a summary of kind {}", kind));
    summary.kind = kKinds[kind];
    rows = in.number_below(kRowLimit, "it has too many rows");
  });
  const bool budget = summary.kind == Summary::Kind::budget;
  sections.read(kVocabulary, [&](BinaryReader& in) { summary.vocabulary = read_vocabulary(in); });
  sections.read(budget ? kSetsLeftOut : kThreshold, [&](BinaryReader& in) {
    summary.min_count = in.number();
    in.require(summary.min_count >= 1 && summary.min_count <= kRowLimit, "the threshold is out of range");
    if (budget) read_tolerances(in, rows, summary);
  });
  sections.read(kItemsets, [&](BinaryReader& in) {
    summary.sets = read_itemsets(in, summary.vocabulary.items.size(), rows);
    in.require(budget || std::all_of(summary.sets.count.begin() + 1, summary.sets.count.end(),
                                     [&](std::uint64_t count) { return count >= summary.min_count; }),
               "a count is below the threshold");
  });
  if (summary.kind == Summary::Kind::rounded) {
    sections.read(kUpperCounts, [&](BinaryReader& in) {
      summary.count_upper = summary.sets.count;
      for (std::size_t node = 1; node < summary.count_upper.size(); ++node)
        summary.count_upper[node] +=
            in.number_below(rows - summary.sets.count[node] + 1, "a count is above the total");
    });
  }
  if (!budget && sections.has(kCut)) {
    sections.read(kCut, [&](BinaryReader& in) {
      if (const std::uint64_t size = in.number(); size != 0) summary.max_size = size;
      summary.omits = kOmissions.at(in.number_below(kOmissions.size(), "what it omits is unknown"));
    });
  }
  if (sections.has(kOmittedNames))
    sections.read(kOmittedNames, [&](BinaryReader& in) { read_omissions(in, summary); });
  summary.vocabulary.mark_split_values();
  sections.refuse_unknown();
  return summary;
}

Summary read_summary(const std::string& path, const Run& run) {
  return decode_summary(read_bytes(path, run), display_name(path));
}

bool is_summary_file(const std::string& path, const Run& run) {
  if (equal_ignoring_case(std::filesystem::path(path).extension().string(), ".fqb")) return true;
  std::error_code unreadable;
  return path != "-" && std::filesystem::is_regular_file(path, unreadable) &&
         open_bytes(path, run)->peek(kSummarySignature.size()) == kSummarySignature;
}

}  // namespace fb
