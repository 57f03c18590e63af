#include "sweep/Progress.h"

#include "report/Formats.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <cmath>

namespace ot {

Progress::Progress() : Visible(isFancyTerminal(STDERR_FILENO)) {}

void Progress::show(const std::string &Line) {
  if (Visible)
    writeAll(STDERR_FILENO, "\r\033[K" + Line);
}

void Progress::count(size_t Done, size_t Total, size_t Findings) {
  if (!Done)
    SinceStart.lap();
  if (!Visible || (Done > 1 && SinceDrawn.seconds() < 0.1))
    return;
  SinceDrawn.lap();
  std::string Line = fmt::format("{} of {}, {}", Done, counted(Total, "point"),
                                 counted(Findings, "finding"));
  if (Done) {
    auto Left =
        std::lround(std::ceil(SinceStart.seconds() / Done * (Total - Done)));
    Line += fmt::format(", {}:{:02} left", Left / 60, Left % 60);
  }
  show(Line);
}

} // namespace ot
