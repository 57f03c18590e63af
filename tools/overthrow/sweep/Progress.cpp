#include "sweep/Progress.h"

#include "report/Formats.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <cmath>

namespace ot {

Progress::Progress() : Visible(isFancyTerminal(StandardError)) {}

void Progress::clear() const {
  if (Visible)
    writeAll(StandardError, "\r\033[K");
}

void Progress::show(const std::string &Line) {
  constexpr double LogSeconds = 15;
  if (Visible) {
    writeAll(StandardError, "\r\033[K" + Prefix + Line);
  } else if (!Prefix.empty() && endsWith(Line, " left") &&
             SinceLogged.seconds() > LogSeconds) {
    SinceLogged.lap();
    writeAll(StandardError, "overthrow: " + Prefix + Line + "\n");
  }
}

void Progress::beginPart(size_t Index, size_t Total, const std::string &Name,
                         size_t Findings) {
  constexpr size_t NameWidth = 24;
  if (!Index)
    SinceFirstPart.lap();
  Total = std::max(Total, Index + 1);
  Prefix = fmt::format("[{}/{}] {:.{}}: ", Index + 1, Total, printable(Name),
                       NameWidth);
  EarlierFindings = Findings;
  LaterSeconds =
      Index ? SinceFirstPart.seconds() / Index * (Total - Index - 1) : 0;
}

void Progress::count(size_t Done, size_t Total, size_t Findings) {
  if (!Done)
    SinceStart.lap();
  if (Done > 1 && SinceDrawn.seconds() < 0.1)
    return;
  SinceDrawn.lap();
  std::string Line =
      fmt::format("{} of {}, {}", Done, counted(Total, "point"),
                  counted(std::max(Findings, EarlierFindings), "finding"));
  if (Done) {
    auto Left = std::lround(
        std::ceil(SinceStart.seconds() / Done * (Total - Done) + LaterSeconds));
    Line += fmt::format(", {}:{:02} left", Left / 60, Left % 60);
  }
  show(Line);
}

} // namespace ot
