#include "symbols/Frame.h"

#include "overthrow/internal/names.h"
#include "overthrow/internal/origins.h"
#include "support/Files.h"
#include "support/Text.h"
#include "symbols/SystemCode.h"

#include <fmt/format.h>

namespace ot {

std::string Frame::location() const {
  if (File.empty())
    return Module.empty() ? "" : fmt::format("({}+{:#x})", Module, Offset);
  if (!Line)
    return File;
  return Column ? fmt::format("{}:{}:{}", File, Line, Column)
                : fmt::format("{}:{}", File, Line);
}

const Frame *firstUsersFrame(const Stack &Frames) {
  for (const Frame &Each : Frames)
    if (Each.IsUsers)
      return &Each;
  return Frames.empty() ? nullptr : Frames.data();
}

std::string stableName(const Frame &At) {
  namespace origin = __ot::origin;
  return origin::is(origin::Test, origin::Symbol, At.Function)
             ? withoutDigits(At.Function)
             : At.Function;
}

bool isSameStack(const Stack &A, const Stack &B) {
  return std::equal(
      A.begin(), A.end(), B.begin(), B.end(),
      [](const Frame &X, const Frame &Y) { return X.isSameCall(Y); });
}

Frame parseSite(std::string_view Site) {
  Frame Parsed;
  size_t Tab = Site.rfind('\t');
  if (Tab != std::string_view::npos)
    Parsed.Function = __ot::shortFunctionName(Site.substr(Tab + 1));
  std::string_view Place = Site.substr(0, Tab);
  for (unsigned *Number : {&Parsed.Column, &Parsed.Line})
    if (size_t Colon = Place.rfind(':'); Colon != std::string_view::npos) {
      *Number = parseNumber(Place.substr(Colon + 1)).value_or(0);
      Place = Place.substr(0, Colon);
    }
  Parsed.File = displayPath(std::string(Place));
  Parsed.IsUsers = !isSystemCode(Parsed);
  return Parsed;
}

} // namespace ot
