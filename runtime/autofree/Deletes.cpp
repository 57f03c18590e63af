// Autofree's deletes, for the runtime and for the shim. This is an archive
// member of its own, so that C programs link without the C++ library.
#include "overthrow/runtime_abi.h"
#include "support/Errno.h"

template <typename Deleter, typename... Extras>
static void deleteLost(Deleter Delete, void *Block, ot_site Site,
                       Extras... More) {
  __ot::ErrnoSaver SavedErrno;
  if (__ot_claim_lost_new(Block, Site))
    Delete(Block, More..., Site);
}

void __ot_delete_lost(void *Block, ot_site Site) {
  deleteLost(__ot_delete, Block, Site);
}

void __ot_delete_array_lost(void *Block, ot_site Site) {
  deleteLost(__ot_delete_array, Block, Site);
}

void __ot_delete_aligned_lost(void *Block, size_t Alignment, ot_site Site) {
  deleteLost(__ot_delete_aligned, Block, Site, Alignment);
}

void __ot_delete_array_aligned_lost(void *Block, size_t Alignment,
                                    ot_site Site) {
  deleteLost(__ot_delete_array_aligned, Block, Site, Alignment);
}
