// A private view: namespaces, with an overlay in memory over each folder.
#include "sandbox/Effects.h"
#include "sandbox/linux/Platform.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/syscall.h>

namespace ot {

static void require(bool Succeeded, std::string_view What) {
  if (!Succeeded)
    failWithErrno("cannot {}", What);
}

/// Keeps the user's own ids, since programs act differently as root.
static void enterUserNamespace(int Others) {
  std::string User = fmt::format("{0} {0} 1", geteuid()),
              Group = fmt::format("{0} {0} 1", getegid());
  require(unshare(CLONE_NEWUSER | Others) == 0, "make namespaces");
  for (auto [Path, Text] : {std::pair("/proc/self/setgroups", "deny"),
                            {"/proc/self/uid_map", User.c_str()},
                            {"/proc/self/gid_map", Group.c_str()}})
    require(writeAll(Descriptor(open(Path, O_WRONLY | O_CLOEXEC)).get(), Text),
            "use a user namespace");
}

static void raiseLoopback() {
  Descriptor Socket(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  ifreq Request = {};
  strcpy(Request.ifr_name, "lo");
  Request.ifr_flags = IFF_UP;
  require(ioctl(Socket.get(), SIOCSIFFLAGS, &Request) == 0, "set up a network");
}

/// An overlay would hide what is mounted below its folder.
static void requireNoMountsIn(const std::string &Folder) {
  std::string Table = readFile("/proc/self/mounts").value_or("");
  for (std::string_view Line : split(Table, '\n'))
    if (auto Fields = split(Line, ' ');
        Fields.size() > 1 && Fields[1] != Folder && isWithin(Fields[1], Folder))
      fail("{} has other mounts in it", Folder);
}

/// The layers go by descriptor, as a path may hold commas and colons.
static void mountOverlay(const std::string &Folder, const std::string &Layers,
                         bool IsUnprivileged) {
  requireNoMountsIn(Folder);
  Descriptor Lower(open(Folder.c_str(), O_PATH | O_CLOEXEC));
  std::string Upper = Layers + "-upper", Work = Layers + "-work";
  struct stat Status = {};
  require(fstat(Lower.get(), &Status) == 0 && mkdir(Upper.c_str(), 0700) == 0 &&
              mkdir(Work.c_str(), 0700) == 0,
          "prepare a view of " + Folder);
  std::ignore = chown(Upper.c_str(), Status.st_uid, Status.st_gid);
  chmod(Upper.c_str(), Status.st_mode & 07777);
  std::string Options =
      fmt::format("lowerdir=/proc/self/fd/{},upperdir={},workdir={}{}",
                  Lower.get(), Upper, Work, IsUnprivileged ? ",userxattr" : "");
  require(mount("overlay", Folder.c_str(), "overlay", 0, Options.c_str()) == 0,
          "mount a view of " + Folder);
}

Descriptor enterPrivateView(const std::vector<std::string> &Folders,
                            bool OwnNetwork) {
  std::string WorkingFolder = std::filesystem::current_path();
  int Namespaces = CLONE_NEWNS | (OwnNetwork ? CLONE_NEWNET : 0);
  bool IsUnprivileged = unshare(Namespaces) != 0;
  if (IsUnprivileged)
    enterUserNamespace(Namespaces);
  require(mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0,
          "make mounts private");
  if (OwnNetwork)
    raiseLoopback();

  // The layers need a mount only while the overlays are made, and any folder
  // that no view has will do for it.
  const char *Borrowed = "/sys";
  require(mount("tmpfs", Borrowed, "tmpfs", 0, "size=1g,mode=700") == 0,
          "mount a folder in memory");
  Descriptor Memory(open(Borrowed, O_RDONLY | O_CLOEXEC));
  for (size_t Index = 0; Index < Folders.size(); ++Index)
    mountOverlay(Folders[Index], fmt::format("{}/view{}", Borrowed, Index),
                 IsUnprivileged);
  require(umount2(Borrowed, MNT_DETACH) == 0 &&
              chdir(WorkingFolder.c_str()) == 0,
          "enter the view");

  // The command may open this process's descriptors only if it has no more
  // capabilities than the command.
  __user_cap_header_struct Header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct None[2] = {};
  require(!IsUnprivileged || geteuid() == 0 ||
              syscall(SYS_capset, &Header, None) == 0,
          "drop capabilities");
  return Memory;
}

} // namespace ot
