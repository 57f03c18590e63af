#include "report/JsonSchema.h"

#include "report/Merge.h"
#include "supervisor/ReadingInput.h"
#include "support/Files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace ot {
namespace {

using Json = nlohmann::json;

constexpr off_t MaxReportBytes = off_t{1} << 30;
constexpr int MaxDepth = 64;

/// A value, and its place in the report for messages.
struct Node {
  const Json &Value;
  std::string Place;

  void expect(bool Holds, const char *Wanted) const {
    if (!Holds)
      fail("{} must be {}", Place.empty() ? "the top level" : Place, Wanted);
  }
  std::string placeOf(const std::string &Name) const {
    return Place.empty() ? Name : Place + "." + Name;
  }
  bool has(const std::string &Name) const {
    expect(Value.is_object(), "an object");
    return Value.contains(Name) && !Value[Name].is_null();
  }
  Node operator[](const std::string &Name) const {
    if (!has(Name))
      fail("{} is missing", placeOf(Name));
    return {Value[Name], placeOf(Name)};
  }
  template <typename T> void need(const std::string &Name, T &To) const {
    (*this)[Name].read(To);
  }
  template <typename T> void take(const std::string &Name, T &To) const {
    if (has(Name))
      need(Name, To);
  }

  template <typename T>
  void takeIf(bool, const std::string &Name, T &To) const {
    take(Name, To);
  }
  Node group(const std::string &Name) const {
    static const Json Empty = Json::object();
    return {has(Name) ? Value[Name] : Empty, placeOf(Name)};
  }

  void read(std::string &To) const {
    expect(Value.is_string(), "a string");
    Value.get_to(To);
  }
  void read(bool &To) const {
    expect(Value.is_boolean(), "true or false");
    Value.get_to(To);
  }
  void read(double &To) const {
    expect(Value.is_number(), "a number");
    Value.get_to(To);
  }
  void read(uint64_t &To) const {
    expect(Value.is_number_unsigned(), "a whole number, 0 or more");
    Value.get_to(To);
  }
  void read(unsigned &To) const {
    uint64_t Wide;
    read(Wide);
    expect(Wide <= UINT32_MAX, "at most 4294967295");
    To = Wide;
  }
  void read(std::optional<uint64_t> &To) const { read(To.emplace()); }
  void read(std::map<std::string, uint64_t> &To) const {
    expect(Value.is_object(), "an object");
    for (const auto &Each : Value.items())
      need(Each.key(), To[Each.key()]);
  }
  template <typename T> void read(std::vector<T> &To) const {
    expect(Value.is_array(), "an array");
    To.clear();
    for (const Json &Each : Value) {
      Node Item{Each, fmt::format("{}[{}]", Place, To.size())};
      Item.read(To.emplace_back());
    }
  }

  template <typename T> void read(T &To) const {
    if constexpr (std::is_enum_v<T>) {
      std::string Name;
      read(Name);
      std::vector<std::string_view> Names = namesOf(To);
      auto Match = std::find(Names.begin(), Names.end(), Name);
      if (Match == Names.end())
        fail("{} is the unknown {} '{}'; a newer Overthrow may know it", Place,
             Place.substr(Place.rfind('.') + 1), Name);
      To = static_cast<T>(Match - Names.begin());
    } else {
      members(*this, To);
    }
  }
};

/// Format 1 stores a reason as its words. Only missing shards need to be known
/// again, since a later merge may supply them.
Incomplete parseReason(const std::string &Words) {
  std::string Prefix = reasonWords({IncompleteReason::ShardsMissing});
  if (startsWith(Words, Prefix))
    return {IncompleteReason::ShardsMissing, Words.substr(Prefix.size())};
  return {IncompleteReason::Stored, Words};
}

Report readReport(const Node &Whole) {
  uint64_t Format = 0;
  Whole.need("format", Format);
  if (Format > JsonFormat)
    fail("its format is {}, newer than {}; upgrade Overthrow", Format,
         JsonFormat);
  Whole["format"].expect(Format != 0, "1 or more");
  Report Result;
  DerivedMembers Derived{ExitClean, unitWords(Result)};
  members(Whole, Result, Derived);
  Whole["verdict"].expect(Derived.Verdict != ExitBadSetup,
                          "clean, findings or incomplete");
  const Sharding &Split = Result.Shards;
  if (Split.Count > Sharding::MaxCount)
    fail("shards.count must be at most {}", Sharding::MaxCount);
  for (uint64_t Index : Split.Indexes)
    if (!Index || Index > Split.Count)
      fail("shards.indexes must be from 1 to the count");
  Result.OnlyAllocations = Derived.Unit == unitWords(Result);
  // Otherwise the report would pass for a complete one.
  if (Derived.Unjudged.empty() &&
      (Derived.UnjudgedCount || Derived.Verdict == ExitIncomplete))
    Derived.Unjudged["no reason given"] = Derived.UnjudgedCount;
  for (const auto &[Words, Count] : Derived.Unjudged)
    Result.Unjudged[parseReason(Words)] = Count;
  return Result;
}

/// The library's own hook for this takes quadratic time on long arrays.
void checkDepth(std::string_view Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    char Letter = Text[At];
    if (Letter == '"')
      InString = !InString;
    else if (InString)
      At += Letter == '\\';
    else if (Letter == ']' || Letter == '}')
      --Depth;
    else if ((Letter == '[' || Letter == '{') && ++Depth > MaxDepth)
      fail("it is nested more than {} deep", MaxDepth);
  }
}

Json parseFile(const std::string &Path) {
  std::error_code Sizeless;
  bool TooLarge =
      std::filesystem::file_size(Path, Sizeless) > MaxReportBytes && !Sizeless;
  std::optional<std::string> Text =
      TooLarge ? std::nullopt : readFile(Path, MaxReportBytes);
  if (!Text)
    fail("{}", TooLarge || errno == EFBIG
                   ? "it is larger than 1 GB"
                   : std::generic_category().message(errno));
  if (trim(*Text).empty())
    fail("it is empty");
  if (Text->find('\0') != std::string::npos)
    fail("it is UTF-16 or binary; save it as UTF-8");
  checkDepth(*Text);
  try {
    return Json::parse(*Text);
  } catch (const Json::exception &Error) {
    std::string_view Cause = Error.what();
    fail("it is not valid JSON:{}", Cause.substr(Cause.find(']') + 1));
  }
}

} // namespace

Report readJson(const std::string &Path) {
  static_assert(ReadingInput::ExitStatus == ExitIncomplete);
  ReadingInput Interruptible(Path);
  try {
    Report Result = readReport({parseFile(Path), ""});
    unfoldSymptoms(Result.Findings);
    return Result;
  } catch (const std::runtime_error &Error) {
    fail("cannot read the report '{}': {:.300}", Path, printable(Error.what()));
  }
}

} // namespace ot
