#include "supervisor/Input.h"

#include "supervisor/Pipes.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <cmath>
#include <filesystem>
#include <future>

namespace ot {

Input::Input() {
  if (isTerminal(StandardInput))
    return;
  if (std::optional<InputSource> File = ownInputFile()) {
    Path = File->Path;
    IsFile = true;
    Start = File->Start;
    return;
  }
  Path = Spool.emplace("overthrow-input").path();
  Unfinished = true;
  constexpr double WaitSeconds = 0.02;
  constexpr size_t Eagerly = 1 << 20;
  while (Unfinished && Spooled < Eagerly &&
         awaitReadable({awaitableInput()}, WaitSeconds)[0])
    Unfinished = spoolMore();
}

bool Input::spoolMore() {
  char Buffer[65536];
  ptrdiff_t Got = readSome(awaitableInput(), Buffer, sizeof Buffer);
  if (Got <= 0 || !Spool)
    return Got < 0 && (errno == EINTR || errno == EAGAIN);
  if ((Spooled += Got) > MaxSpooled)
    fail("more than {} MB came through standard input; redirect it from a file",
         MaxSpooled >> 20);
  if (!writeAll(Spool->descriptor(), {Buffer, static_cast<size_t>(Got)}))
    failWithErrno("cannot keep the standard input");
  return true;
}

void Input::finishBy(const std::function<void(int)> &Run) {
  Pipe Feed, Over;
  // It stops when the last reader has gone.
  auto Feeder = std::async(std::launch::async, [&] {
    Descriptor To = std::move(Feed.Writer);
    Descriptor From = open();
    char Buffer[65536];
    for (size_t Fed = 0; Unfinished || Fed < Spooled;) {
      if (Fed == Spooled) {
        std::vector<bool> Ready =
            awaitReadable({Over.Reader.get(), awaitableInput()}, INFINITY);
        if (Ready[0])
          return;
        Unfinished = !Ready[1] || spoolMore();
        continue;
      }
      ptrdiff_t Got = readSome(From.get(), Buffer, sizeof Buffer);
      if (Got <= 0 || !writeAll(To.get(), {Buffer, static_cast<size_t>(Got)}))
        return;
      Fed += Got;
    }
  });
  {
    Descriptor Reader = std::move(Feed.Reader),
               Running = std::move(Over.Writer);
    Run(Reader.get());
  }
  Feeder.get();
  Unfinished = false;
}

Descriptor Input::open() const {
  if (IsEndless)
    return endlessPipe(readFile(Path).value_or(""));
  Descriptor File = openFile(Path, Access::Read);
  if (!File)
    failWithErrno("cannot open the standard input again");
  // On some systems it shares its position with the original.
  seekTo(File.get(), Start);
  return File;
}

std::string Input::supplyTo(const std::string &Command) const {
  return trySupplyTo(Command).value_or(
      Command + shellComment("with the sweep's standard input"));
}

std::optional<std::string>
Input::trySupplyTo(const std::string &Command) const {
  constexpr size_t Short = 1024;
  std::error_code Unnamed;
  std::string File = std::filesystem::canonical(Path, Unnamed).generic_string();
  if (IsFile && !Unnamed && !Start && Path != NullDevice && File != NullDevice)
    return Command + " < " + shellWord(displayPath(File));
  std::optional<std::string> Text = readFile(Path, Short);
  if (!Text)
    return std::nullopt;
  if (Text->empty())
    return Command;
  std::optional<std::string> Printing =
      shellPrinting(Text->substr(std::min<size_t>(Start, Text->size())));
  return Printing ? *Printing + " | " + Command : Printing;
}

} // namespace ot
