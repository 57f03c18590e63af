#ifndef OT_SUPPORT_FUNCTIONREF_H
#define OT_SUPPORT_FUNCTIONREF_H

namespace __ot {

/// Refers to a callable that outlives it, without allocating.
template <typename Signature> class FunctionRef;

template <typename Result, typename... Parameters>
class FunctionRef<Result(Parameters...)> {
public:
  template <typename Callable>
  FunctionRef(const Callable &Target)
      : Target(&Target), Invoke([](const void *Erased, Parameters... Values) {
          return (*static_cast<const Callable *>(Erased))(Values...);
        }) {}

  Result operator()(Parameters... Values) const {
    return Invoke(Target, Values...);
  }

private:
  const void *Target;
  Result (*Invoke)(const void *, Parameters...);
};

} // namespace __ot

#endif
