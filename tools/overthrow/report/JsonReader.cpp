#include "report/Json.h"

#include "support/Files.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <sys/stat.h>

namespace ot {
namespace {

using Json = nlohmann::json;

constexpr off_t MaxBytes = off_t{1} << 30;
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
    for (const Json &Each : Value) {
      Node Item{Each, fmt::format("{}[{}]", Place, To.size())};
      Item.read(To.emplace_back());
    }
  }

  void read(std::array<uint64_t, OutcomeCount> &To) const {
    for (size_t I = 0; I < OutcomeCount; ++I)
      take(jsonName(static_cast<Outcome>(I)), To[I]);
  }

  void read(Checkpoint &To) const {
    need("build", To.Build);
    need("settings", To.Settings);
    need("trials", To.Trials);
    need("outcomes", To.Outcomes);
    need("judged", To.Judged);
  }

  void read(Kind &To) const {
    std::string Name;
    read(Name);
    std::optional<Kind> Named = parseKind(Name);
    if (!Named)
      fail("{} is the unknown kind '{}'; a newer Overthrow may know it", Place,
           Name);
    To = *Named;
  }

  void read(Frame &To) const {
    need("function", To.Function);
    need("file", To.File);
    need("line", To.Line);
    take("column", To.Column);
    take("module", To.Module);
    take("offset", To.Offset);
    bool IsLibrary = !To.IsUsers;
    take("library", IsLibrary);
    To.IsUsers = !IsLibrary;
  }

  void read(ReachedSite &To) const {
    need("frame", To.Where);
    take("listed", To.IsListed);
    std::string Name;
    need("state", Name);
    const auto *Named =
        std::find(std::begin(SiteStateNames), std::end(SiteStateNames), Name);
    (*this)["state"].expect(Named != std::end(SiteStateNames),
                            "a site's state");
    To.State = static_cast<SiteState>(Named - SiteStateNames);
  }

  void read(Sharding &To) const {
    need("count", To.Count);
    need("indexes", To.Indexes);
    need("points", To.Points);
    need("digest", To.Digest);
    (*this)["count"].expect(To.Count <= Sharding::MaxCount, "at most 100000");
    for (uint64_t Index : To.Indexes)
      (*this)["indexes"].expect(Index && Index <= To.Count,
                                "from 1 to the count");
  }

  void read(FailedCall &To) const {
    need("call", To.Call);
    take("manner", To.Manner);
    take("size", To.Size);
    take("context", To.Context);
    need("stack", To.Frames);
  }

  void read(Scene &To) const {
    std::vector<std::string> Caption;
    take("caption", Caption);
    Caption.resize(2);
    To.Before = Caption[0];
    To.After = Caption[1];
    take("focus", To.Focus);
    need("stack", To.Frames);
  }

  void read(PathStep &To) const {
    need("how", To.How);
    need("frame", To.Where);
    take("value", To.Value);
    take("times", To.Times);
    take("drops_error", To.DropsError);
  }

  void read(Finding &To) const {
    need("id", To.Id);
    take("fingerprint", To.Fingerprint);
    take("paths", To.Paths);
    take("tests", To.Tests);
    need("kind", To.What);
    take("summary", To.Summary);
    need("trials", To.Trials);
    take("order", To.Order);
    take("persistent", To.Persistent);
    take("flaky", To.Flaky);
    need("injected", To.Injected);
    read(To.Fault);
    take("start", To.Start);
    take("related", To.Related);
    take("error_path", To.ErrorPath);
    take("message", To.Message);
    need("replay", To.Replay);
  }
};

void readCounts(const Node &Whole, Report &To) {
  std::string Verdict;
  Whole.need("verdict", Verdict);
  Whole["verdict"].expect(Verdict == "clean" || Verdict == "findings" ||
                              Verdict == "incomplete",
                          "clean, findings or incomplete");
  Node Points = Whole["points"];
  uint64_t Incomplete = 0;
  Points.need("seen", To.Seen);
  Points.take("unit", To.Unit);
  Points.take("filtered", To.Filtered);
  Points.take("chosen", To.Chosen);
  Points.need("tried", To.Tried);
  Points.need("incomplete", Incomplete);
  Whole.take("trials", To.Trials);
  Whole.take("unjudged", To.Unjudged);
  // Or the report would pass for a complete one.
  if (To.Unjudged.empty() && (Incomplete || Verdict == "incomplete"))
    To.Unjudged["no reason given"] = Incomplete;
  Whole.take("outcomes", To.Outcomes);
  Whole.take("workers", To.Workers);
  if (Whole.has("engines")) {
    Whole["engines"].take("fork", To.Forked);
    Whole["engines"].take("reasons", To.Rerun);
  }
}

Report readReport(const Node &Whole) {
  uint64_t Format = 0;
  Whole.need("format", Format);
  if (Format > JsonFormat)
    fail("its format is {}, newer than {}; upgrade Overthrow", Format,
         JsonFormat);
  Whole["format"].expect(Format != 0, "1 or more");
  Report Result;
  readCounts(Whole, Result);
  Whole.take("command", Result.Command);
  Whole.take("seconds", Result.Seconds);
  Whole.take("notes", Result.Notes);
  Whole.need("findings", Result.Findings);
  Whole.take("known", Result.Known);
  Whole.take("suppressed", Result.Suppressed);
  Whole.take("reachable", Result.Reachable);
  Whole.take("sites", Result.Sites);
  Whole.take("resume", Result.Resume);
  Whole.take("unreached", Result.Unreached);
  Whole.take("reached", Result.Reached);
  Whole.take("shards", Result.Shards);
  Whole.take("folder", Result.Folder);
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
  struct stat Status;
  bool TooLarge = stat(Path.c_str(), &Status) == 0 && Status.st_size > MaxBytes;
  std::optional<std::string> Text =
      TooLarge ? std::nullopt : readFile(Path, MaxBytes);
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
  try {
    return readReport({parseFile(Path), ""});
  } catch (const std::runtime_error &Error) {
    fail("cannot read the report '{}': {:.300}", Path, printable(Error.what()));
  }
}

} // namespace ot
