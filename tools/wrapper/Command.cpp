#include "wrapper/Command.h"
#include "support/Text.h"
#include "wrapper/ClangOptions.h"
#include "wrapper/InputKind.h"
#include "wrapper/LinkOptions.h"

using namespace ot;

namespace {

class CommandParser {
public:
  explicit CommandParser(Driver Mode) { Parsed.Mode = Mode; }

  Command parse(const Arguments &Given);

private:
  void takeInput(const std::string &File);
  void noteOption(const std::string &Option, const std::string &Value);
  void noteLanguage(const std::string &Option, const std::string &Value);
  void noteDebugOption(const std::string &Option);

  Command Parsed;
  LinkOptions Link;
  std::string Language = "none";
  bool FeedsLinker = false;
  bool StopsEarly = false;
};

} // namespace

static bool looksLikeOption(const std::string &Argument) {
  return Argument.size() > 1 && Argument[0] == '-';
}

void CommandParser::takeInput(const std::string &File) {
  Parsed.ForClang.push_back(looksLikeOption(File) ? "./" + File : File);
  if (File.empty())
    return;
  InputKind Kind = classifyInput(File, Language);
  Parsed.HasInputs = true;
  Parsed.CompilesCode |= Kind == InputKind::Source || Kind == InputKind::Header;
  FeedsLinker |= Kind != InputKind::Header;
}

void CommandParser::noteLanguage(const std::string &Option,
                                 const std::string &Value) {
  if (isOneOf(Option, {"-x", "--language"}))
    Language = Value;
  else if (startsWith(Option, "-x"))
    Language = Option.substr(2);
  else if (startsWith(Option, "--language="))
    Language = Option.substr(Option.find('=') + 1);
}

void CommandParser::noteDebugOption(const std::string &Option) {
  if (turnsDebugInfoOn(Option))
    Parsed.Debug = DebugInfo::On;
  else if (turnsDebugInfoOff(Option) || Parsed.Debug == DebugInfo::Unspecified)
    Parsed.Debug = DebugInfo::PossiblyOff;
}

void CommandParser::noteOption(const std::string &Option,
                               const std::string &Value) {
  noteLanguage(Option, Value);
  Link.note(Option, Value);
  if (isDebugOption(Option))
    noteDebugOption(Option);
  if (startsWith(Option, "--driver-mode="))
    Parsed.Mode = Option == "--driver-mode=g++" ? Driver::Cxx : Driver::C;
  if (Option == "-target")
    Parsed.Triple = Value;
  else if (startsWith(Option, "--target="))
    Parsed.Triple = Option.substr(Option.find('=') + 1);
  for (const std::string Prefix : {"-isystem", "-idirafter", "-cxx-isystem"})
    if (startsWith(Option, Prefix))
      Parsed.SystemFolders.push_back(Option.substr(Prefix.size()) + Value);
  FeedsLinker |= isLinkerInput(Option);
  StopsEarly |= stopsBeforeLinking(Option);
}

Command CommandParser::parse(const Arguments &Given) {
  bool OnlyInputsFollow = false;
  for (size_t I = 0; I < Given.size(); ++I) {
    const std::string &Argument = Given[I];
    if (OnlyInputsFollow || !looksLikeOption(Argument)) {
      takeInput(Argument);
    } else if (Argument == "--") {
      OnlyInputsFollow = true;
    } else if (startsWith(Argument, "--ot-")) {
      Parsed.Asked.take(Argument);
    } else if (!takesSeparateValue(Argument)) {
      Parsed.ForClang.push_back(Argument);
      noteOption(Argument, "");
    } else if (++I < Given.size()) {
      append(Parsed.ForClang, {Argument, Given[I]});
      noteOption(Argument, Given[I]);
    } else {
      // A link flag must not become the missing value.
      Parsed.ForClang.push_back(Argument);
      StopsEarly = true;
    }
  }
  if (FeedsLinker && !StopsEarly)
    Link.describe(Parsed);
  return Parsed;
}

Command ot::parseCommand(Driver Mode, const Arguments &Given) {
  return CommandParser(Mode).parse(Given);
}
