#include "points/Filter.h"

#include "judge/StackSearch.h"

#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

void Filter::add(std::string_view Text, bool Skips) {
  static const std::map<std::string, std::string Frame::*> Fields = {
      {"file", &Frame::File},
      {"function", &Frame::Function},
      {"module", &Frame::Module}};
  size_t Colon = Text.find(':');
  auto Field = Fields.find(lowercase(trim(Text.substr(0, Colon))));
  std::string Glob(
      Colon == std::string_view::npos ? "" : trim(Text.substr(Colon + 1)));
  if (Field == Fields.end() || Glob.empty())
    fail("it takes file:GLOB, function:GLOB or module:GLOB");
  if (Field->second != &Frame::Function)
    Glob = Field->second == &Frame::File ? displayPath(Glob) : fileName(Glob);
  Rules.push_back(
      {fmt::format("--{} {}", Skips ? "skip" : "only", shellWord(Text)),
       Field->second, Glob, Skips});
}

bool Filter::admits(const Stack &Context) {
  // A file or module has the calls that it makes itself or through a wrapper.
  size_t Near =
      std::min(Context.size(), Context.size() - ownerOf(Context).size() + 1);
  bool Chosen = false, Skipped = false, MustBeChosen = false;
  for (Rule &Each : Rules) {
    bool IsFunction = Each.Field == &Frame::Function;
    bool Matched = std::any_of(
        Context.begin(), IsFunction ? Context.end() : Context.begin() + Near,
        [&](const Frame &At) {
          return matchesName(Each.Glob, At.*Each.Field,
                             IsFunction ? "::" : "/");
        });
    Each.Used |= Matched;
    MustBeChosen |= !Each.Skips;
    (Each.Skips ? Skipped : Chosen) |= Matched;
  }
  return !Skipped && (Chosen || !MustBeChosen);
}

std::vector<std::string> Filter::unusedRules() const {
  std::vector<std::string> Unused;
  for (const Rule &Each : Rules)
    if (!Each.Used)
      Unused.push_back(Each.Text);
  return Unused;
}

} // namespace ot
