#include "wrapper/FunctionNames.h"

#include "support/Error.h"
#include "support/Text.h"

#include <cctype>

using namespace ot;

static bool isNameCharacter(unsigned char Byte) {
  return std::isalnum(Byte) || Byte == '_' || Byte == '$' || Byte == '.' ||
         Byte >= 0x80;
}

static std::string_view consumeIdentifier(std::string_view &Text) {
  size_t Length = 0;
  while (Length < Text.size() && isNameCharacter(Text[Length]))
    ++Length;
  std::string_view Identifier = Text.substr(0, Length);
  Text.remove_prefix(Length);
  return Identifier;
}

/// Returns false if the closing > is missing.
static bool skipTemplateArguments(std::string_view &Text) {
  int Depth = 0;
  while (!Text.empty() && (Depth > 0 || Text.front() == '<')) {
    Depth += (Text.front() == '<') - (Text.front() == '>');
    Text.remove_prefix(1);
  }
  return Depth == 0;
}

static bool isFunctionName(std::string_view Text) {
  for (;; Text.remove_prefix(2)) {
    if (startsWith(Text, "~"))
      Text.remove_prefix(1);
    std::string_view Identifier = consumeIdentifier(Text);
    if (Identifier == "operator")
      return true;
    if (Identifier.empty() ||
        std::isdigit(static_cast<unsigned char>(Identifier.front())) ||
        !skipTemplateArguments(Text))
      return false;
    if (!startsWith(Text, "::"))
      return Text.empty();
  }
}

Arguments ot::parseFunctionNames(const std::string &Option,
                                 std::string_view List) {
  Arguments Names;
  for (std::string_view Item : split(List, ',')) {
    std::string Name(trim(Item));
    if (!isFunctionName(Name))
      fail("{0}: {1}; give names without parameters, as in "
           "{0}=compress,db::Table::insert",
           Option,
           Name.empty() ? "a name is missing"
                        : fmt::format("'{}' is not a function's name", Name));
    Names.push_back(Name);
  }
  return Names;
}
