#include "heap/Mappings.h"

#include "core/State.h"
#include "core/Storage.h"

#include <algorithm>

namespace __ot {
namespace {

/// Holds its bounds inverted, so that the list keeps nothing reachable.
struct Mapping {
  uintptr_t NotBegin, NotEnd;
  Label Tag;

  Range span() const { return {~NotBegin, ~NotEnd}; }
};

} // namespace

static Mutex MappingsMutex;
/// From the highest address down, the order in which the kernel hands them out.
static Array<Mapping> Mappings;

static Mapping *firstBelow(uintptr_t End) {
  return std::partition_point(
      Mappings.begin(), Mappings.end(),
      [&](const Mapping &Each) { return Each.span().Begin >= End; });
}

static void insert(Range Span, const Label &Tag) {
  if (Span.Begin >= Span.End)
    return;
  size_t At = firstBelow(Span.End) - Mappings.begin();
  if (Mappings.push({~Span.Begin, ~Span.End, Tag}))
    std::rotate(Mappings.begin() + At, Mappings.end() - 1, Mappings.end());
  else
    Process.LostTrack = true;
}

static void carve(Range Gone) {
  while (Gone.Begin < Gone.End) {
    Mapping *Found = firstBelow(Gone.End);
    if (Found == Mappings.end() || Found->span().End <= Gone.Begin)
      return;
    std::rotate(Found, Found + 1, Mappings.end());
    Mapping Cut = Mappings.pop();
    insert({Cut.span().Begin, Gone.Begin}, Cut.Tag);
    insert({Gone.End, Cut.span().End}, Cut.Tag);
  }
}

void addMapping(Range Span, const Label &Tag) {
  Lock Guard(MappingsMutex);
  carve(Span);
  insert(Span, Tag);
}

bool isInMapping(const void *Address, Label *Tag) {
  Lock Guard(MappingsMutex);
  auto Wanted = reinterpret_cast<uintptr_t>(Address);
  const Mapping *Found = firstBelow(Wanted + 1);
  if (Found == Mappings.end() || !Found->span().contains(Wanted))
    return false;
  if (Tag)
    *Tag = Found->Tag;
  return true;
}

void removeMappings(Range Span) {
  Lock Guard(MappingsMutex);
  carve(Span);
}

void moveMapping(Range Old, const Label &Tag, FunctionRef<Range()> Work) {
  Lock Guard(MappingsMutex);
  Range New = Work();
  if (New.Begin == New.End)
    return;
  carve(Old);
  carve(New);
  insert(New, Tag);
}

void visitMappings(FunctionRef<void(Range, Label &)> Visit) {
  Lock Guard(MappingsMutex);
  for (Mapping &Each : Mappings)
    // Code that is not instrumented may have unmapped it.
    if (isMapped(Each.span().Begin))
      Visit(Each.span(), Each.Tag);
}

void visitMappingMutexes(MutexVisitor Visit) { Visit(MappingsMutex); }

} // namespace __ot
