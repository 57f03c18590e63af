// The descriptors, streams and folders that the program has opened, and where
// each was closed. Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_DESCRIPTORS_H
#define OT_CHECKS_DESCRIPTORS_H

#include "core/Call.h"
#include "platform/Handles.h"

#include <cstdio>

namespace __ot {

void noteOpened(const Call &Info, int Descriptor);
void noteOpened(const Call &Info, FILE *Stream);
void noteOpened(const Call &Info, OpenFolder *Folder);

/// Before the call.
void noteClosing(const Call &Info, int Descriptor);
void noteClosing(const Call &Info, FILE *Stream);
void noteClosing(const Call &Info, OpenFolder *Folder);

/// `Text` is the first argument of open_memstream.
void noteTextOfMemoryStream(FILE *Stream, char **Text);
/// Null for any other stream.
char **textOfMemoryStream(FILE *Stream);

void recordOpenDescriptors();
void forgetDescriptors();

} // namespace __ot

#endif
