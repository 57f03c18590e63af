#include "judge/ExpectedFiles.h"

#include "judge/StackSearch.h"
#include "sandbox/VaryingNames.h"
#include "support/Files.h"
#include "support/Text.h"

namespace ot {

bool ExpectedFiles::isIgnored(const std::string &Path) const {
  return std::any_of(Ignored.begin(), Ignored.end(),
                     [&](const std::string &Glob) {
                       return matchesName(displayPath(Glob), Path, "/");
                     });
}

std::vector<std::string> ExpectedFiles::learn(const Effects &Clean) {
  std::vector<std::string> Contradicted;
  if (++Runs == 1) {
    Reference = Clean.Files;
    Reads = Clean.Reads;
  } else if (Runs == 2) {
    Effects First;
    First.Files = Reference;
    Varying = varyingNames(First, Clean);
  }
  for (const auto &[Path, Change] : Reference) {
    auto Now = Clean.Files.find(Path);
    // A profile counts what ran, so it differs in every trial.
    bool IsProfile = endsWith(Path, ".gcda") || endsWith(Path, ".profraw") ||
                     endsWith(Path, "/gmon.out");
    if (isIgnored(Path))
      Unsteady.insert(Path);
    if (Now == Clean.Files.end())
      VaryingPaths.insert(Path);
    if (Now == Clean.Files.end() || IsProfile)
      Unsteady.insert(Path);
    else if (Now->second.After != Change.After && Unsteady.insert(Path).second)
      Contradicted.push_back(Path);
  }
  return Contradicted;
}

std::pair<const FileState &, const FileState &>
ExpectedFiles::versions(const std::string &Path, const Effects &Trial) const {
  const FileChange &Clean = Reference.at(Path);
  auto Touched = Trial.Files.find(Path);
  return {Clean.After,
          Touched == Trial.Files.end() ? Clean.Before : Touched->second.After};
}

static bool isLog(const std::string &Path, const FileChange &Change) {
  return endsWith(Path, ".log") ||
         (Change.OnlyAppended && contains(lowercase(displayPath(Path)), "log"));
}

/// A log may tell of a failure that the program recovered from, in other words
/// or in more. It is wrong only if lines are missing.
static bool losesLines(const FileState &Right, const FileState &Wrong) {
  auto Lines = [](const FileState &File) {
    return std::count(File.Head.begin(), File.Head.end(), '\n');
  };
  return !Wrong.exists() || (Wrong.Size - Wrong.Start == Wrong.Head.size() &&
                             Lines(Wrong) < Lines(Right));
}

std::vector<std::string>
ExpectedFiles::differences(const Effects &Trial) const {
  std::vector<std::string> Paths;
  auto IsLog = [&](const std::string &Path) {
    return isLog(Path, Reference.at(Path));
  };
  for (const auto &[Path, Change] : Reference)
    if (auto [Right, Wrong] = versions(Path, Trial);
        isSteady(Path) && Right.exists() && Right != Wrong &&
        (!IsLog(Path) || losesLines(Right, Wrong)))
      Paths.push_back(Path);
  std::stable_partition(Paths.begin(), Paths.end(), std::not_fn(IsLog));
  return Paths;
}

Fault ExpectedFiles::faultAt(Evidence &Case, Kind What, const std::string &Path,
                             CallTime When) const {
  Fault Bug;
  Bug.What = What;
  Bug.Where.Frames = Case.heldCall(When);
  Origin From(Bug.Where.Frames, Case.failedCalls());
  if (Bug.Where.Frames.empty()) {
    // A program that is not instrumented did it, so only the name tells this
    // bug from others.
    const std::string *Glob = matchingGlob(Varying, Path);
    From.Owner.emplace_back().File = Glob ? *Glob : Path;
  } else if (What == Kind::DataLoss) {
    From.Owner = callerBehindWrappers(From.Acquisition);
  }
  Bug.Where.Focus = From.Acquisition.size() -
                    std::min(From.Acquisition.size(), From.Owner.size());
  Case.blame(Bug, Symptom::LeftBehind, {}, &From);
  return Bug;
}

/// Whether the clean run makes it, or one like it, and takes it away again.
bool ExpectedFiles::isTemporary(const std::string &Path) const {
  if (auto Same = Reference.find(Path); Same != Reference.end())
    return !Same->second.After.exists();
  const std::string *Glob = matchingGlob(Varying, Path);
  return Glob && std::none_of(
                     Reference.begin(), Reference.end(), [&](const auto &Each) {
                       return Each.second.After.exists() &&
                              VaryingPaths.count(Each.first) &&
                              matchingGlob(Varying, Each.first) == Glob;
                     });
}

std::optional<Fault> ExpectedFiles::judgeLeak(Evidence &Case) const {
  std::map<uint64_t, std::string> Left;
  const auto &Files = Case.Run.Outside.Files;
  for (const auto &[Path, Change] : Files)
    if (!Change.Before.exists() && Change.After.exists() &&
        Change.Creation.Step &&
        Change.Creation.Position <= Case.Run.Facts.FailurePosition &&
        !isIgnored(Path) && isTemporary(Path))
      Left[Change.Creation.Step] = Path;
  if (Left.empty())
    return std::nullopt;
  const std::string &Path = Left.begin()->second;
  const FileChange &Oldest = Files.at(Path);
  const char *Noun = Oldest.After.Type == FileType::Folder ? "folder" : "file";
  Fault Bug = faultAt(Case, Kind::FileLeak, Path, Oldest.Creation);
  const std::string *Glob =
      Reference.count(Path) ? nullptr : matchingGlob(Varying, Path);
  if (Glob && fileName(*Glob) == "*")
    Glob = nullptr;
  Bug.Summary = fmt::format(
      "the {} {}{} left behind", Noun, displayPath(Glob ? *Glob : Path),
      Left.size() > 1
          ? fmt::format(" and {} are", counted(Left.size() - 1, "other"))
          : " is");
  Bug.Where.Before = fmt::format("the {} made in", Noun);
  Bug.Where.After = "is never removed";
  return Bug;
}

/// A date in it may change a few bytes, and with them its compressed size.
bool ExpectedFiles::isWhole(const std::string &Path,
                            const Effects &Trial) const {
  auto [Right, Wrong] = versions(Path, Trial);
  if (Right == Wrong)
    return true;
  bool IsCut = Wrong.Size < Right.Size && startsWith(Right.Head, Wrong.Head);
  return Trial.Files.count(Path) && Wrong.exists() && !IsCut &&
         (Wrong.Size - Wrong.Start) * 10 >= (Right.Size - Right.Start) * 9;
}

bool ExpectedFiles::isConsumed(const std::string &Path) const {
  auto Clean = Reference.find(Path);
  return Reads.count(Path) && Clean != Reference.end() &&
         Clean->second.Before.Size && !Clean->second.After.Size;
}

/// For a file that the clean run removes too: what it makes of the file, if the
/// trial has not made that whole.
std::optional<std::string>
ExpectedFiles::brokenOutputOf(const std::string &Path, Evidence &Case,
                              const Output &CleanOut) const {
  const Effects &Trial = Case.Run.Outside;
  const FileChange &Input = Reference.at(Path);
  // The command's own scratch, such as a file with its process id.
  if (Input.WasRewritten || Input.Creation.Step)
    return std::nullopt;
  uint64_t Read = Reads.at(Path), NextRead = UINT64_MAX;
  bool AllAreGone = true;
  for (const auto &[Other, Step] : Reads)
    if (isConsumed(Other)) {
      AllAreGone &= !versions(Other, Trial).second.Size;
      if (Step > Read)
        NextRead = std::min(NextRead, Step);
    }
  bool FailedFirst =
      Case.Run.Facts.FailurePosition < Trial.Files.at(Path).Damage.Position;
  // Its outputs are those begun in the first of these spans that has any.
  std::pair<uint64_t, uint64_t> BeforeRemoval{Read, Input.Damage.Step},
      BeforeNextInput{Read, NextRead}, WholeRun{0, UINT64_MAX};
  for (auto [From, To] : {BeforeRemoval, BeforeNextInput, WholeRun}) {
    bool HasOutput = false;
    for (const auto &[Other, Change] : Reference) {
      if (!Change.After.Size || Change.After == Change.Before ||
          VaryingPaths.count(Other) || isLog(Other, Change) ||
          Change.First.Step < From || Change.First.Step > To)
        continue;
      HasOutput = true;
      const FileState &Made = versions(Other, Trial).second;
      // An output of several inputs may rightly lack those that are still
      // there.
      if (!isWhole(Other, Trial) &&
          (AllAreGone || Made.Size == Made.Start || FailedFirst))
        return displayPath(Other);
    }
    if (HasOutput)
      return std::nullopt;
  }
  // That it goes to the standard output shows only if its text does, or if it
  // is removed in spite of the failure.
  std::string Line = lowercase(trim(split(Input.Before.Head, '\n')[0]));
  bool IsUnprinted = Line.size() > 3 &&
                     contains(lowercase(CleanOut.head()), Line) &&
                     !contains(lowercase(Case.Run.Out.head()), Line);
  if (Case.Run.Out.size() < CleanOut.size() && (FailedFirst || IsUnprinted))
    return "the output";
  return std::nullopt;
}

static bool isCutShort(const FileState &Old, const FileState &Now,
                       const FileState &Meant, bool IsSteady) {
  if (Now.Start || (Now.Size >= Old.Size && startsWith(Now.Head, Old.Head)))
    return false;
  if (!IsSteady && Now.Size * 10 < std::min(Old.Size, Meant.Size) * 9)
    return true;
  return Now.Size < Meant.Size &&
         startsWith(withoutDigits(Meant.Head), withoutDigits(Now.Head));
}

std::optional<Fault> ExpectedFiles::judgeLoss(Evidence &Case,
                                              const Output &CleanOut) const {
  const Effects &Trial = Case.Run.Outside;
  for (const auto &[Path, Change] : Trial.Files) {
    const FileState &Old = Change.Before, &Now = Change.After;
    if (Old.Type != FileType::Regular || !Old.Size || !Change.Damage.Step ||
        isIgnored(Path) || (!Reads.count(Path) && !Trial.Reads.count(Path)))
      continue;
    auto Clean = Reference.find(Path);
    bool IsGone = !Now.exists() || (Now.Type == FileType::Regular && !Now.Size);
    std::optional<std::string> Broken =
        IsGone && isConsumed(Path) ? brokenOutputOf(Path, Case, CleanOut)
                                   : std::nullopt;
    bool IsUntouched = Clean == Reference.end();
    if (isConsumed(Path)
            ? !Broken
            : !IsGone &&
                  !isCutShort(Old, Now, IsUntouched ? Old : Clean->second.After,
                              IsUntouched || isSteady(Path)))
      continue;
    // It may have been moved or copied, as to a backup.
    if (std::any_of(
            Trial.Files.begin(), Trial.Files.end(),
            [&](const auto &Other) { return Other.second.After == Old; }))
      continue;
    Fault Bug = faultAt(Case, Kind::DataLoss, Path, Change.Damage);
    Bug.Summary = fmt::format("{}, of {}, is {}", displayPath(Path),
                              counted(Old.Size, "byte"),
                              !Now.exists() ? "removed"
                              : !Now.Size   ? "left empty"
                                            : "cut short");
    if (Broken)
      Bug.Summary += fmt::format(", though {} is not whole", *Broken);
    Bug.Where.Before = "its contents are given up in";
    return Bug;
  }
  return std::nullopt;
}

} // namespace ot
