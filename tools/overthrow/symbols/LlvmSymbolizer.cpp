#include "symbols/LlvmSymbolizer.h"

#include "support/Environment.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "toolchain/Toolchain.h"

#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>

namespace ot {

LlvmSymbolizer::~LlvmSymbolizer() {
  Questions.reset();
  Answers.reset();
  if (Pid)
    waitpid(Pid, nullptr, 0);
}

void LlvmSymbolizer::start() {
  std::vector<std::string> Arguments{symbolizerPath(), "--inlines"};
  Environment Variables;
  Variables.unset("LLVM_SYMBOLIZER_OPTS");
  // Stacks must not depend on, or wait for, the network.
  Variables.unset("DEBUGINFOD_URLS");
  Pipe In, Out;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, In.Reader.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Out.Writer.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  // In a group of its own, it is still there to help report after Ctrl-C.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  int Error = posix_spawnp(&Pid, Arguments[0].c_str(), &Actions, &Attributes,
                           nullTerminated(Arguments).data(),
                           nullTerminated(Variables.entries()).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  if (Error) {
    Pid = 0;
    errno = Error;
    failWithErrno("cannot run '{}'", Arguments[0]);
  }
  Questions = std::move(In.Writer);
  Answers = std::move(Out.Reader);
}

std::string LlvmSymbolizer::readLine() {
  size_t End;
  while ((End = Unread.find('\n')) == std::string::npos) {
    char Buffer[4096];
    ssize_t Got = read(Answers.get(), Buffer, sizeof Buffer);
    if (Got <= 0)
      fail("'{}' stopped answering", symbolizerPath());
    Unread.append(Buffer, Got);
  }
  std::string Line = Unread.substr(0, End);
  Unread.erase(0, End + 1);
  return Line;
}

Stack LlvmSymbolizer::lookUp(const std::string &Module, uint64_t Offset) {
  // Its input has two kinds of quotes and no escapes.
  char Quote = contains(Module, "\"") ? '\'' : '"';
  if (Module.find_first_of({Quote, '\n', '\r', '\0'}) != std::string::npos)
    return {};
  // A trial may have recorded any path, and reading a pipe would never end.
  if (std::error_code Ignored;
      !std::filesystem::is_regular_file(Module, Ignored))
    return {};
  if (!Pid)
    start();
  writeAll(Questions.get(),
           fmt::format("CODE {0}{1}{0} {2:#x}\n", Quote, Module, Offset));
  // Each call is a line with its function and one with its place.
  Stack Calls;
  for (std::string Function; !(Function = readLine()).empty();) {
    std::string Place = readLine();
    Frame &Added =
        Calls.emplace_back(parseSite(fmt::format("{}\t{}", Place, Function)));
    for (std::string *Text : {&Added.Function, &Added.File})
      if (*Text == "??")
        Text->clear();
    // Without debug information the symbol table may still name an object.
    if (!Added.Line && !contains(Place, "/"))
      Added.File.clear();
  }
  return Calls;
}

} // namespace ot
