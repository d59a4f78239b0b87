#include <csignal>
#include <exception>
#include <new>

#include "cli/command.h"
#include "cli/console.h"
#include "freqbound/types/errors.h"
#include "freqbound/types/sink.h"

namespace freqbound::cli {
namespace {

Exit report(const char* message, Exit status) {
  print_message("freqbound: ", message);
  return status;
}

Exit run(int count, const char* const* arguments) {
  try {
    const std::unique_ptr<Command> command = parse_arguments(count, arguments);
    const Exit status = command ? command->run() : Exit::done;
    clear_progress();
    return status;
  } catch (const ClosedPipeError&) {
    // Drafts of other files are gone by now, so end as any filter does.
    clear_progress();
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
    static_cast<void>(std::raise(SIGPIPE));
    return Exit::undecided;
  } catch (const InputError& error) {
    return report(error.what(), Exit::bad_input);
  } catch (const InconsistentError& error) {
    return report(error.what(), Exit::negative_finding);
  } catch (const std::bad_alloc&) {
    return report("out of memory", Exit::undecided);
  } catch (const std::exception& error) {
    return report(error.what(), Exit::undecided);
  }
}

}  // namespace
}  // namespace freqbound::cli

int main(int count, char** arguments) {
  freqbound::cli::hold_standard_streams();
  freqbound::cli::handle_signals();
  return static_cast<int>(freqbound::cli::run(count, arguments));
}
