#include "frameworks/Framework.h"

#include "support/Files.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <regex>

namespace ot {

static const Framework *const All[] = {
    &GoogleTest, &Catch2, &Doctest, &BoostTest, &Cmocka, &Check, &Unity};

const Framework *frameworkAt(const Frame &Callee, const Frame &Caller) {
  for (const Framework *Each : All)
    if (Each->CallsOneTest(Callee, Caller))
      return Each;
  return nullptr;
}

bool forksTests(const Frame &At) {
  return std::any_of(std::begin(All), std::end(All),
                     [&](const Framework *Each) {
                       return Each->ForksIn && At.Function == Each->ForksIn;
                     });
}

std::optional<TestName> nameTest(const Stack &Frames, Sources &Files) {
  const Frame *Body = nullptr;
  for (size_t I = 0; I + 1 < Frames.size(); ++I) {
    if (Frames[I].IsTest && !endsWith(Frames[I].Function, "_invoker"))
      Body = &Frames[I];
    if (const Framework *Own = frameworkAt(Frames[I], Frames[I + 1]);
        Own && Body)
      return Own->NameTest(*Body, Files);
    if (Body && forksTests(Frames[I + 1]))
      return nameByFunction(*Body, Files);
  }
  return std::nullopt;
}

TestName nameByFunction(const Frame &Body, Sources &) {
  // Check's macro adds the ending.
  return {Body.Function.substr(
      0, Body.Function.size() - (endsWith(Body.Function, "_fn") ? 3 : 0))};
}

std::vector<std::string> findAbove(const Frame &Body, const char *Pattern,
                                   Sources &Files) {
  constexpr size_t MaxLength = 500;
  const std::regex Wanted(Pattern);
  std::string Below;
  for (Frame At = Body; At.Line; --At.Line) {
    // The macro's arguments may begin on the next line.
    std::string Line(Files.line(At).substr(0, MaxLength)), Both = Line + Below;
    if (std::smatch Match; std::regex_search(
            Both, Match, Wanted, std::regex_constants::match_continuous))
      return {Match.begin() + 1, Match.end()};
    Below = Line;
  }
  return {};
}

TestName nameByTitle(const Frame &Body, Sources &Files, const char *Option,
                     std::string_view Special) {
  std::vector<std::string> Found = findAbove(
      Body, R"re(\s*\w*(TEST_CASE|SCENARIO)\w*\s*\([^"]*"((?:[^"\\]|\\.)*)")re",
      Files);
  if (Found.empty())
    return {fmt::format("at {}:{}", fileName(Body.File), Body.Line)};
  std::string Title =
      std::regex_replace(Found[1], std::regex(R"(\\(.))"), "$1");
  TestName Name{Title, Option};
  if (Found[0] == "SCENARIO")
    Name.Selector += "*";
  for (char Letter : Title)
    Name.Selector += Special.find(Letter) == Special.npos
                         ? std::string{Letter}
                         : std::string{'\\', Letter};
  return Name;
}

} // namespace ot
