#include "target.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <span>

namespace fb::fuzz {
namespace {

using Check = void (*)(std::string_view);

std::map<std::string, Check>& targets() {
  static std::map<std::string, Check> by_option;
  return by_option;
}

Check chosen = nullptr;

struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directory(path); }
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("fuzz-{}", ::getpid());
};

}  // namespace

Target::Target(const char* name, Check check) { targets()[fmt::format("--target={}", name)] = check; }

void require(bool holds, std::string_view evidence, std::source_location place) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: the check failed\n{}\n", place.file_name(), place.line(), evidence);
  std::abort();
}

const Run& one_thread() {
  static const Run run({.threads = 1});
  return run;
}

std::vector<std::string_view> split_files(std::string_view input, std::size_t least) {
  constexpr std::string_view kBetween = "\n====\n";
  std::vector<std::string_view> files;
  for (std::size_t end = 0; (end = input.find(kBetween)) != std::string_view::npos;
       input.remove_prefix(end + kBetween.size()))
    files.push_back(input.substr(0, end));
  files.push_back(input);
  files.resize(std::max(least, files.size()));
  return files;
}

std::string scratch_file(const std::string& name, std::string_view bytes) {
  static const ScratchFolder folder;
  std::string path = folder.path / name;
  // Some file systems write a file out at once if it was truncated.
  ::unlink(path.c_str());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace fb::fuzz

// libFuzzer leaves alone the options that start with two dashes.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace fb::fuzz;
  for (const char* argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    if (targets().contains(argument)) chosen = targets().at(argument);
  }
  require(chosen != nullptr, "give --target=NAME");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  fb::fuzz::chosen({bytes, size});
  return 0;
}
