#include "options/Options.h"

#include "overthrow/letters.h"
#include "overthrow/strategies.h"
#include "support/Print.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace __ot {

RuntimeOptions Options;

namespace {

struct Row {
  uint32_t RuntimeOptions::*Member;
  const char *Name;
  uint32_t Min, Max;
  const char *Help;
};

constexpr Row Table[] = {
#define OT_OPTION(Member, Name, Default, Min, Max, Help)                       \
  {&RuntimeOptions::Member, Name, Min, Max, Help},
#include "options/Options.def"
};

struct TextRow {
  OptionText RuntimeOptions::*Member;
  const char *Name;
  const char *Help;
};

constexpr TextRow TextTable[] = {
#define OT_TEXT_OPTION(Member, Name, Help)                                     \
  {&RuntimeOptions::Member, Name, Help},
#include "options/Options.def"
};

constexpr const char *Spaces = " \t";

template <typename Entry, size_t Count>
const Entry *findRow(const Entry (&Rows)[Count], const char *Item) {
  for (const Entry &Each : Rows) {
    size_t Length = strlen(Each.Name);
    if (equalsIgnoringCase({Item, strnlen(Item, Length)}, Each.Name) &&
        Item[Length + strspn(Item + Length, Spaces)] == '=')
      return &Each;
  }
  return nullptr;
}

std::optional<uint32_t> parseValue(const Row &Option, const char *Text) {
  static constexpr const char *Truths[] = {"false", "true"};
  return parseSetting({Option.Name, Option.Min, Option.Max, 0,
                       Option.Max == 1 ? Truths : nullptr},
                      Text);
}

bool startsItem(const char *Text) {
  Text += strspn(Text, Spaces);
  size_t Length = strspn(Text, "abcdefghijklmnopqrstuvwxyz_"
                               "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return Length && Text[Length + strspn(Text + Length, Spaces)] == '=';
}

/// Names hold colons and commas, so those end a value only before another item.
std::string_view takeBareText(const char *&Text) {
  const char *Start = Text;
  for (; *Text && *Text != '\r' && *Text != '\n'; ++Text)
    if (Text[0] == ':' && Text[1] == ':' && !findRow(Table, Text + 2) &&
        !findRow(TextTable, Text + 2))
      ++Text;
    else if ((*Text == ':' || *Text == ',') && startsItem(Text + 1))
      break;
  const char *End = Text;
  while (End > Start && strchr(":, \t", End[-1]))
    --End;
  return {Start, static_cast<size_t>(End - Start)};
}

/// Moves past the item. Returns what is wrong with it, or null.
const char *takeText(const char *&Text, OptionText &To) {
  Text = strchr(Text, '=') + 1;
  Text += strspn(Text, Spaces);
  std::string_view Value;
  if (*Text == '"' || *Text == '\'') {
    const char *End = strchr(Text + 1, *Text);
    if (!End) {
      takeBareText(Text);
      return "its quote is not closed";
    }
    Value = {Text + 1, static_cast<size_t>(End - Text - 1)};
    Text = End + 1;
  } else {
    Value = takeBareText(Text);
  }
  static_assert(sizeof To == 1024);
  if (Value.size() >= sizeof To)
    return "it takes at most 1023 bytes";
  memcpy(To, Value.data(), Value.size());
  To[Value.size()] = '\0';
  return nullptr;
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
    if (const TextRow *Option = findRow(TextTable, Item)) {
      if (const char *Problem = takeText(Text, Parsed.*Option->Member))
        Reject(Item, Problem);
      continue;
    }
    Text += Length;
    const Row *Option = findRow(Table, Item);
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
             Option->Min, Option->Max);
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
  if (!Options.Help)
    return;
  for (const Row &Each : Table)
    printLine("%s=%u: %s", Each.Name, RuntimeOptions().*Each.Member, Each.Help);
  for (const TextRow &Each : TextTable)
    printLine("%s=: %s", Each.Name, Each.Help);
}

} // namespace __ot
