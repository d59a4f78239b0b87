#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "base/errors.h"
#include "io/data/read_data.h"
#include "io/escape.h"
#include "io/temporary_file.h"

namespace fb {
namespace {

using Baskets = std::vector<std::set<std::string>>;

Reading read_text_as(const std::string& text, const ReadOptions& options, unsigned threads = 0) {
  freqbound::Control control;
  control.threads = threads;
  const fb::Run run(control);
  return read_data(open_cells(TemporaryFile(text).path(), options, run), options, run);
}

Baskets baskets_of(const Dataset& data) {
  Baskets baskets(data.rows());
  for (std::size_t row = 0; row < data.rows(); ++row) {
    for (const Item item : data.row(row)) {
      const Atom atom = data.vocabulary.items[item];
      const Attribute& attribute = data.vocabulary.schema[atom.attribute];
      EXPECT_TRUE(
          baskets[row]
              .insert(attribute.name + (attribute.categorical() ? "=" + attribute.values[atom.value] : ""))
              .second);
    }
  }
  return baskets;
}

// Writes names in the many ways that CSV allows.
class Speller {
 public:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string name() {
    static const std::vector<std::string> kStems{
        "", "a", "two words", "6\" oak", "x,y", "crème", "a long name with some words in it", "=1+", "'@"};
    return kStems[below(kStems.size())] + std::to_string(below(1 + below(3000)));
  }

  std::string cell(const std::string& name) {
    std::string text;
    append_csv(text, name);
    if (!text.starts_with('"') && below(3) == 0) text = '"' + text + '"';
    // A line end inside quotes reads as a space.
    for (char& c : text) c = c == ' ' && text[0] == '"' && below(2) == 0 ? '\n' : c;
    return std::string(below(8) / 7, ' ') + text + std::string(below(8) / 7, ' ');
  }

  std::string line_end() { return std::vector<std::string>{"\n", "\r\n", "\r"}[below(3)]; }

 private:
  std::mt19937_64 random_{1};
};

constexpr std::size_t kManyWaves = 3 << 20;

TEST(Reading, BasketsMatchAPlainModelOnAnyNumberOfThreads) {
  Speller speller;
  std::string text;
  Baskets expected;
  while (text.size() < kManyWaves) {
    std::set<std::string> basket;
    for (std::size_t left = speller.below(8); left > 0; --left)
      text += speller.cell(*basket.insert(speller.name()).first) + ",";
    text += speller.line_end();
    if (!basket.empty()) expected.push_back(basket);
  }
  const Dataset alone = read_text_as(text, {.layout = Layout::baskets, .separator = ","}, 1).dataset;
  EXPECT_TRUE(baskets_of(alone) == expected);
  EXPECT_TRUE(read_text_as(text, {.layout = Layout::baskets, .separator = ","}).dataset.entries ==
              alone.entries);
}

TEST(Reading, LongLinesMatchAPlainModel) {
  Speller speller;
  std::string text = "note,basket,n,item\n";
  std::map<std::string, std::size_t> places;
  Baskets expected;
  for (std::string basket = "first"; text.size() < kManyWaves;) {
    if (speller.below(3) == 0) basket = speller.name();
    const std::string item = speller.name();
    const std::size_t quantity = speller.below(5);
    text += fmt::format("{},{},{},{}", speller.cell("a, b c"), speller.cell(basket), quantity,
                        speller.cell(item)) +
            speller.line_end();
    if (places.emplace(basket, places.size()).second) expected.emplace_back();
    if (quantity != 0) expected[places[basket]].insert(item);
  }
  std::erase(expected, std::set<std::string>());
  for (const unsigned threads : {1U, 0U})
    EXPECT_TRUE(baskets_of(read_text_as(text, {.basket = "basket", .item = "item", .where = {"n>0"}}, threads)
                               .dataset) == expected);
}

TEST(Reading, TablesMatchAPlainModel) {
  Speller speller;
  std::string text = "flag,late,word\n";
  Baskets expected;
  std::vector<std::uint64_t> blank_flags;
  while (text.size() < kManyWaves) {
    const std::string flag = std::vector<std::string>{"0", "0", "1", ""}[speller.below(4)];
    // It looks yes/no for most of the file.
    const std::string late = std::to_string(speller.below(text.size() > kManyWaves - 1000 ? 3 : 2));
    const std::string word = speller.name();
    text += fmt::format("{},{},{}", flag, late, speller.cell(word)) + speller.line_end();
    if (flag.empty()) blank_flags.push_back(expected.size());
    expected.push_back({"late=" + late, "word=" + word});
    if (flag == "1") expected.back().insert("flag");
  }
  const Dataset data = read_text_as(text, {}).dataset;
  EXPECT_TRUE(baskets_of(data) == expected);
  ASSERT_EQ(data.blanks.size(), 1U);
  EXPECT_TRUE(data.blanks[0].rows == blank_flags);
}

TEST(Reading, NamesTheLineOfAFaultFarIntoAFile) {
  std::string rows = "a,b\n";
  for (int i = 0; i < 200'000; ++i) rows += "1,\"two\nlines\"\n";
  const std::map<std::string, std::string> faults{{"1,2,3\n", "has 3 cells"},
                                                  {"1\n", "has 1 cell"},
                                                  {"x,2\n", "must be a number"},
                                                  {"1,\"open\n", "does not close"}};
  for (const auto& [fault, message] : faults) {
    const std::string text = rows + fault + rows.substr(4);
    EXPECT_THAT([&] { read_text_as(text, {.where = {"a>0"}}); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::HasSubstr("line 400002"), testing::HasSubstr(message))));
  }
}

TEST(Reading, TakesARecordLongerThanAWave) {
  std::string text = "x,y\n\"";
  for (int i = 0; i < 500'000; ++i) text += "a,b\n";
  text += "\",z\n";
  for (int i = 0; i < 300'000; ++i) text += std::to_string(i) + ",";
  const Dataset data = read_text_as(text, {.layout = Layout::baskets, .separator = ","}).dataset;
  EXPECT_THAT(data.row_starts, testing::ElementsAre(0, 2, 4, 300'004));
}

TEST(Reading, AWeightedTableKeepsEveryNameAsItWasWritten) {
  const std::set<std::string> names{"NA", " a",  "a",    "A", "\"a\"", "=1",  "'=1", "''=1", "-1",
                                    "-x", "a;b", "a\tb", "1", "true",  "# c", "é",   "'"};
  std::string text = "id,_weight\n";
  Baskets expected;
  for (const std::string& name : names) {
    append_csv(text, name);
    text += ",1/3\n";
    expected.push_back({"id=" + name});
  }
  const Dataset data = read_text_as(text, {}).dataset;
  EXPECT_EQ(baskets_of(data), expected);
  EXPECT_EQ(data.weights, std::vector<Rational>(names.size(), Rational(1, 3)));
}

TEST(Grid, GivesEachRowItsLine) {
  const Grid grid = read_grid(open_cells(
      memory_stream("Title\r\n\r\narea;\"two\nlines\"\r\nWest; \"1,204\" "), "text", {}, fb::Run()));
  ASSERT_EQ(grid.size(), 4U);
  EXPECT_THAT(grid[2].cells, testing::ElementsAre("area", "two lines"));
  EXPECT_THAT(grid[3].cells, testing::ElementsAre("West", "1,204"));
  EXPECT_EQ(grid[3].line, 5U);
}

TEST(CellText, ReadsNumbersOnlyWhereTheyAreClear) {
  EXPECT_EQ(cell_number("2,5"), Rational(5, 2));
  EXPECT_EQ(cell_number("0,125"), Rational(1, 8));
  EXPECT_EQ(cell_number("1,234.5"), Rational(2469, 2));
  EXPECT_EQ(cell_number("1.234,5"), Rational(2469, 2));
  EXPECT_EQ(cell_number("\u22121,234,567"), Rational(-1234567));
  for (const char* text : {"1,234", "1,2,3", "1.2,3", "12E45678", "e", ",", "inf"})
    EXPECT_FALSE(cell_number(text)) << text;
}

}  // namespace
}  // namespace fb
