#include "flows/Reloads.h"

#include "flows/Worklist.h"
#include "overthrow/hash.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace overthrow;

static constexpr unsigned MaxAddressParts = 32;

namespace {
/// Hashes an address by the way it is computed.
struct AddressHash {
  explicit AddressHash(const Value &Address) { Places[0] = hash(Address); }

  /// The address's own hash, and then those of the variables that it reads.
  SmallVector<uint64_t, 4> Places{0};

private:
  uint64_t hash(const Value &V) {
    if (const auto *Cast = dyn_cast<CastInst>(&V))
      return hash(*Cast->getOperand(0));
    // Calls stand for accessors, such as `operator[]`.
    if (!isa<LoadInst, GetElementPtrInst, BinaryOperator, CallBase>(V) ||
        ++Parts > MaxAddressParts)
      return __ot::mixHash(0, reinterpret_cast<uintptr_t>(&V));

    const auto &I = cast<Instruction>(V);
    uint64_t Hash = I.getOpcode();
    for (const Value *Operand : I.operand_values()) {
      if (isa<BasicBlock>(Operand))
        continue;
      const uint64_t Part = hash(*Operand);
      if (isa<LoadInst>(I))
        Places.push_back(Part);
      Hash = __ot::mixHash(Hash, Part);
    }
    return Hash;
  }

  unsigned Parts = 0;
};
} // namespace

ReloadFinder::ReloadFinder(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    const Value *Address = getLoadStorePointerOperand(&I);
    if (!Address)
      continue;
    const Place Accessed = AddressHash(*Address).Places.front();
    Accesses[{Accessed, I.getParent()}].push_back(&I);
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      Loads[Accessed].push_back(Load);
  }
}

bool ReloadFinder::scan(const BasicBlock &Block, const Instruction *After,
                        ArrayRef<Place> Places, LoadList &Found) const {
  const Instruction *End = nullptr;
  // The variables come first, since they may end the search for loads.
  for (const Place Accessed : reverse(Places)) {
    const auto Entry = Accesses.find({Accessed, &Block});
    if (Entry == Accesses.end())
      continue;
    const auto IsPast = [&](const Instruction *Access) {
      return After && !After->comesBefore(Access);
    };
    for (const Instruction *Access : make_range(
             partition_point(Entry->second, IsPast), Entry->second.end())) {
      if (End && End->comesBefore(Access))
        break;
      if (isa<StoreInst>(Access))
        End = Access;
      else if (Accessed == Places.front())
        Found.push_back(cast<LoadInst>(Access));
    }
  }
  return !End;
}

ReloadFinder::LoadList ReloadFinder::find(const StoreInst &Store,
                                          unsigned &Budget) const {
  const AddressHash Address(*Store.getPointerOperand());
  const auto All = Loads.find(Address.Places.front());
  LoadList Found;
  if (All == Loads.end() ||
      !scan(*Store.getParent(), &Store, Address.Places, Found))
    return Found;

  Worklist<const BasicBlock *> Queue;
  Queue.insert(succ_begin(Store.getParent()), succ_end(Store.getParent()));
  for (size_t I = 0; I != Queue.size() && Found.size() < All->second.size();
       ++I) {
    if (Budget == 0) {
      append_range(Found, All->second);
      break;
    }
    --Budget;
    const BasicBlock *Block = Queue[I];
    if (scan(*Block, nullptr, Address.Places, Found))
      Queue.insert(succ_begin(Block), succ_end(Block));
  }
  return Found;
}
