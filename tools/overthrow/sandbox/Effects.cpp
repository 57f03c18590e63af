#include "sandbox/Effects.h"

#include "overthrow/hash.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace ot {

FileState FileState::read(const std::string &Path, uint64_t Start,
                          uint64_t End) {
  FileState State;
  namespace fs = std::filesystem;
  std::error_code Gone;
  fs::file_status Status = fs::symlink_status(Path, Gone);
  if (Gone)
    return State;
  State.Type = fs::is_regular_file(Status) ? FileType::Regular
               : fs::is_directory(Status)  ? FileType::Folder
               : fs::is_symlink(Status)    ? FileType::Link
                                           : FileType::Special;
  if (State.Type == FileType::Link) {
    State.Head = fs::read_symlink(Path, Gone).string();
    State.Hash = std::hash<std::string>()(State.Head);
  }
  if (State.Type != FileType::Regular)
    return State;
  uint64_t Size = fs::file_size(Path, Gone);
  State.Size = Gone ? 0 : std::min(Size, End);
  State.Start = std::min(Start, State.Size);
  uint64_t Left = std::min(State.Size - State.Start, MaxHashed);
  Descriptor File = Left ? openFile(Path, Access::Read) : Descriptor();
  seekTo(File.get(), State.Start);
  for (std::string Piece; Left; Left -= Piece.size()) {
    Piece.resize(std::min<uint64_t>(Left, HeadSize));
    if (!readAll(File.get(), Piece.data(), Piece.size()))
      break;
    State.Hash = __ot::mixHash(State.Hash, std::hash<std::string>()(Piece));
    if (State.Head.empty())
      State.Head = Piece;
  }
  return State;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileState, Type, Size, Start, Hash, Head)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallTime, Step, Position)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileChange, Before, After, First, Creation,
                                   Damage, Disposal, OnlyAppended, WasRewritten)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StraySignal, Target, Signal, Time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effects, Files, Reads, Listeners, Servers,
                                   Signalled, RefusedServers, StraySignals,
                                   UsedInheritedFile, WritesUnnamedFile, Locks,
                                   HasUnforkableMemory, UsesIpcKey, Refused,
                                   RefusalDetail)

// CBOR, unlike JSON's text, takes any bytes in a string.
std::string encode(const Effects &Seen) {
  std::string Bytes;
  nlohmann::json::to_cbor(Seen, Bytes);
  return Bytes;
}

Effects decodeEffects(const std::string &Bytes) {
  return nlohmann::json::from_cbor(Bytes);
}

bool isWithin(std::string_view Path, std::string_view Folder) {
  return !Folder.empty() && startsWith(Path, Folder) &&
         (Path.size() == Folder.size() || Path[Folder.size()] == '/' ||
          Folder == "/");
}

bool isSystemService(const std::string &Address) {
  for (const char *Folder : {"/run/nscd", "/var/run/nscd", "/var/lib/sss",
                             "/run/systemd", "/dev/log"})
    if (isWithin(Address, Folder))
      return true;
  return Address.substr(Address.rfind(':') + 1) == "53";
}

} // namespace ot
