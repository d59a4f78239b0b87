#include "mine/depth/sorted_line_reporter.h"

#include <memory>
#include <utility>

#include "kernels/masks.h"
#include "mine/depth/line_text.h"

namespace fb {
namespace {

struct PreparedSortedStyle {
  FramedNames names;
  std::size_t separator;
  std::vector<std::uint32_t> places;
  std::function<std::string(std::uint64_t)> opening;
};

class SortedLineReporter final : public Reporter {
 public:
  explicit SortedLineReporter(std::shared_ptr<const PreparedSortedStyle> style)
      : style_(std::move(style)), openings_(style_->opening) {}

  void report(std::span<const Rank> chosen, std::size_t /*unchanged*/, std::span<const Rank> optional,
              std::uint64_t count, ByteBuffer& out) override {
    // A key is the item's place, and then the bit of the choice that it needs.
    keys_.clear();
    for (const Rank rank : chosen) keys_.push_back(std::uint64_t{style_->places[rank]} << kMaxOptional);
    for (std::size_t i = 0; i < optional.size(); ++i)
      keys_.push_back(std::uint64_t{style_->places[optional[i]]} << kMaxOptional | 1U << i);
    const std::size_t size = keys_.size();
    keys_.resize(size + kMaskSlack);
    sort_keys(keys_.data(), size, sorted_.make_room(size + kMaskSlack));

    const std::string_view opening = openings_[count];
    std::size_t longest = opening.size();
    Part* const parts = parts_.make_room(size);
    for (std::size_t i = 0; i < size; ++i) {
      parts[i] = {style_->names[sorted_[i] >> kMaxOptional], sorted_[i] % (1U << kMaxOptional)};
      longest += parts[i].text.size();
    }
    char* next = out.reserve((longest << optional.size()) + kTextSlack);
    const std::size_t separator = style_->separator;
    for (std::uint64_t choice = 0; choice < 1U << optional.size(); ++choice) {
      next = copy_text<32>(opening.data(), opening.size(), next);
      for (const auto& [text, needs] : std::span(parts, size)) {
        copy_text<32>(text.data(), text.size(), next);
        next += text.size() & -std::size_t{(needs & ~choice) == 0};
      }
      next -= separator;
      *next++ = '\n';
    }
    out.end_at(next);
  }

 private:
  struct Part {
    std::string_view text;
    std::uint64_t needs;
  };

  std::shared_ptr<const PreparedSortedStyle> style_;
  CountTexts openings_;
  std::vector<std::uint64_t> keys_;
  Buffer<std::uint64_t> sorted_;
  Buffer<Part> parts_;
};

}  // namespace

Destination to_sorted_lines(const SortedLineStyle& style, std::function<void(std::string_view)> write) {
  auto prepared = std::make_shared<const PreparedSortedStyle>(PreparedSortedStyle{
      {"", style.names, style.separator}, style.separator.size(), style.places, style.opening});
  return {[prepared = std::move(prepared)] { return std::make_unique<SortedLineReporter>(prepared); },
          std::move(write)};
}

}  // namespace fb
