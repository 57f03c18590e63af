#ifndef OT_JUDGE_FINDINGS_H
#define OT_JUDGE_FINDINGS_H

#include "judge/Judge.h"
#include "report/Sources.h"

namespace ot {

/// The finding that one run shows. mergeFindings joins those of many runs.
Finding toFinding(const Diagnostic &Seen, Sources &Files);

/// The report on a run that is no part of a sweep.
Report reportOnRun(const Verdict &Judgement, const std::string &Replay);

} // namespace ot

#endif
