#include "support/Sites.h"

#include "overthrow/runtime_abi.h"
#include "support/Compat.h"
#include "support/Globals.h"
#include "support/Names.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace overthrow;

std::string overthrow::joinPath(StringRef Directory, StringRef File) {
  SmallString<256> Path;
  if (!sys::path::is_absolute(File))
    Path = Directory;
  sys::path::append(Path, File);
  // Behind a symbolic link, dropping `..` would name another file.
  sys::path::remove_dots(Path, /*remove_dot_dot=*/false);
  return std::string(Path);
}

static std::string describePosition(const Instruction &At) {
  const DILocation *Location = At.getDebugLoc();
  if (!Location)
    return joinPath("", At.getModule()->getSourceFileName()) + ":0:0";
  return (joinPath(Location->getDirectory(), Location->getFilename()) + ":" +
          Twine(Location->getLine()) + ":" + Twine(Location->getColumn()))
      .str();
}

static StringRef writtenFunction(const Instruction &At) {
  const DILocation *Location = At.getDebugLoc();
  if (!Location || !Location->getInlinedAt())
    return GlobalValue::dropLLVMManglingEscape(At.getFunction()->getName());
  const DISubprogram *Inlined = Location->getScope()->getSubprogram();
  return Inlined->getLinkageName().empty() ? Inlined->getName()
                                           : Inlined->getLinkageName();
}

std::string overthrow::describeSite(const Instruction &At) {
  return describePosition(At) + "\t" + readableName(writtenFunction(At));
}

Constant *Sites::listed(const Instruction &At) {
  const bool IsMachO = Triple(M.getTargetTriple()).isOSBinFormatMachO();
  return intern(describePosition(At), writtenFunction(At), Listed,
                IsMachO ? "__TEXT," OT_SITE_SECTION : OT_SITE_SECTION);
}

Constant *Sites::unlisted(const Instruction &At) {
  return intern(describePosition(At), writtenFunction(At), Unlisted, "");
}

Constant *Sites::declaredAt(const DIScope *File, unsigned Line,
                            const Function &F, StringRef Symbol) {
  const std::string Path =
      File ? joinPath(File->getDirectory(), File->getFilename())
           : joinPath("", M.getSourceFileName());
  return intern(Path + ":" + std::to_string(Line) + ":0",
                Symbol.empty()
                    ? GlobalValue::dropLLVMManglingEscape(F.getName())
                    : Symbol,
                Unlisted, "");
}

Constant *Sites::ofFunction(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  return declaredAt(Source, Source ? Source->getLine() : 0, F);
}

Constant *Sites::intern(const std::string &Position, StringRef Symbol,
                        Pool &Known, StringRef Section) {
  const std::string Text = Position + "\t" + readableName(Symbol);
  Constant *&Site = Known[Text];
  if (!Site)
    Site = emitString(M, Text, "ot.site", Section);
  return Site;
}
