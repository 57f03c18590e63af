// The pages that the program got from mmap or sbrk. Unlike heap blocks, they
// can be given back in part. Thread-safe; needs a RecursionGuard.
#ifndef OT_HEAP_MAPPINGS_H
#define OT_HEAP_MAPPINGS_H

#include "core/Call.h"
#include "core/Mutex.h"
#include "platform/Memory.h"

namespace __ot {

void addMapping(Range Span, const Label &Tag);
/// Sets the label, if one is given.
bool isInMapping(const void *Address, Label *Tag = nullptr);
/// Forgets whatever lies in the range.
void removeMappings(Range Span);
/// Runs `Work` and records its result as one step, since another thread may be
/// given the old addresses at once. It returns the new range, or an empty one.
void moveMapping(Range Old, const Label &Tag, FunctionRef<Range()> Work);
void visitMappings(FunctionRef<void(Range, Label &)> Visit);
void visitMappingMutexes(MutexVisitor Visit);

} // namespace __ot

#endif
