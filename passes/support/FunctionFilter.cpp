#include "support/FunctionFilter.h"

#include "overthrow/internal/origins.h"
#include "support/Compat.h"
#include "support/Names.h"
#include "support/Sites.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace origin = __ot::origin;

bool overthrow::claimFunction(Function &F, StringRef Pass) {
  const std::string Mark = ("overthrow-" + Pass).str();
  if (F.isDeclaration() || F.hasFnAttribute(Attribute::Naked) ||
      F.hasFnAttribute(Mark))
    return false;
  F.addFnAttr(Mark);
  return true;
}

static bool isScopeOf(origin::Kind Owner, StringRef Symbol) {
  if (overthrow::startsWith(Symbol, "?"))
    return origin::is(Owner, origin::Function, overthrow::readableName(Symbol));
  if (!Symbol.consume_front("_Z"))
    return false;
  if (!Symbol.consume_front("TV"))
    Symbol.consume_front("TI");
  if (Symbol.consume_front("N"))
    Symbol = Symbol.ltrim("VKRO");
  return origin::is(Owner, origin::Scope, Symbol);
}

bool overthrow::isCxxLibrarySymbol(StringRef Symbol) {
  return isScopeOf(origin::CxxLibrary, Symbol);
}

bool overthrow::isFrameworkSymbol(StringRef Symbol) {
  return (isScopeOf(origin::Framework, Symbol) &&
          !origin::is(origin::Test, origin::Symbol, Symbol)) ||
         origin::is(origin::Framework, origin::Symbol, Symbol);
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
  if (origin::is(origin::System | origin::Installed | origin::Overthrow,
                 origin::File, Paths[1]))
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
  if (origin::is(origin::Toolchain | origin::Overthrow, origin::Symbol, Name))
    return false;
  if (const DISubprogram *Source = F.getSubprogram())
    return !isSystemHeader(*Source);
  return !F.hasAvailableExternallyLinkage() && !isCxxLibrarySymbol(Name);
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
