// A report in each format. Relative paths in it are from the working folder.
#ifndef OT_REPORT_FORMATS_H
#define OT_REPORT_FORMATS_H

#include "report/Report.h"
#include "report/SourceTree.h"

namespace ot {

/// `Root` is the absolute folder that the written paths are relative to.
std::string writeSarif(const Report &Result, const std::string &Root);
std::string writeJUnit(const Report &Result, const std::string &Root);
std::string writeHtml(const Report &Result, const std::string &Root);
/// Workflow commands, which GitHub Actions reads from a step's output.
std::string writeAnnotations(const Report &Result, const std::string &Root);

constexpr int JsonFormat = 1;

std::string writeJson(Report Result);
/// Fails with the file's name and the cause unless it holds a report.
Report readJson(const std::string &Path);

/// Whether the descriptor is a terminal that wants colour and redrawn lines.
bool isFancyTerminal(int Descriptor);

/// The report as text for people. Unless `InFull`, many findings get two lines
/// each, and those of test code only a count.
std::string writeFindings(const Report &Result, bool Colour,
                          bool InFull = false);
/// Without colour, for the formats that quote it.
std::string describeFinding(const Finding &Found, SourceTree &Files);
std::string writeSummary(const Report &Result, bool Colour);

} // namespace ot

#endif
