#include "symbols/LlvmSymbolizer.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "toolchain/Toolchain.h"

#include <filesystem>

namespace ot {

LlvmSymbolizer::~LlvmSymbolizer() {
  Questions.reset();
  Answers.reset();
  if (Pid)
    awaitChild(Pid);
}

void LlvmSymbolizer::start() {
  Pipe In, Out;
  Helper Symbolizer{{symbolizerPath(), "--inlines"},
                    {In.Reader.get(), Out.Writer.get(), NoStream}};
  Symbolizer.Variables.unset("LLVM_SYMBOLIZER_OPTS");
  // Stacks must not depend on, or wait for, the network.
  Symbolizer.Variables.unset("DEBUGINFOD_URLS");
  // It is still needed for the report after Ctrl-C.
  Symbolizer.HasOwnGroup = true;
  Pid = startHelper(Symbolizer);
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
