#include "io/text_stream.h"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/code_pages.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::size_t kEncodingSampleBytes = 1 << 13;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// `text` starts at a character, and is longer than the sample unless the file ends with it.
std::string encoding_of(std::string_view text) {
  const std::string_view sample = text.substr(0, kEncodingSampleBytes);
  // uchardet is for legacy encodings: it misjudges UTF-8 that has few accents, or emoji.
  if (utf8_length(text.substr(0, sample.size() + 3)) >= sample.size()) return "UTF-8";
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), &uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return code_page_like(uchardet_get_charset(detector.get()));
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
      raw_ = text.substr(ascii);
      identify();
      if (ascii != 0) return ascii;
    }
    const std::size_t given = ready_.copy(into, size);
    ready_.remove_prefix(given);
    return given;
  }

  void identify() {
    read_block();
    encoding_ = encoding_of(raw_);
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
    converted_.resize(kMostGrowth * (raw_.size() + kMostGrowth));
    // With no input, iconv gives up a last letter that it held back in case an accent followed.
    char* from = raw_.empty() ? nullptr : raw_.data();
    char* to = converted_.data();
    std::size_t unread = raw_.size();
    std::size_t room = converted_.size();
    const bool bad = iconv(converter_, &from, &unread, &to, &room) == SIZE_MAX &&
                     (errno == EILSEQ || (errno == EINVAL && !more));
    const std::string_view text(converted_.data(), to);
    if (bad) {
      fail("{}: the text is not valid {} after {}; save it as UTF-8 (or for data, give --encoding)", name_,
           encoding_, excerpt(text.substr(text.find_last_of("\r\n") + 1)));
    }
    raw_.erase(0, raw_.size() - unread);
    offer(text);
    return from != nullptr || !text.empty();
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
                                      std::string_view encoding, const Run& run) {
  return std::make_unique<TextStream>(std::move(bytes), std::move(name),
                                      encoding.empty() ? "" : code_page_called(encoding), run);
}

}  // namespace fb
