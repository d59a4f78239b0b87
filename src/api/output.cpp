#include "freqbound/output.h"

#include "io/output_file.h"

namespace freqbound {

struct Output::Impl {
  Impl(const std::string& path, const Control& control) : file(path, control.interrupt) {}
  fb::OutputFile file;
};

Output::Output(const std::string& path, const Control& control)
    : impl_(std::make_unique<Impl>(path, control)) {}

Output::~Output() = default;

void Output::write(std::string_view bytes) { impl_->file.write(bytes); }

bool Output::is_terminal() const { return impl_->file.is_terminal(); }

void Output::commit() { impl_->file.commit(); }

}  // namespace freqbound
