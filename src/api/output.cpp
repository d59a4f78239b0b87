#include "freqbound/output.h"

#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "io/compress.h"
#include "io/output_file.h"

namespace freqbound {
namespace {

constexpr std::array kFrameFormats{
    ".parquet", ".parq", ".pq",     ".feather", ".arrow",  ".arrows",  ".ipc", ".orc",    ".avro",
    ".xlsx",    ".xlsm", ".xlsb",   ".xls",     ".ods",    ".numbers", ".pkl", ".pickle", ".h5",
    ".hdf5",    ".npy",  ".npz",    ".rds",     ".rda",    ".rdata",   ".sav", ".dta",    ".sas7bdat",
    ".mat",     ".db",   ".sqlite", ".sqlite3", ".duckdb", ".accdb",   ".mdb", ".dbf"};
constexpr std::array kArchives{".zip",    ".bz2", ".xz",  ".lz4", ".lzma", ".br",
                               ".snappy", ".7z",  ".rar", ".tar", ".tgz"};
constexpr std::array kDocuments{".pdf", ".doc", ".docx", ".odt", ".pptx", ".png", ".jpg", ".jpeg", ".gif"};

// Takes the extension off the name, if it has it.
bool strip(std::string_view& name, std::string_view extension) {
  if (name.size() < extension.size() ||
      !fb::equal_ignoring_case(name.substr(name.size() - extension.size()), extension))
    return false;
  name.remove_suffix(extension.size());
  return true;
}

bool strip_gzip(std::string_view& name) { return strip(name, ".gz") || strip(name, ".gzip"); }
bool strip_zstd(std::string_view& name) { return strip(name, ".zst") || strip(name, ".zstd"); }

std::unique_ptr<fb::Compressor> compressor_for(const std::string& path) {
  check_output_name(path, true);
  std::string_view name = path;
  if (strip_gzip(name)) return fb::gzip_compressor();
  return strip_zstd(name) ? fb::zstd_compressor() : nullptr;
}

}  // namespace

void check_output_name(const std::string& path, bool summary) {
  std::string_view name = path;
  if (!strip_gzip(name)) strip_zstd(name);
  const auto refuse = [&](const auto& extensions, std::string_view advice) {
    for (const std::string_view extension : extensions) {
      if (strip(name, extension))
        fb::fail("cannot write {}: freqbound does not write the format {} here. {}", path, extension, advice);
    }
  };
  const std::string_view written =
      "Results are text (table, csv or jsonl), a report is .html and a summary is .fqb";
  refuse(kFrameFormats,
         std::string(written) +
             ". A spreadsheet opens csv, and the frames of the Python package have to_parquet");
  refuse(kArchives, "It compresses a file whose name ends in .gz or .zst");
  refuse(kDocuments, written);
  if (!summary) refuse(std::array{".fqb"}, "That is the name of a summary, which `summarize` makes");
}

struct Output::Impl {
  Impl(const std::string& path, const Control& control)
      : compressor(compressor_for(path)), file(path, control.interrupt) {}
  // First, so that a name is refused before the file is opened.
  std::unique_ptr<fb::Compressor> compressor;
  fb::OutputFile file;
};

Output::Output(const std::string& path, const Control& control)
    : impl_(std::make_unique<Impl>(path, control)) {}

Output::~Output() = default;

void Output::write(std::string_view bytes) {
  impl_->compressor ? impl_->compressor->write(bytes, false, impl_->file) : impl_->file.write(bytes);
}

bool Output::is_terminal() const { return impl_->file.is_terminal(); }

void Output::commit() {
  if (const auto compressor = std::move(impl_->compressor)) compressor->write({}, true, impl_->file);
  impl_->file.commit();
}

}  // namespace freqbound
