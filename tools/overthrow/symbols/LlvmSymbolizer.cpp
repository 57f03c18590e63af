#include "symbols/LlvmSymbolizer.h"

#include "overthrow/internal/names.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "toolchain/Programs.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace ot {

LlvmSymbolizer::~LlvmSymbolizer() {
  Requests.reset();
  Replies.reset();
  if (Pid)
    awaitChild(Pid);
}

void LlvmSymbolizer::start(const char *Style) {
  Pipe In, Out;
  std::vector<std::string> Command = {symbolizerPath(), "--inlines", Style};
  if (!Only.empty())
    Command.push_back("--obj=" + Only);
  Helper Symbolizer{Command, {In.Reader.get(), Out.Writer.get(), NoStream}};
  Symbolizer.Variables.unset("LLVM_SYMBOLIZER_OPTS");
  // Stacks must not depend on, or wait for, the network.
  Symbolizer.Variables.unset("DEBUGINFOD_URLS");
  // It is still needed for the report after Ctrl-C.
  Symbolizer.HasOwnGroup = true;
  Pid = startHelper(Symbolizer);
  Requests = std::move(In.Writer);
  Replies = std::move(Out.Reader);
}

void LlvmSymbolizer::prepare() {
  if (!Pid)
    start("--output-style=JSON");
}

std::string LlvmSymbolizer::readLine() {
  size_t End;
  while ((End = Unread.find('\n')) == std::string::npos) {
    char Buffer[4096];
    ptrdiff_t Got = readSome(Replies.get(), Buffer, sizeof Buffer);
    if (Got <= 0)
      fail("'{}' stopped answering", symbolizerPath());
    Unread.append(Buffer, Got);
  }
  std::string Line = Unread.substr(0, End);
  Unread.erase(0, End + 1);
  if (endsWith(Line, "\r"))
    Line.pop_back();
  return Line;
}

/// JSON replaces a path's bytes that are not UTF-8, but ids and sources need
/// them. Only the text output has them.
void LlvmSymbolizer::restorePaths(const std::string &Request, Stack &Calls) {
  if (!PlainText) {
    PlainText = std::make_unique<LlvmSymbolizer>(Only);
    PlainText->start("--functions=none");
  }
  writeAll(PlainText->Requests.get(), Request);
  size_t Index = 0;
  for (std::string Place; !(Place = PlainText->readLine()).empty(); ++Index)
    if (Index < Calls.size() && !Calls[Index].File.empty())
      Calls[Index].File = parseSite(Place + "\t").File;
}

Stack LlvmSymbolizer::lookUp(const std::string &Module, uint64_t Offset) {
  // A trial may have recorded any path, and reading a pipe would never end.
  if (std::error_code Ignored;
      contains(Module, {"\0", 1}) ||
      !std::filesystem::is_regular_file(Module, Ignored))
    return {};
  // Its input has two kinds of quotes and no escapes.
  char Quote = contains(Module, "\"") ? '\'' : '"';
  if (Only.empty() &&
      Module.find_first_of({Quote, '\n', '\r'}) != std::string::npos) {
    std::unique_ptr<LlvmSymbolizer> &Own = Dedicated[Module];
    if (!Own)
      Own = std::make_unique<LlvmSymbolizer>(Module);
    return Own->lookUp(Module, Offset);
  }
  prepare();
  std::string Request = Only.empty() ? fmt::format("CODE {0}{1}{0} {2:#x}\n",
                                                   Quote, Module, Offset)
                                     : fmt::format("{:#x}\n", Offset);
  writeAll(Requests.get(), Request);
  auto Reply = nlohmann::json::parse(readLine(), nullptr, false);
  if (!Reply.is_object())
    fail("'{}' does not answer in JSON", symbolizerPath());
  Stack Calls;
  // A file that it cannot read gets an error in place of the symbols.
  for (const nlohmann::json &Symbol : Reply["Symbol"]) {
    Frame &Added = Calls.emplace_back();
    Added.Function = __ot::shortFunctionName(Symbol.value("FunctionName", ""));
    Added.Line = Symbol.value("Line", 0U);
    Added.Column = Symbol.value("Column", 0U);
    // Without debug information the symbol table may still name an object.
    if (std::string File = Symbol.value("FileName", "");
        !File.empty() && (Added.Line || contains(File, "/")))
      Added.File = displayPath(File);
  }
  if (std::any_of(Calls.begin(), Calls.end(), [](const Frame &Each) {
        return contains(Each.File, "\uFFFD");
      }))
    restorePaths(Request, Calls);
  return Calls;
}

} // namespace ot
