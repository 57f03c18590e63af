// Reads a Windows executable or DLL, for the runtime and the tool. It allocates
// nothing, and what lies past the file's end reads as zero. Addresses are
// relative to the start of the loaded image.
#ifndef OVERTHROW_INTERNAL_PE_H
#define OVERTHROW_INTERNAL_PE_H

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace __ot::pe {

/// substr can throw, which would tie the runtime to the C++ library.
inline std::string_view firstOf(std::string_view Text, size_t Count) {
  Text.remove_suffix(Text.size() - std::min(Count, Text.size()));
  return Text;
}

struct Section {
  char Name[8];
  uint32_t Size, Address, RawSize, RawOffset, Unused[3], Flags;

  bool isCode() const { return Flags & 0x20000000; }
  bool isWritable() const { return Flags & 0x80000000; }
  /// Linkers cut a name down to eight letters.
  bool isNamed(std::string_view Wanted) const {
    return std::string_view(Name, strnlen(Name, sizeof Name)) ==
           firstOf(Wanted, sizeof Name);
  }
};

/// A row of the unwind tables.
struct Function {
  uint32_t Begin, End, UnwindInfo;
};

struct Symbol {
  std::string_view Name;
  uint32_t Address = 0;
  bool IsCode = false;
};

enum Directory { Exports = 0, Imports = 1, Functions = 3 };

class File {
public:
  /// The headers and the sections can also be read from a loaded image.
  explicit File(std::string_view Bytes)
      : Bytes(Bytes), Header(at<uint32_t>(0x3c) + uint64_t{4}),
        Optional(Header + 20) {}

  bool isValid() const {
    constexpr uint16_t Magic64 = 0x20b;
    return part(0, 2) == "MZ" && at<uint32_t>(Header - 4) == 'P' + ('E' << 8) &&
           at<uint16_t>(Optional) == Magic64;
  }
  uint64_t preferredBase() const { return at<uint64_t>(Optional + 24); }
  uint32_t imageSize() const { return at<uint32_t>(Optional + 56); }
  uint32_t addressOf(Directory Which) const {
    return at<uint32_t>(Optional + 112 + uint64_t{8} * Which);
  }
  uint32_t sizeOf(Directory Which) const {
    return at<uint32_t>(Optional + 116 + uint64_t{8} * Which);
  }

  unsigned sectionCount() const {
    return isValid() ? at<uint16_t>(Header + 2) : 0;
  }
  Section section(unsigned Index) const {
    return at<Section>(Optional + at<uint16_t>(Header + 16) +
                       Index * sizeof(Section));
  }
  std::string_view contents(std::string_view Name) const {
    for (unsigned I = 0; I < sectionCount(); ++I)
      if (Section Each = section(I); Each.isNamed(Name))
        return part(Each.RawOffset, std::min(Each.Size, Each.RawSize));
    return {};
  }

  /// Those of the symbol table, and then the exported ones.
  template <typename Visitor> void visitSymbols(Visitor Visit) const {
    visitTable(Visit);
    visitExports(Visit);
  }

  /// Symbols have no sizes, so each reaches to the next one, or to the next
  /// function. The name is empty if there is none.
  Symbol symbolAround(uint32_t Address, uint32_t &End) const {
    Symbol Nearest;
    Section Home = sectionAround(Address);
    End = Home.Address + Home.Size;
    visitSymbols([&](const Symbol &Each) {
      if (Each.Address > Address)
        End = std::min(End, Each.Address);
      // Of a function's names, users know the shortest.
      else if (Each.Address > Nearest.Address ||
               (Each.Address == Nearest.Address &&
                Each.Name.size() < Nearest.Name.size()))
        Nearest = Each;
    });
    uint64_t Rows = offsetOf(addressOf(Functions));
    for (size_t At = 0, Size = part(Rows, sizeOf(Functions)).size(); At < Size;
         At += sizeof(Function))
      if (uint32_t Begin = at<Function>(Rows + At).Begin;
          Nearest.Address < Begin && Begin <= Address)
        return {};
    return Home.Size && Nearest.Address >= Home.Address ? Nearest : Symbol();
  }

private:
  std::string_view part(uint64_t Offset, uint64_t Size) const {
    Offset = std::min<uint64_t>(Offset, Bytes.size());
    return {Bytes.data() + Offset,
            std::min<uint64_t>(Size, Bytes.size() - Offset)};
  }

  template <typename T> T at(uint64_t Offset) const {
    T Value{};
    if (std::string_view Found = part(Offset, sizeof Value); !Found.empty())
      memcpy(&Value, Found.data(), Found.size());
    return Value;
  }

  std::string_view textAt(uint64_t Offset, uint64_t MaxSize = 4096) const {
    std::string_view Text = part(Offset, MaxSize);
    return firstOf(Text, Text.find('\0'));
  }

  Section sectionAround(uint32_t Address) const {
    for (unsigned I = 0; I < sectionCount(); ++I)
      if (Section Each = section(I); Address - Each.Address < Each.Size)
        return Each;
    return {};
  }

  uint64_t offsetOf(uint32_t Address) const {
    Section Home = sectionAround(Address);
    return Home.Size ? uint64_t{Home.RawOffset} + (Address - Home.Address)
                     : Bytes.size();
  }

  template <typename Visitor> void visitTable(Visitor Visit) const {
    constexpr uint64_t RowSize = 18;
    constexpr uint8_t External = 2, Static = 3;
    uint64_t At = at<uint32_t>(Header + 8),
             Names = At + part(At, at<uint32_t>(Header + 12) * RowSize).size();
    for (; At < Names; At += RowSize * (1 + at<uint8_t>(At + 17))) {
      unsigned Index = at<uint16_t>(At + 12) - 1;
      auto Class = at<uint8_t>(At + 16);
      std::string_view Name = at<uint32_t>(At)
                                  ? textAt(At, 8)
                                  : textAt(Names + at<uint32_t>(At + 4));
      // Sections and the linker's labels begin with a dot, and clang's with $.
      if (Index < sectionCount() && (Class == External || Class == Static) &&
          !Name.empty() && Name[0] != '.' && Name[0] != '$')
        Visit(Symbol{Name, section(Index).Address + at<uint32_t>(At + 8),
                     section(Index).isCode()});
    }
  }

  template <typename Visitor> void visitExports(Visitor Visit) const {
    uint64_t Table = offsetOf(addressOf(Exports)),
             Addresses = offsetOf(at<uint32_t>(Table + 28)),
             Names = offsetOf(at<uint32_t>(Table + 32)),
             Indexes = offsetOf(at<uint32_t>(Table + 36)),
             Count =
                 part(Names, uint64_t{4} * at<uint32_t>(Table + 24)).size() / 4;
    for (uint64_t I = 0; I < Count; ++I) {
      auto Address =
          at<uint32_t>(Addresses + uint64_t{4} * at<uint16_t>(Indexes + 2 * I));
      Visit(Symbol{textAt(offsetOf(at<uint32_t>(Names + 4 * I))), Address,
                   sectionAround(Address).isCode()});
    }
  }

  std::string_view Bytes;
  uint64_t Header, Optional;
};

} // namespace __ot::pe

#endif
