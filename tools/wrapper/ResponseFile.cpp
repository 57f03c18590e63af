#include "wrapper/ResponseFile.h"

#include "support/Files.h"
#include "support/Text.h"

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <utility>

using namespace ot;
namespace fs = std::filesystem;

static bool isSpace(char C) {
  return C == ' ' || C == '\t' || C == '\r' || C == '\n';
}

static bool isQuote(char C) { return C == '"' || C == '\''; }

Arguments ot::parseResponseFile(std::string_view Text) {
  Arguments Parsed;
  std::string Current;
  char OpenQuote = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '\\' && I + 1 < Text.size())
      Current += Text[++I];
    else if (OpenQuote ? C == OpenQuote : isQuote(C))
      OpenQuote = OpenQuote ? '\0' : C;
    else if (OpenQuote || !isSpace(C))
      Current += C;
    else if (!Current.empty())
      Parsed.push_back(std::exchange(Current, {}));
  }
  if (!Current.empty())
    Parsed.push_back(Current);
  return Parsed;
}

std::string ot::formatResponseFile(const Arguments &Args) {
  std::string Text;
  for (const std::string &Argument : Args) {
    for (char C : Argument) {
      if (isSpace(C) || isQuote(C) || C == '\\')
        Text += '\\';
      Text += C;
    }
    Text += '\n';
  }
  return Text;
}

static std::optional<std::string> readText(const fs::path &Path) {
  std::optional<std::string> Read = readFile(Path);
  if (!Read)
    return std::nullopt;
  std::string Text = std::move(*Read);
  if (Text.find('\0') != std::string::npos)
    throw std::runtime_error("response file " + Path.string() +
                             " holds a null byte; write it as UTF-8 text");
  constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
  if (startsWith(Text, ByteOrderMark))
    Text.erase(0, ByteOrderMark.size());
  return Text;
}

static void expandInto(Arguments &Expanded, const Arguments &Args,
                       std::vector<fs::path> &OpenFiles) {
  for (const std::string &Argument : Args) {
    std::optional<std::string> Text;
    if (startsWith(Argument, "@"))
      Text = readText(Argument.substr(1));
    if (!Text) {
      Expanded.push_back(Argument);
      continue;
    }
    fs::path Path = Argument.substr(1);
    std::error_code Ignored;
    for (const fs::path &Open : OpenFiles)
      if (fs::equivalent(Open, Path, Ignored))
        throw std::runtime_error("response file " + Path.string() +
                                 " includes itself");
    OpenFiles.push_back(Path);
    expandInto(Expanded, parseResponseFile(*Text), OpenFiles);
    OpenFiles.pop_back();
  }
}

Arguments ot::expandResponseFiles(const Arguments &Args) {
  if (std::count(Args.begin(), Args.end(), "--rsp-quoting=windows") != 0)
    throw std::runtime_error("--rsp-quoting=windows is not supported; quote "
                             "response files as for a Unix shell");
  Arguments Expanded;
  std::vector<fs::path> OpenFiles;
  expandInto(Expanded, Args, OpenFiles);
  return Expanded;
}
