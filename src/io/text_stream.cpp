#include "io/text_stream.h"

#include <uchardet/uchardet.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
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

  [[nodiscard]] std::uint64_t size_hint() const override { return bytes_->size_hint(); }
  [[nodiscard]] std::uint64_t least_size() const override { return bytes_->least_size(); }

 private:
  using Converter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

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
    UErrorCode status = U_ZERO_ERROR;
    converter_.reset(ucnv_open(encoding_.c_str(), &status));
    to_utf8_.reset(ucnv_open("UTF-8", &status));
    // By default a bad byte would become a substitute, and different names the same.
    ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status) != 0)
      fail("{}: the encoding {} is not known; give one such as windows-1252 with --encoding", name_,
           encoding_);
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
    char* to = converted_.data();
    const auto convert = [&](std::string_view bytes) {
      const char* from = bytes.data();
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_utf8_.get(), converter_.get(), &to, converted_.data() + converted_.size(), &from,
                     from + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                     pivot_.data() + pivot_.size(), 0, more ? 0 : 1, &status);
      return U_SUCCESS(status) != 0;
    };
    const bool valid = convert(raw_);
    // What came just before the bad byte is still in the pivot.
    if (!valid) convert("");
    const std::string_view text(converted_.data(), to);
    if (!valid) {
      fail("{}: the text is not valid {} after {}; save it as UTF-8 (or for data, give --encoding)", name_,
           encoding_, excerpt(text.substr(text.find_last_of("\r\n") + 1)));
    }
    raw_.clear();
    offer(text);
    return more || !text.empty();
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
  Converter converter_{nullptr, &ucnv_close};
  Converter to_utf8_{nullptr, &ucnv_close};
  // ICU converts by way of UTF-16.
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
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
