#include "sandbox/VaryingNames.h"

#include "overthrow/internal/glob.h"

#include <algorithm>

namespace ot {

/// The topmost paths that `Run` touched and `Other` did not, in their order.
static std::vector<std::string> onlyIn(const Effects &Run,
                                       const Effects &Other) {
  std::multimap<uint64_t, std::string> ByStep;
  auto IsOwn = [&](const std::string &Path) {
    return Run.Files.count(Path) && !Other.Files.count(Path);
  };
  for (const auto &[Path, Change] : Run.Files)
    if (IsOwn(Path) && !IsOwn(Path.substr(0, Path.rfind('/'))))
      ByStep.emplace(Change.First.Step, Path);
  std::vector<std::string> Paths;
  for (auto &[Step, Path] : ByStep)
    Paths.push_back(std::move(Path));
  return Paths;
}

/// Keeps the whole words with which both begin and end. Part of a random word
/// may agree by chance.
static std::string commonGlob(const std::string &A, const std::string &B) {
  size_t Name = A.rfind('/') + 1, Head = 0, Tail = 0;
  if (B.rfind('/') + 1 == Name && A.compare(0, Name, B, 0, Name) == 0) {
    size_t Shorter = std::min(A.size(), B.size());
    auto IsSeparator = [](unsigned char Letter) { return !isalnum(Letter); };
    for (size_t At = Name; At < Shorter && A[At] == B[At]; ++At)
      Head = IsSeparator(A[At]) ? At + 1 - Name : Head;
    for (size_t Back = 1; Name + Head + Back <= Shorter &&
                          A[A.size() - Back] == B[B.size() - Back];
         ++Back)
      Tail = IsSeparator(A[A.size() - Back]) ? Back : Tail;
  }
  return A.substr(0, Name + Head) + "*" + A.substr(A.size() - Tail);
}

std::set<std::string> varyingNames(const Effects &First,
                                   const Effects &Second) {
  std::vector<std::string> Ours = onlyIn(First, Second),
                           Theirs = onlyIn(Second, First);
  std::set<std::string> Globs;
  for (size_t Index = 0; Index < Ours.size(); ++Index)
    Globs.insert(commonGlob(Ours[Index],
                            Ours.size() == Theirs.size() ? Theirs[Index] : ""));
  return Globs;
}

const std::string *matchingGlob(const std::set<std::string> &Globs,
                                std::string_view Path) {
  // Of several, the longest says most. Comparing only as many parts as the glob
  // has keeps its star within one name.
  const std::string *Best = nullptr;
  for (const std::string &Glob : Globs) {
    std::string_view Start =
        Path.substr(0, Path.find('/', Glob.rfind('/') + 1));
    if (__ot::matchesGlob(Glob, Start, /*AnyByte=*/'*') &&
        (!Best || Glob.size() > Best->size()))
      Best = &Glob;
  }
  return Best;
}

} // namespace ot
