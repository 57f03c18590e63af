#include "supervisor/Pipes.h"

#include "support/windows/Win32.h"

#include <thread>

namespace ot {

std::optional<InputSource> ownInputFile() {
  HANDLE File = handleOf(StandardInput);
  if (GetFileType(File) != FILE_TYPE_DISK)
    return GetFileType(File) == FILE_TYPE_PIPE ? std::nullopt
                                               : std::optional(InputSource());
  std::string Path(GetFinalPathNameByHandleA(File, nullptr, 0, 0), '\0');
  Path.resize(GetFinalPathNameByHandleA(File, Path.data(), Path.size(), 0));
  LARGE_INTEGER Position{};
  if (Path.empty() || !SetFilePointerEx(File, {}, &Position, FILE_CURRENT))
    return std::nullopt;
  constexpr std::string_view Verbatim = R"(\\?\)";
  if (Path.find(':') == Verbatim.size() + 1)
    Path.erase(0, Verbatim.size());
  return InputSource{Path, static_cast<uint64_t>(Position.QuadPart)};
}

// Not every pipe can be looked into, such as one from outside Wine. So a thread
// reads it into one that can.
int awaitableInput() {
  static const Descriptor Reader = [] {
    Pipe Relay;
    std::thread([To = std::move(Relay.Writer)] {
      char Buffer[65536];
      for (ptrdiff_t Got;
           (Got = readSome(StandardInput, Buffer, sizeof Buffer)) > 0 &&
           writeAll(To.get(), {Buffer, static_cast<size_t>(Got)});) {
      }
    }).detach();
    return std::move(Relay.Reader);
  }();
  return Reader.get();
}

} // namespace ot
