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

  Command parse(const Arguments &Args);

private:
  void addInput(const std::string &File);
  void parseOption(const std::string &Option, const std::string &Value);
  void parseLanguage(const std::string &Option, const std::string &Value);
  void parseDebugOption(const std::string &Option);

  Command Parsed;
  LinkOptions Link;
  std::string Language = "none";
  bool HasLinkerInputs = false;
  bool StopsBeforeLinking = false;
};

} // namespace

static bool looksLikeOption(const std::string &Argument) {
  return Argument.size() > 1 && Argument[0] == '-';
}

void CommandParser::addInput(const std::string &File) {
  Parsed.ForClang.push_back(looksLikeOption(File) ? "./" + File : File);
  if (File.empty())
    return;
  InputKind Kind = classifyInput(File, Language);
  Parsed.HasInputs = true;
  Parsed.CompilesCode |= Kind == InputKind::Source || Kind == InputKind::Header;
  HasLinkerInputs |= Kind != InputKind::Header;
}

void CommandParser::parseLanguage(const std::string &Option,
                                  const std::string &Value) {
  if (isOneOf(Option, {"-x", "--language"}))
    Language = Value;
  else if (startsWith(Option, "-x"))
    Language = Option.substr(2);
  else if (startsWith(Option, "--language="))
    Language = Option.substr(Option.find('=') + 1);
}

void CommandParser::parseDebugOption(const std::string &Option) {
  if (turnsDebugInfoOn(Option))
    Parsed.Debug = DebugInfo::On;
  else if (turnsDebugInfoOff(Option) || Parsed.Debug == DebugInfo::Unspecified)
    Parsed.Debug = DebugInfo::PossiblyOff;
}

void CommandParser::parseOption(const std::string &Option,
                                const std::string &Value) {
  parseLanguage(Option, Value);
  Link.add(Option, Value);
  if (isDebugOption(Option))
    parseDebugOption(Option);
  if (startsWith(Option, "--driver-mode="))
    Parsed.Mode = Option == "--driver-mode=g++" ? Driver::Cxx : Driver::C;
  if (isOneOf(Option, {"-flto", "-fno-lto"}) || startsWith(Option, "-flto="))
    Parsed.UsesLto = Option != "-fno-lto";
  if (startsWith(Option, "-fuse-ld=") || startsWith(Option, "--ld-path="))
    Parsed.UsesLld = contains(Option.substr(Option.find_last_of("=/")), "lld");
  if (Option == "-target")
    Parsed.Triple = Value;
  else if (startsWith(Option, "--target="))
    Parsed.Triple = Option.substr(Option.find('=') + 1);
  for (const std::string Prefix : {"-isystem", "-idirafter", "-cxx-isystem"})
    if (startsWith(Option, Prefix))
      Parsed.SystemFolders.push_back(Option.substr(Prefix.size()) + Value);
  HasLinkerInputs |= isLinkerInput(Option);
  StopsBeforeLinking |= stopsBeforeLinking(Option);
}

Command CommandParser::parse(const Arguments &Args) {
  bool OnlyInputsFollow = false;
  for (size_t I = 0; I < Args.size(); ++I) {
    const std::string &Argument = Args[I];
    if (OnlyInputsFollow || !looksLikeOption(Argument)) {
      addInput(Argument);
    } else if (Argument == "--") {
      OnlyInputsFollow = true;
    } else if (startsWith(Argument, "--ot-")) {
      Parsed.OwnFlags.parse(Argument);
    } else if (!takesSeparateValue(Argument)) {
      Parsed.ForClang.push_back(Argument);
      parseOption(Argument, "");
    } else if (++I < Args.size()) {
      append(Parsed.ForClang, {Argument, Args[I]});
      parseOption(Argument, Args[I]);
    } else {
      // A link flag must not become the missing value.
      Parsed.ForClang.push_back(Argument);
      StopsBeforeLinking = true;
    }
  }
  if (HasLinkerInputs && !StopsBeforeLinking)
    Link.applyTo(Parsed);
  return Parsed;
}

Command ot::parseCommand(Driver Mode, const Arguments &Args) {
  return CommandParser(Mode).parse(Args);
}
