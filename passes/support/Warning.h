#ifndef OVERTHROW_PASSES_SUPPORT_WARNING_H
#define OVERTHROW_PASSES_SUPPORT_WARNING_H

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"

namespace overthrow {

/// Clang shows it under -Wbackend-plugin.
class Warning : public llvm::DiagnosticInfo {
public:
  explicit Warning(const llvm::Twine &Text)
      : DiagnosticInfo(kind(), llvm::DS_Warning), Text(Text.str()) {}

  void print(llvm::DiagnosticPrinter &Printer) const override {
    Printer << "overthrow: " << Text;
  }

private:
  static int kind() {
    static const int Kind = llvm::getNextAvailablePluginDiagnosticKind();
    return Kind;
  }

  std::string Text;
};

} // namespace overthrow

#endif
