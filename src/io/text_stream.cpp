#include "io/text_stream.h"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::size_t kEncodingSampleBytes = 1 << 13;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string encoding_of(std::string_view sample) {
  // uchardet is for legacy encodings: it misjudges UTF-8 that has few accents, or emoji.
  if (is_utf8(sample)) return "UTF-8";
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), &uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

// ASCII is the same in every encoding that has no byte-order mark, so the question waits for other bytes.
class TextStream final : public ByteStream {
 public:
  TextStream(std::unique_ptr<ByteStream> bytes, std::string name, std::string encoding, const Run& run)
      : bytes_(std::move(bytes)), name_(std::move(name)), encoding_(std::move(encoding)), run_(run) {
    if (!encoding_.empty()) open_converter();
  }
  ~TextStream() override {
    if (converter_ != nullptr) iconv_close(converter_);
  }

  [[nodiscard]] std::uint64_t size_hint() const override { return bytes_->size_hint(); }
  [[nodiscard]] std::uint64_t least_size() const override { return bytes_->least_size(); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    while (ready_.empty()) {
      if (converter_ != nullptr) {
        if (!convert_block()) return 0;
        continue;
      }
      const std::size_t got = bytes_->read(into, size);
      const std::string_view text(into, got);
      const std::size_t ascii = encoding_.empty() ? ascii_length(text) : got;
      if (ascii == got) return got;
      const std::size_t line_start = text.find_last_of("\r\n", ascii) + 1;
      raw_ = text.substr(line_start);
      identify(ascii - line_start);
      if (line_start != 0) return line_start;
    }
    const std::size_t given = ready_.copy(into, size);
    ready_.remove_prefix(given);
    return given;
  }

  void identify(std::size_t first_wide) {
    constexpr std::size_t kContext = 256;
    read_block();
    std::string_view sample = std::string_view(raw_).substr(first_wide - std::min(first_wide, kContext));
    // The sample must not end inside a character.
    if (sample.size() > kEncodingSampleBytes) {
      std::size_t end = kEncodingSampleBytes;
      while (end > kEncodingSampleBytes - 3 && (sample[end] & 0xC0) == 0x80) --end;
      sample = sample.substr(0, end);
    }
    encoding_ = encoding_of(sample);
    if (encoding_.empty())
      fail("{}: cannot tell the encoding; if it is text, save it as UTF-8 (or for data, give --encoding)",
           name_);
    if (encoding_ == "UTF-8") return offer(raw_);
    open_converter();
    run_.note(fmt::format("{} is not UTF-8; reading it as {}", name_, encoding_));
  }

  void open_converter() {
    iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      fail("{}: the encoding {} is not known; 'iconv --list' names those that are", name_, encoding_);
    converter_ = converter;
  }

  bool read_block() {
    const std::size_t held = raw_.size();
    raw_.resize(held + kBlockBytes);
    raw_.resize(held + bytes_->read(raw_.data() + held, kBlockBytes));
    return raw_.size() > held;
  }

  bool convert_block() {
    constexpr std::size_t kMostGrowth = 4;
    const bool more = read_block();
    if (raw_.empty()) return false;
    converted_.resize(kMostGrowth * raw_.size());
    char* from = raw_.data();
    char* to = converted_.data();
    std::size_t unread = raw_.size();
    std::size_t room = converted_.size();
    if (iconv(converter_, &from, &unread, &to, &room) == SIZE_MAX &&
        (errno == EILSEQ || (errno == EINVAL && !more)))
      fail("{}: the text is not valid {}; save it as UTF-8 (or for data, give --encoding)", name_, encoding_);
    raw_.erase(0, raw_.size() - unread);
    offer(std::string_view(converted_).substr(0, converted_.size() - room));
    return true;
  }

  void offer(std::string_view text) {
    ready_ = text;
    if (!std::exchange(offered_, true) && ready_.starts_with(kByteOrderMark))
      ready_.remove_prefix(kByteOrderMark.size());
  }

  std::unique_ptr<ByteStream> bytes_;
  std::string name_;
  std::string encoding_;
  const Run& run_;
  iconv_t converter_ = nullptr;
  std::string raw_;
  std::string converted_;
  std::string_view ready_;
  bool offered_ = false;
};

}  // namespace

std::unique_ptr<ByteStream> open_text(std::unique_ptr<ByteStream> bytes, std::string name,
                                      std::string encoding, const Run& run) {
  return std::make_unique<TextStream>(std::move(bytes), std::move(name), std::move(encoding), run);
}

}  // namespace fb
