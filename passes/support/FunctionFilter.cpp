#include "support/FunctionFilter.h"

#include "support/Compat.h"
#include "support/Sites.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Path.h"

using namespace llvm;

bool overthrow::claimFunction(Function &F, StringRef Pass) {
  const std::string Mark = ("overthrow-" + Pass).str();
  if (F.isDeclaration() || F.hasFnAttribute(Attribute::Naked) ||
      F.hasFnAttribute(Mark))
    return false;
  F.addFnAttr(Mark);
  return true;
}

bool overthrow::isInNamespaceStd(StringRef Symbol) {
  if (!Symbol.consume_front("_Z"))
    return false;
  if (!Symbol.consume_front("TV"))
    Symbol.consume_front("TI");
  if (Symbol.consume_front("N"))
    Symbol = Symbol.ltrim("VKRO");
  // At the start of a name, every substitution stands for something in std.
  return startsWith(Symbol, "S");
}

static std::vector<std::string> &systemFolders() {
  static std::vector<std::string> Folders = {"/usr/include/",
                                             "/usr/local/include/"};
  return Folders;
}

static std::string withoutDots(StringRef Path) {
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain);
}

void overthrow::addSystemFolder(StringRef Folder) {
  systemFolders().push_back(withoutDots(Folder) + "/");
}

static bool isSystemHeader(const DISubprogram &Source) {
  const std::string Paths[] = {
      withoutDots(Source.getFilename()),
      withoutDots(
          overthrow::joinPath(Source.getDirectory(), Source.getFilename()))};
  // Wherever a compiler, an SDK or Overthrow is installed.
  for (const char *Part : {"/include/c++/", "/lib/clang/", "/usr/include/",
                           ".sdk/System/", "/include/overthrow/"})
    if (StringRef(Paths[1]).contains(Part))
      return true;
  return any_of(systemFolders(), [&](StringRef Folder) {
    return overthrow::startsWith(Paths[0], Folder) ||
           overthrow::startsWith(Paths[1], Folder);
  });
}

bool overthrow::isUsersFunction(const Function &F) {
  if (F.isDeclaration() || F.hasFnAttribute(Attribute::Naked))
    return false;
  const StringRef Name = F.getName();
  for (const char *Prefix : {"__ot_", "_ZN4__ot", "_ZNK4__ot", "__clang_",
                             "asan.", "tsan.", "sancov.", "__llvm_"})
    if (startsWith(Name, Prefix))
      return false;
  if (const DISubprogram *Source = F.getSubprogram())
    return !isSystemHeader(*Source);
  return !F.hasAvailableExternallyLinkage() && !isInNamespaceStd(Name) &&
         !Name.contains("9__gnu_cxx");
}

bool overthrow::holdsUsersCode(const Function &F) {
  if (isUsersFunction(F))
    return true;
  SmallPtrSet<const DISubprogram *, 16> Seen{F.getSubprogram()};
  for (const Instruction &I : instructions(F))
    for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
      if (const DISubprogram *Source = At->getScope()->getSubprogram();
          Seen.insert(Source).second && !isSystemHeader(*Source))
        return true;
  return false;
}

bool overthrow::isSanitizerCode(const Instruction &I) {
  return I.hasMetadataOtherThanDebugLoc() && I.getMetadata("nosanitize");
}
