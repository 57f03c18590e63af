// The words that all formats share.
#ifndef OT_REPORT_WORDING_H
#define OT_REPORT_WORDING_H

#include "report/Report.h"

namespace ot {

/// Which of a report's lists a finding is in.
enum class Standing { New, Reachable, Known, Suppressed };

struct Listed {
  const Finding &Found;
  Standing Status;

  /// Why it fails nothing; empty for a new finding.
  std::string_view excuse() const;
  /// Its kind and summary, and its excuse.
  std::string headline() const;
};

/// Those that fail the sweep come first.
std::vector<Listed> allFindings(const Report &Result);

inline constexpr std::string_view FlakyWords =
                                      "a fresh rerun did not show it again",
                                  DropWords =
                                      "the error turns into success here";

std::string_view kindMeaning(Kind Named);
/// "when malloc(24) fails in", for each call of the finding's chain.
std::vector<StackNote> failureNotes(const Finding &Found);
std::string trialWords(const Finding &Found);
std::string stepWords(const PathStep &Step);

std::string reasonWords(const Incomplete &Why);
/// What the points are, in the singular.
const char *unitWords(const Report &Result);

/// What keeps the sweep from being complete, a line for each reason.
std::vector<std::string> gapWords(const Report &Result);
/// The same in one text; empty if the sweep is complete.
std::string incompleteWords(const Report &Result);
/// What lay on error paths alone; empty if nothing did.
std::string chainWords(const Report &Result);
/// The three parts of the summary's last line.
std::string tallyWords(const Report &Result);
std::string verdictWords(const Report &Result);
std::string excusedWords(const Report &Result);

/// Printable, valid UTF-8 that XML can hold.
std::string wellFormed(std::string_view Text);

} // namespace ot

#endif
