#include "plan/Functions.h"

#include "overthrow/fallible.h"
#include "support/Error.h"
#include "support/System.h"
#include "support/Text.h"

#include <cstring>
#include <map>

namespace ot {

constexpr int HighestErrno = 4095;

std::string plainName(std::string_view Symbol) {
  using Table = std::map<std::string_view, std::string_view>;
  static const Table NameById = {
#define OT_CALL(Id, Name, ...) {#Id, Name},
#include "overthrow/calls.def"
#define OT_FALLIBLE(Id, Name, ...) {"fallible " #Id, Name},
#include "overthrow/fallible.def"
  };
  static const Table IdBySymbol = {
#define OT_CALL(Id, Name, Hook, Role, Spelling) {Spelling, #Id},
#define OT_ALIAS(Id, Spelling) {Spelling, #Id},
#define OT_WINDOWS_ALIAS OT_ALIAS
#include "overthrow/calls.def"
#define OT_FALLIBLE_ALIAS(Id, Spelling, ...) {Spelling, "fallible " #Id},
#include "overthrow/fallible.def"
  };
  auto Found = IdBySymbol.find(Symbol);
  return std::string(Found == IdBySymbol.end() ? Symbol
                                               : NameById.at(Found->second));
}

std::optional<uint64_t> parseUnsigned(std::string_view Text) {
  return startsWith(Text, "0x") || startsWith(Text, "0X")
             ? parseNumber(Text.substr(2), 16)
             : parseNumber(Text);
}

std::string errnoName(int64_t Number) {
  const char *Name =
      Number > 0 && Number <= HighestErrno ? errorSymbol(Number) : nullptr;
  return Name ? Name : std::to_string(Number);
}

int64_t readResult(std::string_view Text, const std::string &Where) {
  if (std::string Word = lowercase(Text); Word == "null" || Word == "nullptr")
    return 0;
  bool Negative = startsWith(Text, "-");
  std::optional<uint64_t> Size =
      parseUnsigned(Text.substr(Negative || startsWith(Text, "+")));
  if (!Size || (Negative && *Size > uint64_t{1} << 63))
    fail("{}: retval cannot be '{:.80}'; give a whole number of up to 64 bits, "
         "such as -1 or 0xff, or NULL",
         Where, printable(Text));
  return Negative ? 0 - *Size : *Size;
}

int readErrno(std::string_view Text, const std::string &Where) {
  static const std::map<std::string, int> Numbers = [] {
    // These share their numbers with other names.
    std::map<std::string, int> All = {{"ewouldblock", EWOULDBLOCK},
                                      {"edeadlock", EDEADLK},
                                      {"enotsup", ENOTSUP}};
    for (int Number = 1; Number <= HighestErrno; ++Number)
      if (const char *Name = errorSymbol(Number))
        All.emplace(lowercase(Name), Number);
    return All;
  }();
  if (auto Found = Numbers.find(lowercase(Text)); Found != Numbers.end())
    return Found->second;
  std::optional<uint64_t> Number = parseUnsigned(Text);
  if (!Number || *Number > HighestErrno)
    fail("{}: errno cannot be '{:.80}'; give a name such as EIO, or a number "
         "from 0 to {}",
         Where, printable(Text), HighestErrno);
  return *Number;
}

void checkShort(const PlanFunction &Rule, const std::string &Where) {
  if (!Rule.Short)
    return;
  std::string Known;
  bool Transfers = false;
  for (const __ot::FallibleCall &Each : __ot::FallibleCalls)
    if (Each.transfers()) {
      Transfers |= Rule.Name == Each.Name;
      Known += fmt::format("{}{}", Known.empty() ? "" : ", ", Each.Name);
    }
  if (!Transfers)
    fail("{}: '{:.80}' cannot come up short; remove short, or use one of {}",
         Where, printable(Rule.Name), Known);
  if (Rule.Errno)
    fail("{}: a short call succeeds and sets no errno; remove short or errno",
         Where);
  if (Rule.Result.value_or(0) < 0)
    fail("{}: with short, retval is the most bytes to move and cannot be "
         "negative; remove short or retval",
         Where);
}

} // namespace ot
