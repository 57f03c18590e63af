#include "supervisor/posix/Messages.h"

#include "support/posix/Calls.h"

#include <cerrno>
#include <cstring>
#include <sys/socket.h>

namespace ot {

/// For three descriptors, with room for any system's padding.
constexpr size_t ControlSize = sizeof(cmsghdr) + 8 * sizeof(int);

bool sendMessage(int Socket, const void *Bytes, size_t Size,
                 const std::vector<int> &Descriptors, int Flags) {
  iovec Data{const_cast<void *>(Bytes), Size};
  alignas(cmsghdr) char Control[ControlSize] = {};
  msghdr Message{};
  Message.msg_iov = &Data;
  Message.msg_iovlen = 1;
  if (size_t ListSize = Descriptors.size() * sizeof(int)) {
    Message.msg_control = Control;
    Message.msg_controllen = CMSG_SPACE(ListSize);
    cmsghdr *Header = CMSG_FIRSTHDR(&Message);
    Header->cmsg_level = SOL_SOCKET;
    Header->cmsg_type = SCM_RIGHTS;
    Header->cmsg_len = CMSG_LEN(ListSize);
    memcpy(CMSG_DATA(Header), Descriptors.data(), ListSize);
  }
  while (Data.iov_len) {
    // A sandbox holds each sendmsg, to see whether it has an address.
    ssize_t Sent =
        Message.msg_control
            ? sendmsg(Socket, &Message, MSG_NOSIGNAL | Flags)
            : send(Socket, Data.iov_base, Data.iov_len, MSG_NOSIGNAL);
    if (Sent < 0 && errno == EINTR)
      continue;
    if (Sent < 0)
      return false;
    Data = {static_cast<char *>(Data.iov_base) + Sent, Data.iov_len - Sent};
    Message.msg_control = nullptr;
    Message.msg_controllen = 0;
  }
  return true;
}

bool receiveMessage(int Socket, void *Bytes, size_t Size,
                    std::vector<Descriptor> &Descriptors) {
  iovec Data{Bytes, Size};
  alignas(cmsghdr) char Control[ControlSize];
  msghdr Message{};
  Message.msg_iov = &Data;
  Message.msg_iovlen = 1;
  Message.msg_control = Control;
  Message.msg_controllen = sizeof Control;
  ssize_t Got;
  do
    Got = receiveWithDescriptors(Socket, Message);
  while (Got < 0 && errno == EINTR);
  if (Got <= 0)
    return false;
  if (const cmsghdr *Header = CMSG_FIRSTHDR(&Message))
    for (size_t At = 0; CMSG_LEN(At) < Header->cmsg_len; At += sizeof(int)) {
      int Number;
      memcpy(&Number, CMSG_DATA(Header) + At, sizeof Number);
      Descriptors.emplace_back(Number);
    }
  return readAll(Socket, static_cast<char *>(Bytes) + Got, Size - Got);
}

} // namespace ot
