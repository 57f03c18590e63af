#include "trace/MethodNames.h"

#include "support/Compat.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;

std::string overthrow::gnuMethodName(const Function &F) {
  StringRef Symbol = F.getName();
  const bool OfInstance = Symbol.consume_front("_i_");
  if (!OfInstance && !Symbol.consume_front("_c_"))
    return "";
  const StringRef Sign = OfInstance ? "-[" : "+[";
  if (const DISubprogram *Source = F.getSubprogram();
      Source && startsWith(Source->getName(), Sign))
    return Source->getName().str();

  const StringRef Extension =
      sys::path::extension(F.getParent()->getSourceFileName());
  const size_t Hidden = 2 + F.hasStructRetAttr();
  if ((Extension != ".m" && Extension != ".mm") || F.arg_size() < Hidden)
    return "";
  // Class_Category_selector, with an underscore for each colon.
  const size_t ClassEnd = Symbol.find('_', Symbol.find_first_not_of('_'));
  const auto [Category, Rest] = Symbol.substr(ClassEnd).substr(1).split('_');
  if (Rest.empty())
    return "";
  std::string Selector = Rest.str();
  size_t Colons = F.arg_size() - Hidden;
  for (char &Letter : reverse(Selector))
    if (Letter == '_' && Colons) {
      Letter = ':';
      --Colons;
    }
  return (Sign + Symbol.take_front(ClassEnd)).str() +
         (Category.empty() ? "" : "(" + Category.str() + ")") + " " + Selector +
         "]";
}
