// The formats other than JSON and the console's. Relative paths in a report are
// from the working folder.
#ifndef OT_REPORT_WRITERS_H
#define OT_REPORT_WRITERS_H

#include "report/Report.h"

namespace ot {

/// `Root` is the absolute folder that the written paths are relative to.
std::string writeSarif(const Report &Result, const std::string &Root);
std::string writeJUnit(const Report &Result, const std::string &Root);
std::string writeHtml(const Report &Result, const std::string &Root);
/// Workflow commands, which GitHub Actions reads from a step's output.
std::string writeAnnotations(const Report &Result, const std::string &Root);

} // namespace ot

#endif
