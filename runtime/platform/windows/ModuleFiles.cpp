// The names in a module's file.
#include "core/ModuleList.h"

#include "platform/windows/Win32.h"

#include <cstdio>

namespace __ot {
namespace {

using SymbolText = char[2048];

const char *terminated(std::string_view Name, SymbolText &Text) {
  snprintf(Text, sizeof Text, "%.*s", static_cast<int>(Name.size()),
           Name.data());
  return Text;
}

template <typename Reader> void readFileOf(const Module &Owner, Reader Read) {
  size_t Size = 0;
  if (void *Start = mapFile(Owner.Path, /*Shared=*/false, Size)) {
    Read(pe::File({static_cast<char *>(Start), Size}));
    UnmapViewOfFile(Start);
  }
}

/// The range is empty if there is none.
Range findName(const Module &Owner, uintptr_t Offset, bool OfCode, char *Name,
               size_t Room) {
  Range Span;
  readFileOf(Owner, [&](const pe::File &File) {
    uint32_t End;
    pe::Symbol Found = File.symbolAround(Offset, End);
    if (SymbolText Text; !Found.Name.empty() && Found.IsCode == OfCode) {
      demangleSymbol(terminated(Found.Name, Text), Name, Room);
      Span = {Owner.Bias + Found.Address, Owner.Bias + End};
    }
  });
  return Span;
}

} // namespace

void visitFunctions(const Module &Owner,
                    FunctionRef<void(const char *, Range)> Visit) {
  readFileOf(Owner, [&](const pe::File &File) {
    File.visitSymbols([&](const pe::Symbol &Each) {
      DWORD64 Image;
      const RUNTIME_FUNCTION *Row =
          Each.IsCode ? RtlLookupFunctionEntry(Owner.Bias + Each.Address,
                                               &Image, nullptr)
                      : nullptr;
      if (SymbolText Text; Row && Row->BeginAddress == Each.Address)
        Visit(terminated(Each.Name, Text),
              {Image + Row->BeginAddress, Image + Row->EndAddress});
    });
  });
}

Range findVariable(const char *Name) {
  Range Span;
  visitModules([&](Module &Owner) {
    if (Owner.Role == ModuleRole::CLibrary)
      return;
    readFileOf(Owner, [&](const pe::File &File) {
      File.visitSymbols([&](const pe::Symbol &Each) {
        if (uint32_t End; !Each.IsCode && Each.Name == Name) {
          File.symbolAround(Each.Address, End);
          Span = {Owner.Bias + Each.Address, Owner.Bias + End};
        }
      });
    });
  });
  return Span;
}

bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room) {
  return findName(Owner, Offset, /*OfCode=*/true, Name, Room).End;
}

bool findVariableName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room, Range &Span) {
  Span = findName(Owner, Offset, /*OfCode=*/false, Name, Room);
  return Span.End;
}

} // namespace __ot
