#include <gmock/gmock.h>

#include <array>

#include "io/input.h"
#include "io/record_writer.h"
#include "io/temporary_file.h"

namespace fb {
namespace {

std::string written(Format format) {
  freqbound::StringSink sink;
  RecordWriter writer(sink, format, {"name", "count", "items"});
  writer.text("=1+\"2\"").number(1204).list(std::array<std::string_view, 2>{"a", "b,c"});
  writer.text("日本\n").null().omit();
  writer.finish();
  return sink.text();
}

TEST(RecordWriter, WritesEachFormat) {
  EXPECT_EQ(written(Format::table), "name    count  items\n=1+\"2\"   1204  a & b,c\n日本\\n\n");
  EXPECT_EQ(written(Format::csv), "name,count,items\n\"'=1+\"\"2\"\"\",1204,\"a & b,c\"\n\"日本\n\",,\n");
  EXPECT_EQ(written(Format::jsonl), R"({"name": "=1+\"2\"", "count": 1204, "items": ["a", "b,c"]})"
                                    "\n"
                                    R"({"name": "日本\n", "count": null})"
                                    "\n");
}

TEST(RecordWriter, StreamsALongTable) {
  freqbound::StringSink sink;
  RecordWriter writer(sink, Format::table, {"number"});
  for (std::uint64_t i = 0; i < 3 * RecordWriter::kMeasuredRecords; ++i) writer.number(i);
  EXPECT_FALSE(sink.text().empty());
  writer.finish();
  EXPECT_EQ(split_lines(sink.text()).size(), 3 * RecordWriter::kMeasuredRecords + 1);
  EXPECT_TRUE(sink.text().ends_with("\n 29999\n"));
}

TEST(OutputFile, KeepsTheOldFileUntilItCommits) {
  const TemporaryFile file("old");
  OutputFile(file.path()).write("abandoned");
  OutputFile output(file.path());
  output.write("new");
  EXPECT_EQ(read_bytes(file.path(), fb::Run()), "old");
  output.commit();
  EXPECT_EQ(read_bytes(file.path(), fb::Run()), "new");
}

TEST(Text, SplitsAtEveryKindOfLineEnd) {
  std::vector<std::string_view> texts;
  for (const Line& line : split_lines("a\r\nb\rc\n\nd")) texts.push_back(line.text);
  EXPECT_THAT(texts, ::testing::ElementsAre("a", "b", "c", "", "d"));
}

TEST(Text, ReadsUtf8WhereverItsOnlyWideCharacterStands) {
  for (const std::string wide : {"é", "ü", "’", "€", "ï", "👨", "ไ", "日"}) {
    for (const std::size_t before : {0, 4095, 70'000}) {
      const std::string text =
          std::string(before, 'a').append(wide).append(8190, 'b').append(wide).append("\n");
      EXPECT_TRUE(read_text(TemporaryFile(text).path(), fb::Run()) == text) << wide << before;
    }
  }
}

}  // namespace
}  // namespace fb
