// Counting points in a survey, and failing the chosen one in a trial.
// Thread-safe, for busy threads.
#ifndef OT_TRIALS_POINTS_H
#define OT_TRIALS_POINTS_H

#include "stack/Contexts.h"

namespace __ot {

bool pointFails(const Call &Made, Context &Origin);

bool hasFailedCall();
/// Whether the sweep has chosen the function, by name or as one of all.
bool isSweptCall(const char *Name, bool IsAmongAll);

} // namespace __ot

#endif
