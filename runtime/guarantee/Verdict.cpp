#include "guarantee/Verdict.h"

#include "core/Site.h"
#include "stack/Printing.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace __ot {

void Verdict::addLine(const char *Format, ...) {
  RecursionGuard InRuntime;
  size_t Length = strlen(Result.text);
  if (Length && Length + 1 < sizeof Result.text)
    Result.text[Length++] = '\n';
  va_list Values;
  va_start(Values, Format);
  vsnprintf(Result.text + Length, sizeof Result.text - Length, Format, Values);
  va_end(Values);
}

void Verdict::addStack(const uintptr_t *Frames, unsigned Depth) {
  RecursionGuard InRuntime;
  for (unsigned I = 0; I != Depth; ++I) {
    char Text[1024];
    describeFrame(Frames[I], Text, sizeof Text);
    // An operation may be inlined into the first of the header's own wrappers.
    bool IsWrapper = strstr(Text, "overthrow::detail::Subject<");
    if (strstr(Text, "GuaranteeCheck") || (IsWrapper && I))
      break;
    addLine("    #%u %s", I, Text);
  }
}

void Verdict::addFailure(uint32_t Number, uint32_t Count, bool Persists,
                         const FailedAllocation &Failed) {
  char Size[32] = "";
  if (Failed.Size != UnknownSize)
    snprintf(Size, sizeof Size, "(%zu)", Failed.Size);
  std::string_view Position = Failed.Site ? positionOf(Failed.Site) : "";
  addLine("  when allocation %u of %u fails%s: %s%s%s%.*s", Number, Count,
          Persists ? " and memory stays short" : "", Failed.Name, Size,
          Position.empty() ? "" : " at ", static_cast<int>(Position.size()),
          Position.data());
  addStack(Failed.Frames, Failed.Depth);
}

void Verdict::addSuccess(bool IsStrong, uint32_t Unfailable) {
  if (Result.failures)
    addLine("The %s guarantee holds, with %u allocation%s failed in turn.",
            IsStrong ? "strong" : "basic", Result.failures,
            Result.failures == 1 ? "" : "s");
  else
    addLine("The operation does not allocate, so there was nothing to fail.");
  if (Unfailable)
    addLine(
        "Code that is not instrumented makes %u more, which cannot be failed.",
        Unfailable);
}

void Verdict::addLeak(const Survivors &Lost) {
  const Context &Origin = contextById(Lost.First.Context);
  std::string_view Position = Origin.Site ? positionOf(Origin.Site) : "";
  addLine("%zu byte%s in %zu block%s leaked.", Lost.Bytes,
          Lost.Bytes == 1 ? "" : "s", Lost.Blocks, Lost.Blocks == 1 ? "" : "s");
  addLine("  the first is from %s%s%.*s", callName(Origin.Call),
          Position.empty() ? "" : " at ", static_cast<int>(Position.size()),
          Position.data());
  addStack(Origin.Frames, std::min<unsigned>(Origin.Depth, 12));
}

void Verdict::addDifference(const char *Expected, const char *Found) {
  constexpr int Width = 160;
  if (!*Expected && !*Found)
    return;
  size_t Same = 0;
  while (Expected[Same] && Expected[Same] == Found[Same])
    ++Same;
  size_t Start = Same > Width / 2 ? Same - Width / 2 : 0;
  for (auto [Title, Text] :
       {std::pair{"expected", Expected}, {"   found", Found}})
    addLine("  %s: %s%.*s%s", Title, Start ? "..." : "", Width, Text + Start,
            strlen(Text + Start) > Width ? "..." : "");
}

} // namespace __ot
