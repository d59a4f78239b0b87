// The readers of rows: delimited text in each layout, workbooks, and other miners' listings.
#include <zlib-ng.h>

#include <array>
#include <map>
#include <set>

#include "base/binary.h"
#include "io/data/read_data.h"
#include "io/escape.h"
#include "io/input.h"
#include "io/listing/listing_file.h"
#include "oracles.h"
#include "release/read_release.h"
#include "target.h"

namespace fb::fuzz {
namespace {

using Baskets = std::vector<std::set<std::string>>;

// One a line, as a name and a value.
ReadOptions options_in(std::string_view text) {
  ReadOptions options;
  const std::map<std::string_view, std::string*> single{{"basket", &options.basket},
                                                        {"item", &options.item},
                                                        {"weight", &options.weight},
                                                        {"separator", &options.separator}};
  const std::map<std::string_view, std::vector<std::string>*> repeated{{"where", &options.where},
                                                                       {"columns", &options.columns},
                                                                       {"drop", &options.drop},
                                                                       {"bins", &options.bins}};
  for (const auto& [number, line] : split_lines(text)) {
    const std::string_view name = line.substr(0, line.find(' '));
    const std::string value(line.substr(std::min(line.size(), name.size() + 1)));
    if (single.contains(name)) *single.at(name) = value;
    if (repeated.contains(name)) repeated.at(name)->push_back(value);
    if (name == "layout") options.layout = static_cast<Layout>(value.size() % 4);
    if (name == "skip") options.skip = value.size();
    if (name == "missing") options.missing = {value};
    if (name == "keep-empty") options.keep_empty = true;
  }
  return options;
}

Dataset read_file(std::string_view bytes, const ReadOptions& options) {
  const std::string path = scratch_file("data.txt", bytes);
  return read_data(open_cells(path, options, one_thread()), options, one_thread()).dataset;
}

Baskets checked_rows(const Dataset& data) {
  const Vocabulary& vocabulary = data.vocabulary;
  require_printable(vocabulary);
  require(data.weights.empty() || data.weights.size() == data.rows());
  Baskets rows(data.rows());
  for (std::size_t row = 0; row < data.rows(); ++row) {
    // No attribute comes twice in a row.
    for (const Item item : data.row(row))
      require(rows[row].insert(vocabulary.schema[vocabulary.items.at(item).attribute].name).second);
  }
  for (const BlankCells& blanks : data.blanks) {
    for (const std::uint64_t row : blanks.rows)
      require(!rows.at(row).contains(vocabulary.schema[blanks.attribute].name));
  }
  return rows;
}

void check_data(std::string_view bytes, const ReadOptions& options) {
  const auto data = unless_refused([&] { return read_file(bytes, options); });
  if (!data) return;
  const Baskets rows = checked_rows(*data);
  if (!data->vocabulary.baskets) return;
  // The first line keeps a name from being taken for the signature of another format.
  std::string csv = "é\n";
  for (const std::set<std::string>& row : rows) {
    for (const std::string& name : row) append_csv(csv, name), csv += ',';
    csv += '\n';
  }
  const ReadOptions literal{
      .layout = Layout::baskets, .keep_empty = true, .separator = ",", .encoding = "UTF-8", .skip = 1};
  require(checked_rows(read_file(csv, literal)) == rows, csv);
}

// Stored, with true checksums, so that a change reaches the XML.
std::string zipped(const std::map<std::string_view, std::string_view>& members) {
  BinaryWriter file;
  BinaryWriter directory;
  for (const auto& [name, content] : members) {
    BinaryWriter sizes{std::string(10, '\0')};
    sizes.fixed(zng_crc32_z(0, reinterpret_cast<const std::uint8_t*>(content.data()), content.size()), 4);
    for (const std::size_t size : {content.size(), content.size(), name.size()}) sizes.fixed(size, 4);
    directory.bytes.append("PK\1\2..").append(sizes.bytes).append(10, '\0');
    directory.fixed(file.bytes.size(), 4);
    directory.bytes += name;
    file.bytes.append("PK\3\4").append(sizes.bytes).append(name).append(content);
  }
  const std::size_t start = file.bytes.size();
  file.bytes.append(directory.bytes).append("PK\5\6").append(12, '\0');
  file.fixed(start, 6);
  return file.bytes;
}

// The file, then its options.
const Target data("data", [](std::string_view input) {
  const auto files = split_files(input, 2);
  check_data(files[0], options_in(files[1]));
});

// The sheet, the shared strings, the styles, the list of sheets, and a part that the sheet links to. It is
// read as data and as a published table.
const Target xlsx("xlsx", [](std::string_view input) {
  const auto files = split_files(input, 5);
  const std::string workbook =
      zipped({{"xl/_rels/workbook.xml.rels", R"(<r><r Id="1" Type="/worksheet" Target="a"/>
                      <r Type="/sharedStrings" Target="b"/><r Type="/styles" Target="c"/></r>)"},
              {"xl/_rels/a.rels", R"(<r Type="/table" Target="d"/>)"},
              {"xl/a", files[0]},
              {"xl/b", files[1]},
              {"xl/c", files[2]},
              {"xl/workbook.xml", files[3]},
              {"xl/d", files[4]}});
  check_data(workbook, {});
  ReleaseSpec spec =
      parse_release_file("[[table]]\nfile = 't'\nrows = ['a']\nmarkers = { x = '>=0' }", "input");
  spec.tables[0].path = scratch_file("t.xlsx", workbook);
  if (const auto facts = unless_refused([&] { return read_release(spec, one_thread()); }))
    require_printable(*facts);
});

const Target listing("listing", [](std::string_view input) {
  constexpr std::uint64_t kRows = 20;
  const std::string path = scratch_file("listing.txt", input);
  unless_refused([&] { return looks_like_listing(path, one_thread()); });
  const auto read =
      unless_refused([&] { return read_listing(path, {.rows = kRows, .min_count = 2}, one_thread()); });
  if (!read) return;
  require(checked_rows(read->sets).size() == read->lower.size());
  for (std::size_t set = 0; set < read->lower.size(); ++set)
    require(2 <= read->lower[set] && read->lower[set] <= read->upper[set] && read->upper[set] <= kRows);
});

}  // namespace
}  // namespace fb::fuzz
