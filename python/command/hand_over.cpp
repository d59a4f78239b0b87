// The entry of the wheel's command. Python starts only if an argument is a Parquet file.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

int native_main(int count, char** arguments) asm("__real_main");
int script_main(int count, char** arguments) asm("__wrap_main");

namespace {

bool is_parquet(const char* path) {
  // Looking into a pipe would use it up.
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) return false;
  std::array<char, 4> end{};
  const bool whole = std::fseek(file, -4, SEEK_END) == 0 && std::fread(end.data(), 1, 4, file) == 4;
  static_cast<void>(std::fclose(file));
  return whole && std::string_view(end.data(), end.size()) == "PAR1";
}

// Returns only if no Python could be started; the native command then says what it cannot read.
void hand_over(std::span<char*> arguments) {
  std::error_code unknown;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
  // Modules in the current folder must not replace the package's. With --target, it lies above the scripts.
  std::string program =
      "import sys; sys.path[:] = [*filter(None, sys.path), sys.argv.pop(1)];"
      "from freqbound._parquet import run_command; sys.exit(run_command(sys.argv[1:]))";
  std::string option = "-c";
  std::string above = folder.parent_path();
  for (std::string python : {(folder / FREQBOUND_PYTHON_NAME).string(), std::string(FREQBOUND_PYTHON_NAME)}) {
    std::vector<char*> words{python.data(), option.data(), program.data(), above.data()};
    words.append_range(arguments);
    words.push_back(nullptr);
    execvp(words[0], words.data());
  }
}

}  // namespace

int script_main(int count, char** arguments) {
  const std::span<char*> given(arguments + 1, static_cast<std::size_t>(std::max(count - 1, 0)));
  if (std::ranges::any_of(given, is_parquet)) hand_over(given);
  return native_main(count, arguments);
}
