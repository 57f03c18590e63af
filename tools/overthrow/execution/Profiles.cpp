#include "execution/Profiles.h"

#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "support/Text.h"
#include "toolchain/Programs.h"

#include <filesystem>
#include <random>

namespace fs = std::filesystem;

namespace ot {

Profiles::Profiles() {
  std::error_code Error;
  fs::path Temporary = fs::canonical(fs::temp_directory_path(Error), Error);
  // The first program that has a profile makes it, so most sweeps leave no
  // trace.
  std::random_device Random;
  Folder = ((Error ? "/tmp" : Temporary) /
            fmt::format("overthrow-profiles-{:08x}{:08x}", Random(), Random()))
               .generic_string();
  // Runs add to four files for each build, so the disk does not fill.
  setOwnVariable("LLVM_PROFILE_FILE", (Folder + "/%4m.profraw").c_str());
}

Profiles::~Profiles() {
  std::error_code Ignored;
  fs::remove_all(Folder, Ignored);
}

bool Profiles::existIn(const std::string &Folder) {
  std::error_code Ignored;
  return fs::exists(Folder, Ignored);
}

void Profiles::mergeInto(const std::string &Path, bool WasAskedFor,
                         Report &Result) const {
  if (!existIn(Folder)) {
    if (WasAskedFor)
      Result.Notes.emplace_back("no run wrote a profile; build with "
                                "-fprofile-instr-generate -fcoverage-mapping");
    return;
  }
  try {
    // A trial that is killed may leave a file half written.
    Printed Merged =
        runHelper({profileMergerPath(), "merge", "--sparse",
                   "--failure-mode=all", "-o", Folder + "/merged", Folder});
    if (!Merged.Succeeded)
      fail("{}", Merged.Complaint);
    replaceFile(Path, readFile(Folder + "/merged").value_or(""));
    Result.Notes.push_back(fmt::format(
        "the coverage of all runs is in {}, for llvm-cov's -instr-profile{}",
        Path,
        Merged.Complaint.empty() ? ""
                                 : "; some is missing: " + Merged.Complaint));
  } catch (const std::runtime_error &Error) {
    Result.Notes.push_back(std::string("the coverage profiles are lost: ") +
                           Error.what());
  }
}

} // namespace ot
