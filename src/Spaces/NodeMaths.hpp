// Functions of node values. Each also takes plain numbers, so one formula can serve both.
#pragma once

#include <array>
#include <cmath>
#include <lobatto/Spaces/NodeValue.hpp>

namespace lobatto {
namespace detail {

/// A value taken apart, so that `[lane]` gives plain numbers. One that is not on nodes is the same in all
/// lanes.
template <class V>
class ByLane {
 public:
  LOBATTO_INLINE explicit ByLane(const V& value) : value_(&value) {}
  LOBATTO_INLINE const V& operator[](std::size_t /*lane*/) const { return *value_; }

 private:
  const V* value_;
};

template <OnNodes V>
class ByLane<V> {
 public:
  LOBATTO_INLINE explicit ByLane(const V& value)
      : lanes_(componentwise([](const auto& x) { return pack_of(x).lanes(); }, value)) {}
  LOBATTO_INLINE auto operator[](std::size_t lane) const {
    return componentwise([=](const auto& x) { return x[lane]; }, lanes_);
  }

 private:
  Rebind<V, typename ComponentOf<V>::Pack::Lanes> lanes_;
};

template <class Slab>
struct SlabMemory;

template <class Slab, class F, class... Arguments>
LOBATTO_INLINE auto map_lanes(const Slab& slab, const F& f, const Arguments&... lanes) {
  using Pack = typename Slab::Pack;
  using Result = std::remove_cvref_t<std::invoke_result_t<const F&, decltype(lanes[0])...>>;
  static_assert(Number<ComponentOf<Result>>,
                "The function of map must return a number, a vector or a tensor.");

  std::array<typename Pack::Lanes, components_of<Result>> results{};
  // An idle thread may hold anything, and f may use it as an index or iterate on it.
  const std::size_t count = SlabMemory<Slab>::site(slab).active ? results[0].size() : 0;
  for (std::size_t lane = 0; lane < count; ++lane)
    componentwise([&](int c, auto x) { return results[c][lane] = static_cast<typename Slab::Real>(x); },
                  component_numbers<Result>(), f(lanes[lane]...));
  const auto value = componentwise([&](int c) { return NodeValue(Pack::from(results[c]), slab); },
                                   component_numbers<Result>());
  if constexpr (std::is_same_v<Result, bool>) {
    return value != 0;
  } else {
    return value;
  }
}

template <class Slab, class V>
LOBATTO_INLINE constexpr void require_on() {
  if constexpr (OnNodes<V>) require_compatible<Slab, typename ComponentOf<V>::SlabType>();
}

template <class T>
concept Lazy = T::is_expression;

}  // namespace detail

/// Applies any scalar code to each node. It may branch; one that returns `bool` gives a mask.
template <class F, class... V>
  requires((detail::OnNodes<V> || ...) && !(detail::Lazy<V> || ...))
LOBATTO_INLINE auto map(const F& f, V... values) {
  using Slab = std::remove_cvref_t<decltype(detail::slab_of(values...))>;
  (detail::require_on<Slab, V>(), ...);
  return detail::map_lanes(detail::slab_of(values...), f, detail::ByLane<V>(values)...);
}

/// Calls `Apply(name)` for each function of <cmath> that node values and field expressions have.
#define LOBATTO_FOR_EACH_MATHS_FUNCTION(Apply)                                                      \
  Apply(abs) Apply(sqrt) Apply(cbrt) Apply(exp) Apply(expm1) Apply(log) Apply(log1p) Apply(log2)    \
      Apply(log10) Apply(pow) Apply(hypot) Apply(sin) Apply(cos) Apply(tan) Apply(asin) Apply(acos) \
          Apply(atan) Apply(atan2) Apply(sinh) Apply(cosh) Apply(tanh) Apply(asinh) Apply(acosh)    \
              Apply(atanh) Apply(erf) Apply(erfc) Apply(floor) Apply(ceil) Apply(round) Apply(fmod) \
                  Apply(copysign) Apply(isnan) Apply(isfinite)

#define LOBATTO_NODE_FUNCTION(name)                                                    \
  using std::name;                                                                     \
  template <class... T>                                                                \
    requires detail::NodeScalars<T...>                                                 \
  LOBATTO_INLINE auto name(T... x) {                                                   \
    const auto& slab = detail::slab_of(x...);                                          \
    return map([](auto... at) { return std::name(at...); }, detail::lift(slab, x)...); \
  }
LOBATTO_FOR_EACH_MATHS_FUNCTION(LOBATTO_NODE_FUNCTION)
#undef LOBATTO_NODE_FUNCTION

template <class A, class B>
  requires(detail::Number<detail::ComponentOf<A>> && detail::Number<detail::ComponentOf<B>> &&
           detail::SameKind<A, B>)
LOBATTO_INLINE constexpr auto where(bool condition, A a, B b) {
  return condition ? a : b;
}

template <class A, class B>
  requires((detail::OnNodes<A> || detail::OnNodes<B>) && !detail::Lazy<A> && !detail::Lazy<B>)
LOBATTO_INLINE auto where(bool condition, A a, B b) {
  return where(detail::slab_of(a, b).constant(condition) != 0, a, b);
}

/// The smaller of two scalars at each node, or NaN if either is.
template <detail::Scalar A, detail::Scalar B>
LOBATTO_INLINE auto min(A a, B b) {
  return where(a < b, a, where(a >= b, b, a + b));
}

/// The larger of two scalars at each node, or NaN if either is.
template <detail::Scalar A, detail::Scalar B>
LOBATTO_INLINE auto max(A a, B b) {
  return where(a > b, a, where(a <= b, b, a + b));
}

// Two operands of one type would otherwise go to HIP's global min(T, T) and max(T, T).
template <detail::NodeScalars T>
LOBATTO_INLINE auto min(T a, T b) {
  return lobatto::min<T, T>(a, b);
}

template <detail::NodeScalars T>
LOBATTO_INLINE auto max(T a, T b) {
  return lobatto::max<T, T>(a, b);
}

template <detail::Scalar T, detail::Scalar Low, detail::Scalar High>
LOBATTO_INLINE auto clamp(T x, Low low, High high) {
  return lobatto::min(lobatto::max(x, low), high);
}

}  // namespace lobatto
