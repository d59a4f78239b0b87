#include "freqbound/data.h"

#include <gmock/gmock.h>

#include <cmath>
#include <list>

#include "freqbound/count.h"
#include "io/data/arrow_abi.h"

namespace freqbound {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> counts(const Data& data, const std::vector<std::string>& queries) {
  std::vector<std::string> values;
  for (const Count& answer : count(data, make_queries(queries)))
    values.push_back(answer.count.value_or(Count::Value{}).exact);
  return values;
}

// Builds one record batch, and streams it twice.
class Frame {
 public:
  struct Column {
    ArrowSchema type{};
    ArrowArray array{};
    std::vector<const void*> buffers;
    std::vector<ArrowSchema*> child_types;
    std::vector<ArrowArray*> children;

    void adopt(Column& child) {
      child_types.push_back(&child.type);
      children.push_back(&child.array);
      type.children = child_types.data();
      array.children = children.data();
      type.n_children = array.n_children = std::ssize(children);
    }
  };

  Frame(std::int64_t rows, std::int64_t offset) : root_(&column("+s", rows, {nullptr})) {
    root_->array.offset = offset;
  }

  template <class Element>
  const void* keep(std::initializer_list<Element> elements) {
    return kept_
        .emplace_back(reinterpret_cast<const char*>(std::data(elements)),
                      reinterpret_cast<const char*>(std::end(elements)))
        .data();
  }

  Column& column(const char* format, std::int64_t length, std::vector<const void*> buffers) {
    Column& made = columns_.emplace_back();
    made.buffers = std::move(buffers);
    made.type.format = format;
    made.type.release = [](ArrowSchema* type) { type->release = nullptr; };
    made.array.length = length;
    made.array.null_count = made.buffers[0] == nullptr ? 0 : -1;
    made.array.buffers = made.buffers.data();
    made.array.release = [](ArrowArray* array) { array->release = nullptr; };
    return made;
  }

  Column& add(const char* name, const char* format, std::vector<const void*> buffers) {
    Column& made = column(format, root_->array.length + root_->array.offset, std::move(buffers));
    made.type.name = name;
    root_->adopt(made);
    return made;
  }

  Data read(const ReadOptions& options = {}) {
    batches_ = 2;
    ArrowArrayStream stream{
        [](ArrowArrayStream* self, ArrowSchema* type) { return *type = of(self).root_->type, 0; },
        [](ArrowArrayStream* self, ArrowArray* array) {
          return *array = of(self).batches_-- > 0 ? of(self).root_->array : ArrowArray{}, 0;
        },
        nullptr, [](ArrowArrayStream* self) { ++of(self).releases; }, this};
    return Data::from_arrow(stream, options);
  }

  int releases = 0;

 private:
  static Frame& of(ArrowArrayStream* stream) { return *static_cast<Frame*>(stream->private_data); }

  std::list<std::vector<char>> kept_;
  std::list<Column> columns_;
  Column* root_;
  int batches_ = 0;
};

TEST(ArrowData, ReadsATableOfEveryKindOfColumn) {
  Frame frame(3, 1);
  frame.add("flag", "b", {frame.keep<std::uint8_t>({0b0111}), frame.keep<std::uint8_t>({0b1011})});
  frame.add("age", "g", {nullptr, frame.keep({99.0, 17.0, 40.5, std::nan("")})});
  frame.add("day", "tdD", {nullptr, frame.keep<std::int32_t>({0, 19783, 19783, -1})});
  frame.add("price", "d:9,2,64", {nullptr, frame.keep<std::int64_t>({0, 250, -5, 300})});
  Frame::Column& coded = frame.add("town", "c", {nullptr, frame.keep<std::int8_t>({0, 1, 1, 2})});
  Frame::Column& towns =
      frame.column("u", 3, {nullptr, frame.keep<std::int32_t>({0, 3, 8, 12}), "AyrBath York"});
  coded.type.dictionary = &towns.type;
  coded.array.dictionary = &towns.array;

  EXPECT_THAT(frame.read({.bins = {"age=18"}}).items(),
              ElementsAre("flag", "age=\"<18\"", "age=\">=18\"", "day=\"1969-12-31\"", "day=\"2024-03-01\"",
                          "price=3", "price=\"-0.05\"", "price=2.5", "town=Bath", "town=York"));
  EXPECT_THAT(counts(frame.read(), {"true", "flag", "flag=0", "age=17", "town=Bath"}),
              ElementsAre("6", "2", "2", "2", "4"));
  EXPECT_EQ(frame.read({.where = {"age>18"}}).rows(), 2U);
  EXPECT_THAT(counts(frame.read({.basket = "day", .item = "town"}), {"true", "Bath"}), ElementsAre("2", "1"));
  EXPECT_THROW(frame.read({.drop = {"nothing"}}), InputError);
  EXPECT_EQ(frame.releases, 5);
}

TEST(ArrowData, ReadsListsAsBaskets) {
  Frame frame(3, 0);
  frame.add("shop", "l", {nullptr, frame.keep<std::int64_t>({1, 2, 2})});
  const std::uint32_t tea = 't' | 'e' << 8 | 'a' << 16;
  const void* views = frame.keep<std::uint32_t>({3, tea, 0, 0, 13, 0, 0, 2, 3, tea, 0, 0, 3, tea, 0, 0});
  Frame::Column& lists = frame.add("items", "+l", {nullptr, frame.keep<std::int32_t>({0, 3, 3, 4})});
  lists.adopt(frame.column("vu", 4, {nullptr, views, "..lemon drizzle"}));

  EXPECT_THAT(counts(frame.read(), {"true", "tea", "\"lemon drizzle\""}), ElementsAre("4", "4", "2"));
  EXPECT_THAT(counts(frame.read({.where = {"shop=2"}, .keep_empty = true}), {"true", "tea"}),
              ElementsAre("4", "2"));
  EXPECT_THAT([&] { frame.read({.layout = Layout::table}); },
              ThrowsMessage<InputError>(HasSubstr("holds lists")));
}

TEST(CsrData, KeepsEmptyRowsAndUnusedNames) {
  const std::vector<std::int32_t> starts{0, 3, 3, 4};
  const Data data = Data::from_csr(starts, std::vector<std::int32_t>{2, 0, 2, 0}, {"milk", "jam", "bread"});
  EXPECT_THAT(data.items(), ElementsAre("bread", "jam", "milk"));
  EXPECT_THAT(counts(data, {"true", "bread", "jam", "bread given milk"}), ElementsAre("3", "1", "0", "1/2"));
  EXPECT_THROW(Data::from_csr(starts, std::vector<std::int32_t>{2, 0, 3, 0}, {"a", "b", "c"}), InputError);
  EXPECT_THROW(Data::from_csr(starts, std::vector<std::int32_t>{0}, {"a"}), InputError);
}

}  // namespace
}  // namespace freqbound
