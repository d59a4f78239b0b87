// The text is taken in waves. While the pieces of one wave are scanned, the next wave is read and the batches
// of the last one are handed on. A piece is scanned on the guess that its first line starts a record; if the
// piece before it ends elsewhere, because a quoted cell held a line end, it is scanned again.
#include "io/cells/parallel_scan.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <utility>

#include "base/errors.h"
#include "base/number_text.h"

namespace fb {
namespace {

// Pieces grow with the bytes read so far. Small ones let a small file touch little fresh memory, and fill the
// dictionaries early; large ones spare a large file the waits between waves.
constexpr std::size_t kSmallestPiece = 1 << 16;
constexpr std::size_t kLargestPiece = 1 << 18;
constexpr std::size_t kReadToPiece = 256;
constexpr std::size_t kPiecesPerThread = 3;
// Up to here, waking other threads costs more than it saves.
constexpr std::size_t kSerialBytes = 1 << 19;

class Wave {
 public:
  // Starts with `rest`, the unfinished line of the wave before.
  void read(ByteStream& text, std::string_view rest, std::size_t bytes) {
    bytes = std::max(bytes, rest.size());
    make_room(rest.size() + bytes);
    rest.copy(buffer_.data(), rest.size());
    const std::size_t got = text.read(buffer_.data() + rest.size(), bytes);
    size_ = rest.size() + got;
    last_ = got < bytes;
    if (last_ && size_ > 0 && buffer_[size_ - 1] != '\n') buffer_[size_++] = '\n';
    whole_ = whole_lines_length({buffer_.data(), size_});
  }
  void prepend(std::string_view record) {
    if (record.empty()) return;
    make_room(size_ + record.size());
    std::memmove(buffer_.data() + record.size(), buffer_.data(), size_);
    record.copy(buffer_.data(), record.size());
    size_ += record.size();
    whole_ += record.size();
  }

  [[nodiscard]] std::string_view lines() const { return {buffer_.data(), whole_}; }
  [[nodiscard]] std::string_view rest() const { return {buffer_.data() + whole_, size_ - whole_}; }
  [[nodiscard]] bool last() const { return last_; }

 private:
  void make_room(std::size_t size) { buffer_.resize(std::max(buffer_.size(), size + 1 + kScanPadding)); }

  std::string buffer_;
  std::size_t size_ = 0;
  std::size_t whole_ = 0;
  bool last_ = false;
};

struct Part {
  Piece piece;
  std::size_t start = 0;
  std::size_t limit = 0;
  ScanEnd end;
  // By column: the dictionary's code for each of the piece's own.
  std::vector<std::vector<Code>> codes;
};

std::uint64_t count_lines(std::string_view text) {
  std::uint64_t lines = 0;
  for (const char& c : text) lines += scanning::ends_line(&c) ? 1 : 0;
  return lines;
}

class ParallelScan {
 public:
  ParallelScan(CellFile& file, std::span<Dictionary> dictionaries, const ScanPiece& scan,
               const TakeBatch& take, const Run& run)
      : file_(file), dictionaries_(dictionaries), scan_(scan), take_(take), run_(run) {}

  void read_all() {
    std::size_t unfinished_bytes = 0;
    wave_.read(*file_.text, "", kSmallestPiece / 4);
    while (true) {
      run_.throw_if_stopped();
      run_.progress(
          [&] { return fmt::format("reading {}: {} lines", file_.name, grouped_text(file_.line)); });
      scanned_ += wave_.lines().size();
      // Inside a long quoted cell, every guess at where a record starts would be wrong.
      split(unfinished_bytes > kLargestPiece ? wave_.lines().size() : piece_bytes());
      // A long record is scanned again with each wave, so the waves must outgrow it.
      run_tasks(std::max(piece_bytes() * most_pieces(), unfinished_bytes));
      const std::string_view unfinished = settle();
      std::swap(parts_, finished_);
      if (wave_.last() && !unfinished.empty()) file_.fail_quote(file_.line);
      if (wave_.last()) return hand_on();
      if (unfinished.size() + wave_.rest().size() > kMaxRecordBytes)
        fail("{}, line {}: a row may take at most {} MB; is a quote left open?", file_.name, file_.line,
             kMaxRecordBytes >> 20);
      if (std::ranges::any_of(dictionaries_, &Dictionary::wants_to_forget)) {
        hand_on();
        finished_.clear();
        for (Dictionary& dictionary : dictionaries_) dictionary.forget_if_wanted();
      }
      next_.prepend(unfinished);
      unfinished_bytes = unfinished.size();
      std::swap(wave_, next_);
    }
  }

 private:
  [[nodiscard]] std::size_t piece_bytes() const {
    return std::clamp(scanned_ / kReadToPiece, kSmallestPiece, kLargestPiece);
  }
  [[nodiscard]] std::size_t most_pieces() const {
    return run_.threads() == 1 || scanned_ < kSerialBytes ? 1 : kPiecesPerThread * run_.threads();
  }

  void split(std::size_t piece) {
    const std::string_view text = wave_.lines();
    parts_.resize(std::max<std::size_t>(1, (text.size() + piece / 2) / piece));
    std::size_t start = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      std::size_t limit = std::max(start, text.size() * (i + 1) / parts_.size());
      while (limit != start && !scanning::ends_line(&text[limit - 1])) ++limit;
      parts_[i].start = std::exchange(start, limit);
      parts_[i].limit = limit;
    }
  }

  void run_tasks(std::size_t next_bytes) {
    // Kept apart, so that the fault which comes first in the file is the one reported.
    std::exception_ptr read_failure;
    const auto task = [&](std::size_t number) {
      if (number == 0) return hand_on();
      if (number > 1) return scan(parts_[number - 2]);
      try {
        if (!wave_.last()) next_.read(*file_.text, wave_.rest(), next_bytes);
      } catch (const InputError&) {
        read_failure = std::current_exception();
      }
    };
    if (parts_.size() > 1) {
      run_.parallel_for(parts_.size() + 2, task);
    } else {
      for (std::size_t number = 0; number < parts_.size() + 2; ++number) task(number);
    }
    if (read_failure) std::rethrow_exception(read_failure);
  }

  void scan(Part& part) {
    Piece& piece = part.piece;
    piece.unseen.resize(dictionaries_.size());
    for (NameTable& names : piece.unseen) names.clear();
    piece.batch.columns.resize(dictionaries_.size());
    piece.problem.clear();
    part.end = scan_(wave_.lines().substr(part.start), part.limit - std::min(part.start, part.limit), piece);
  }

  // Checks the guesses and numbers the new names, in order. Returns the record that did not end, if any.
  std::string_view settle() {
    const auto total = static_cast<double>(file_.text->size_hint());
    std::size_t position = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      Part& part = parts_[i];
      if (std::exchange(part.start, position) != position) scan(part);
      part.piece.batch.first_line = file_.line;
      part.piece.batch.whole_to_batch = total / static_cast<double>(part.end.bytes + 1);
      number_names(part);
      file_.line += part.end.lines;
      position += part.end.bytes;
      if (!part.piece.problem.empty())
        fail("{}, line {}: {}", file_.name, part.piece.batch.first_line + part.piece.problem_line,
             part.piece.problem);
      if (part.end.cause == ScanEnd::Cause::stray_quote) file_.fail_quote(file_.line);
      if (part.end.cause == ScanEnd::Cause::open_quote) parts_.resize(i + 1);
    }
    return wave_.lines().substr(position);
  }

  void number_names(Part& part) {
    constexpr Code kLookAhead = 8;
    part.codes.resize(dictionaries_.size());
    for (std::size_t column = 0; column < dictionaries_.size(); ++column) {
      const NameTable& names = part.piece.unseen[column];
      part.codes[column].resize(names.size());
      for (Code i = 0; i < names.size(); ++i) {
        if (i + kLookAhead < names.size()) dictionaries_[column].prefetch(NameKey::of(names[i + kLookAhead]));
        try {
          part.codes[column][i] = dictionaries_[column].add(names[i]);
        } catch (const InputError& error) {
          const std::string_view text = wave_.lines().substr(part.start);
          fail("{}, line {}, {}", file_.name, file_.line + count_lines(text.substr(0, text.find(names[i]))),
               error.what());
        }
      }
    }
  }

  void hand_on() {
    for (Part& part : finished_) {
      for (std::size_t column = 0; column < dictionaries_.size(); ++column) {
        const std::vector<Code>& codes = part.codes[column];
        if (codes.empty()) continue;
        for (Code& code : part.piece.batch.columns[column]) {
          const Code own = codes[code >= Piece::kUnseen ? code - Piece::kUnseen : 0];
          code = code >= Piece::kUnseen ? own : code;
        }
      }
      take_(part.piece.batch);
    }
  }

  CellFile& file_;
  std::span<Dictionary> dictionaries_;
  const ScanPiece& scan_;
  const TakeBatch& take_;
  const Run& run_;
  Wave wave_;
  Wave next_;
  std::size_t scanned_ = 0;
  std::vector<Part> parts_;
  std::vector<Part> finished_;
};

}  // namespace

Code Piece::encode(const Dictionary& dictionary, std::size_t column, NameKey key) {
  Code code = dictionary.find(key);
  if (code != NameTable::kAbsent) return code;
  NameTable& names = unseen[column];
  code = names.find(key);
  if (code == NameTable::kAbsent) {
    code = names.size();
    names.insert(key, code);
  }
  return code + kUnseen;
}

void scan_in_parallel(CellFile& file, std::span<Dictionary> dictionaries, const ScanPiece& scan,
                      const TakeBatch& take, const Run& run) {
  ParallelScan(file, dictionaries, scan, take, run).read_all();
}

}  // namespace fb
