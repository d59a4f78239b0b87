// Formats no item and next to no number twice: a line is copied from the text of the chosen items, which
// changes only at its end, or from a line just written.
#include "mine/depth/line_reporter.h"

#include <algorithm>
#include <array>

#include "base/errors.h"

namespace fb {
namespace {

// Copies run in whole chunks, so every buffer has this much room past its end.
constexpr std::size_t kSlack = 64;

template <std::size_t Chunk>
char* copy_text(const char* from, std::size_t size, char* to) {
  std::size_t done = 0;
  do {
    std::array<char, Chunk> chunk;
    std::memcpy(chunk.data(), from + done, Chunk);
    std::memcpy(to + done, chunk.data(), Chunk);
    done += Chunk;
  } while (done < size);
  return to + size;
}

// Each name with the opening before it and the separator after it.
struct PreparedStyle {
  explicit PreparedStyle(const LineStyle& style)
      : opening(style.opening.size()), separator(style.separator.size()), closing(style.closing) {
    text = style.opening;
    for (const std::string& name : style.names) {
      starts.push_back(text.size());
      text.append(style.opening).append(name).append(style.separator);
    }
    starts.push_back(text.size());
    text.append(kSlack, ' ');
  }

  [[nodiscard]] std::string_view opened(Rank rank) const {
    return {text.data() + starts[rank], starts[rank + 1] - starts[rank]};
  }

  std::size_t opening;
  std::size_t separator;
  std::function<std::string(std::uint64_t)> closing;
  std::string text;
  std::vector<std::size_t> starts;
};

class LineReporter final : public Reporter {
 public:
  explicit LineReporter(std::shared_ptr<const PreparedStyle> style)
      : style_(std::move(style)), closings_(kClosings + 1) {
    std::memcpy(chosen_text_.make_room(style_->text.size()), style_->text.data(), style_->opening);
    chosen_ends_.make_room(style_->starts.size())[0] = style_->opening;
  }

  void report(std::span<const Rank> chosen, std::size_t unchanged, std::span<const Rank> optional,
              std::uint64_t count, ByteBuffer& out) override {
    const PreparedStyle& style = *style_;
    const std::size_t opening = style.opening;
    char* const text = chosen_text_.data();
    std::size_t end = chosen_ends_[unchanged];
    const std::size_t kept = end;
    std::size_t longest = end + sizeof(Closing);
    for (const Rank rank : chosen.subspan(unchanged)) longest += style.opened(rank).size();
    for (const Rank rank : optional) longest += style.opened(rank).size();
    char* const first = out.reserve((longest << optional.size()) + kSlack);

    // New items go to the line and to the text alike, since reading back what was just written is slow.
    copy_text<kSlack>(text, kept, first);
    for (std::size_t i = unchanged; i < chosen.size(); ++i) {
      const std::string_view name = style.opened(chosen[i]);
      copy_text<16>(name.data() + opening, name.size() - opening, first + end);
      copy_text<16>(name.data() + opening, name.size() - opening, text + end);
      end += name.size() - opening;
      chosen_ends_[i + 1] = end;
    }
    const Closing& closing = closing_for(count);
    char* next = copy_text<16>(closing.text.data(), closing.size, first + end - style.separator);

    std::array<const char*, (1 << kMaxOptional) + 1> starts;
    starts[0] = first;
    starts[1] = next;
    std::size_t lines = 1;
    for (const Rank rank : optional) {
      const std::string_view name = style.opened(rank);
      for (std::size_t line = 0; line < lines; ++line) {
        const char* const rest = starts[line] + opening;
        next = copy_text<16>(name.data(), name.size(), next);
        next = copy_text<kSlack>(rest, static_cast<std::size_t>(starts[line + 1] - rest), next);
        starts[lines + line + 1] = next;
      }
      lines *= 2;
    }
    out.end_at(next);
  }

 private:
  static constexpr std::size_t kClosings = 4096;

  // A count of 0 is never reported.
  struct Closing {
    std::uint64_t count = 0;
    std::uint8_t size = 0;
    std::array<char, LineStyle::kMaxClosing> text{};
  };

  const Closing& closing_for(std::uint64_t count) {
    Closing& closing = closings_[count % kClosings];
    if (closing.count != count) {
      const std::string text = style_->closing(count);
      ensure(text.size() <= closing.text.size(), "the end of a line is short");
      closing.count = count;
      closing.size = static_cast<std::uint8_t>(text.size());
      std::ranges::copy(text, closing.text.begin());
    }
    return closing;
  }

  std::shared_ptr<const PreparedStyle> style_;
  Buffer<char> chosen_text_;
  // By number of chosen items.
  Buffer<std::size_t> chosen_ends_;
  std::vector<Closing> closings_;
};

}  // namespace

Destination to_lines(const LineStyle& style, std::function<void(std::string_view)> write) {
  return {[prepared = std::make_shared<const PreparedStyle>(style)] {
            return std::make_unique<LineReporter>(prepared);
          },
          std::move(write)};
}

}  // namespace fb
