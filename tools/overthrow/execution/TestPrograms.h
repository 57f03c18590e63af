// Finds out whether a command is a test program, and how its framework runs.
#ifndef OT_EXECUTION_TESTPROGRAMS_H
#define OT_EXECUTION_TESTPROGRAMS_H

#include "execution/TrialOptions.h"
#include "symbols/Symbols.h"

namespace ot {

/// Of all the programs and libraries that the run had.
SourceList sourcesOf(const Log &Facts, const Symbols &Names);

/// From the program alone, before any run has shown its libraries.
TestCode guessTestCode(const TrialOptions &Options);

protocol::TestMode testModeOf(const TrialOptions &Options,
                              const TestCode &Tests);

/// Fills in where tests end, from the stacks of the clean run.
void learnFrameworks(const Log &Clean, Symbols &Names,
                     protocol::RunConfig &Config);

} // namespace ot

#endif
