#include "io/json.h"

#include <utility>
#include <vector>

#include "base/errors.h"

namespace fb {
namespace {

using Json = nlohmann::json;

// The library's own way to watch the depth takes quadratic time on a long list of objects.
class Builder final : public Json::json_sax_t {
 public:
  explicit Builder(Json& root) : next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double /*value*/, const std::string& written) override { return add(written); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    next_ = &(*open_.back())[name];
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    fail("{}", json_problem(error));
  }

 private:
  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }
  bool open(Json empty) {
    if (open_.size() == kMaxJsonNesting) fail("JSON may nest at most {} deep", kMaxJsonNesting);
    add(std::move(empty));
    open_.push_back(next_);
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  Json* next_;
  std::vector<Json*> open_;
};

}  // namespace

Json parse_json(std::string_view text) {
  Json root;
  Builder builder(root);
  Json::sax_parse(text, &builder);
  return root;
}

std::string json_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string json_problem(const Json::exception& error) {
  constexpr std::size_t kLongest = 300;
  const std::string_view message = error.what();
  // What it quotes may end inside a character.
  std::string problem(message.substr(message.find("] ") + 2, kLongest));
  std::erase_if(problem, [](char c) { return (c & 0x80) != 0; });
  return problem;
}

}  // namespace fb
