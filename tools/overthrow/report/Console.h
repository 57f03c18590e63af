// The report as text for people.
#ifndef OT_REPORT_CONSOLE_H
#define OT_REPORT_CONSOLE_H

#include "report/Report.h"
#include "report/SourceTree.h"

namespace ot {

/// Whether the descriptor is a terminal that wants colour and redrawn lines.
bool isFancyTerminal(int Descriptor);

std::string writeFindings(const Report &Result, bool Colour);
/// Without colour, for the formats that quote it.
std::string describeFinding(const Finding &Found, SourceTree &Files);
std::string writeSummary(const Report &Result, bool Colour);

} // namespace ot

#endif
