// Whether a call on a stream gets past its buffer to the file, and so can fail.
#ifndef OT_INJECTION_STREAMS_H
#define OT_INJECTION_STREAMS_H

#include "core/Call.h"
#include "overthrow/fallible.h"

#include <cstdio>

namespace __ot {

/// Null if the call has none.
FILE *streamOf(const FallibleCall &Row, const intptr_t *Words);

bool readsFile(const FallibleCall &Row, const intptr_t *Words);
bool writesFile(const FallibleCall &Row, const Arguments &Args);
bool writesStandardOutput(const FallibleCall &Row, const intptr_t *Words);

} // namespace __ot

#endif
