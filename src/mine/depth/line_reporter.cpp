// Formats no item and next to no number twice: a line is copied from the text of the chosen items, which
// changes only at its end, or from a line just written.
#include "mine/depth/line_reporter.h"

#include <algorithm>
#include <array>

#include "mine/depth/line_text.h"

namespace fb {
namespace {

struct PreparedStyle {
  explicit PreparedStyle(const LineStyle& style)
      : opened(style.opening, style.names, style.separator),
        opening(style.opening),
        separator(style.separator.size()),
        closing(style.closing) {}

  FramedNames opened;
  std::string opening;
  std::size_t separator;
  std::function<std::string(std::uint64_t)> closing;
};

class LineReporter final : public Reporter {
 public:
  explicit LineReporter(std::shared_ptr<const PreparedStyle> style)
      : style_(std::move(style)), closings_(style_->closing) {
    std::ranges::copy(style_->opening,
                      chosen_text_.make_room(style_->opening.size() + style_->opened.bytes()));
    chosen_ends_.make_room(style_->opened.size() + 1)[0] = style_->opening.size();
  }

  void report(std::span<const Rank> chosen, std::size_t unchanged, std::span<const Rank> optional,
              std::uint64_t count, ByteBuffer& out) override {
    const PreparedStyle& style = *style_;
    const std::size_t opening = style.opening.size();
    char* const text = chosen_text_.data();
    std::size_t end = chosen_ends_[unchanged];
    const std::size_t kept = end;
    std::size_t longest = end + CountTexts::kLongest;
    for (const Rank rank : chosen.subspan(unchanged)) longest += style.opened[rank].size();
    for (const Rank rank : optional) longest += style.opened[rank].size();
    char* const first = out.reserve((longest << optional.size()) + kTextSlack);

    // New items go to the line and to the text alike, since reading back what was just written is slow.
    copy_text<kTextSlack>(text, kept, first);
    for (std::size_t i = unchanged; i < chosen.size(); ++i) {
      const std::string_view name = style.opened[chosen[i]];
      copy_text<16>(name.data() + opening, name.size() - opening, first + end);
      copy_text<16>(name.data() + opening, name.size() - opening, text + end);
      end += name.size() - opening;
      chosen_ends_[i + 1] = end;
    }
    const std::string_view closing = closings_[count];
    char* next = copy_text<16>(closing.data(), closing.size(), first + end - style.separator);

    std::array<const char*, (1 << kMaxOptional) + 1> starts;
    starts[0] = first;
    starts[1] = next;
    std::size_t lines = 1;
    for (const Rank rank : optional) {
      const std::string_view name = style.opened[rank];
      for (std::size_t line = 0; line < lines; ++line) {
        const char* const rest = starts[line] + opening;
        next = copy_text<16>(name.data(), name.size(), next);
        next = copy_text<kTextSlack>(rest, static_cast<std::size_t>(starts[line + 1] - rest), next);
        starts[lines + line + 1] = next;
      }
      lines *= 2;
    }
    out.end_at(next);
  }

 private:
  std::shared_ptr<const PreparedStyle> style_;
  Buffer<char> chosen_text_;
  // By number of chosen items.
  Buffer<std::size_t> chosen_ends_;
  CountTexts closings_;
};

}  // namespace

Destination to_lines(const LineStyle& style, std::function<void(std::string_view)> write) {
  return {[prepared = std::make_shared<const PreparedStyle>(style)] {
            return std::make_unique<LineReporter>(prepared);
          },
          std::move(write)};
}

}  // namespace fb
