#include "supervisor/Input.h"

#include "supervisor/Pipes.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <fcntl.h>
#include <filesystem>
#include <future>
#include <poll.h>
#include <sys/stat.h>

namespace ot {

Input::Input() {
  struct stat Kind;
  if (fstat(STDIN_FILENO, &Kind) != 0 || isatty(STDIN_FILENO))
    return;
  if (S_ISREG(Kind.st_mode) && access("/dev/stdin", R_OK) == 0) {
    Path = "/dev/stdin";
    IsFile = true;
    Start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    return;
  }
  Path = Spool.emplace("overthrow-input").path();
  Unfinished = true;
  constexpr int WaitMs = 20;
  constexpr size_t Eagerly = 1 << 20;
  pollfd Waiting{STDIN_FILENO, POLLIN, 0};
  while (Unfinished && Spooled < Eagerly && poll(&Waiting, 1, WaitMs) > 0)
    Unfinished = spoolMore();
}

bool Input::spoolMore() {
  char Buffer[65536];
  ssize_t Got = read(STDIN_FILENO, Buffer, sizeof Buffer);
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
  Pipe Feed;
  makeNonBlocking(Feed.Writer.get());
  // It stops when the last reader has gone.
  auto Feeder = std::async(std::launch::async, [&] {
    Descriptor To = std::move(Feed.Writer);
    Descriptor From = open();
    for (size_t Fed = 0; Unfinished || Fed < Spooled;) {
      bool Starved = Fed == Spooled;
      pollfd Events[] = {
          {To.get(), static_cast<short>(Starved ? 0 : POLLOUT), 0},
          {Starved ? STDIN_FILENO : -1, POLLIN, 0}};
      poll(Events, 2, -1);
      if (Events[0].revents & (POLLERR | POLLHUP))
        return;
      if (Events[1].revents)
        Unfinished = spoolMore();
      char Buffer[65536];
      if (ssize_t Got = pread(From.get(), Buffer, sizeof Buffer, Fed); Got > 0)
        Fed += std::max<ssize_t>(write(To.get(), Buffer, Got), 0);
    }
  });
  {
    Descriptor Reader = std::move(Feed.Reader);
    Run(Reader.get());
  }
  Feeder.get();
  Unfinished = false;
}

Descriptor Input::open() const {
  if (IsEndless)
    return endlessPipe(readFile(Path).value_or(""));
  Descriptor File(::open(Path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!File)
    failWithErrno("cannot open the standard input again");
  // On some systems it shares its position with the original.
  lseek(File.get(), Start, SEEK_SET);
  return File;
}

std::string Input::supplyTo(const std::string &Command) const {
  return trySupplyTo(Command).value_or(Command +
                                       "  # with the sweep's standard input");
}

std::optional<std::string>
Input::trySupplyTo(const std::string &Command) const {
  constexpr size_t Short = 1024;
  std::error_code Unnamed;
  std::string File = std::filesystem::canonical(Path, Unnamed);
  if (IsFile && !Unnamed && !Start && File != "/dev/null")
    return Command + " < " + shellWord(displayPath(File));
  std::optional<std::string> Text = readFile(Path, Short);
  if (!Text)
    return std::nullopt;
  if (Text->empty())
    return Command;
  std::string Format;
  for (unsigned char Byte : Text->substr(std::min<size_t>(Start, Text->size())))
    if (Byte == '\n')
      Format += "\\n";
    else if (isprint(Byte) && Byte != '%' && Byte != '\\' &&
             (Byte != '-' || !Format.empty()))
      Format += Byte;
    else
      Format += fmt::format("\\{:03o}", Byte);
  return fmt::format("printf {} | {}", shellWord(Format), Command);
}

} // namespace ot
