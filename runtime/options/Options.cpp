#include "options/Options.h"

#include "overthrow/strategies.h"
#include "support/Print.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace __ot {

RuntimeOptions Options;

namespace {

struct Row {
  uint32_t RuntimeOptions::*Member;
  const char *Name;
  uint32_t Least, Most;
  const char *Help;
};

constexpr Row Table[] = {
#define OT_OPTION(Member, Name, Default, Least, Most, Help)                    \
  {&RuntimeOptions::Member, Name, Least, Most, Help},
#include "options/Options.def"
};

constexpr const char *Spaces = " \t";

const Row *findRow(const char *Item) {
  for (const Row &Each : Table) {
    size_t Length = strlen(Each.Name);
    if (strncasecmp(Item, Each.Name, Length) == 0 &&
        Item[Length + strspn(Item + Length, Spaces)] == '=')
      return &Each;
  }
  return nullptr;
}

std::optional<uint32_t> parseValue(const Row &Option, const char *Text) {
  static constexpr const char *Truths[] = {"false", "true"};
  return parseSetting({Option.Name, Option.Least, Option.Most, 0,
                       Option.Most == 1 ? Truths : nullptr},
                      Text);
}

} // namespace

RuntimeOptions
parseOptions(const char *Text,
             FunctionRef<void(const char *, const char *)> Reject) {
  RuntimeOptions Parsed;
  while (*(Text += strspn(Text, ":,\r\n \t"))) {
    size_t Length = strcspn(Text, ":,\r\n");
    char Item[128] = {};
    memcpy(Item, Text, std::min(Length, sizeof Item - 1));
    Text += Length;
    const Row *Option = findRow(Item);
    if (!Option) {
      Reject(Item, "there is no such option; help=1 lists them");
      continue;
    }
    std::optional<uint32_t> Value = parseValue(*Option, strchr(Item, '=') + 1);
    if (Value && Length < sizeof Item) {
      Parsed.*Option->Member = *Value;
      continue;
    }
    char Problem[64];
    snprintf(Problem, sizeof Problem, "it takes a number from %u to %u",
             Option->Least, Option->Most);
    Reject(Item, Problem);
  }
  return Parsed;
}

void readOptions() {
  const char *Text = getenv("OT_OPTIONS");
  if (!Text)
    return;
  Options = parseOptions(Text, [](const char *Item, const char *Problem) {
    printLine("overthrow: warning: ignoring '%s' in OT_OPTIONS: %s", Item,
              Problem);
  });
  if (Options.Help)
    for (const Row &Each : Table)
      printLine("%s=%u: %s", Each.Name, RuntimeOptions().*Each.Member,
                Each.Help);
}

} // namespace __ot
