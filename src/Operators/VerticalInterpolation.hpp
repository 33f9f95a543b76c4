// Between centres and faces. Vectors go component by component, in their own basis. Applied to a matrix, a
// linear operator gives the product of its own matrix with that one.
#pragma once

#include <lobatto/Operators/detail/Stencil.hpp>

namespace lobatto {
namespace detail {

struct Mean : TwoPointRule {
  template <class Condition, class Slab>
  static constexpr bool accepts() {
    return on_faces<Slab> &&
           (sets<Condition, SetValue> || sets<Condition, SetGradient> || extrapolates<Condition>);
  }

  template <class Condition, class Slab>
  static constexpr int open(int levels, int of_weights) {
    return TwoPointRule::open<Condition, Slab>(std::max(levels, levels_without<Slab>(1, of_weights)), 0);
  }

  template <class Slab, class Lower, class Upper, class X, class... Weights>
  LOBATTO_INLINE static auto apply(const Slab& s, const Lower& bottom, const Upper& top, const X& x,
                                   const Weights&... weights) {
    const auto below = sample<-1>(x, s);
    const auto above = sample<+1>(x, s);
    auto result = mean(below, above, sample<-1>(weights, s)..., sample<+1>(weights, s)...);
    close<Bottom>(result, bottom, s, above);
    close<Top>(result, top, s, below);
    return result;
  }

  template <class A, class B>
  LOBATTO_INLINE static auto mean(const A& below, const B& above) {
    return 0.5 * (below + above);
  }

  template <class A, class B, class M>
  LOBATTO_INLINE static auto mean(const A& below, const B& above, const M& lower, const M& upper) {
    return (lower * below + upper * above) / (lower + upper);
  }

  template <class AnEnd, class V, class Condition, class Slab, class Inner>
  LOBATTO_INLINE static void close(V& result, const Condition& condition, const Slab& s, const Inner& inner) {
    if constexpr (is_given<Condition>) {
      V value = converted<V>(inner);
      if constexpr (sets<Condition, SetValue>) value = prescribed(condition, s, value);
      if constexpr (sets<Condition, SetGradient>)
        value -= AnEnd::inward * 0.5 * s.thickness() * prescribed(condition, s, value, Upward{});
      if (AnEnd::distance(s) == 0) result = value;
    }
  }
};

/// The value `From` half levels above.
template <int From>
struct Nearest : TwoPointRule {
  static constexpr int down = -From;
  static constexpr int up = From;
  static constexpr int reach = From * From;

  template <class Condition, class Slab>
  static constexpr bool accepts() {
    return sets<Condition, SetValue>;
  }

  template <class Slab, class Lower, class Upper, class X>
  LOBATTO_INLINE static auto apply(const Slab& s, const Lower& bottom, const Upper& top, const X& x) {
    auto result = sample<From>(x, s);
    set_end<Bottom>(result, bottom, s);
    set_end<Top>(result, top, s);
    return result;
  }
};

/// B↑ if `From` is −1, and B↓ if it is +1.
template <int From>
struct ThirdOrderBiased : TwoPointRule {
  static constexpr int down = 2 - From;
  static constexpr int up = 2 + From;
  static constexpr int reach = 3;

  template <class Condition, class Slab>
  static constexpr bool accepts() {
    return false;
  }

  template <class Slab, class X>
  LOBATTO_INLINE static auto apply(const Slab& s, NoCondition /*bottom*/, NoCondition /*top*/, const X& x) {
    return biased_to_third_order(sample<3 * From>(x, s), sample<From>(x, s), sample<-From>(x, s));
  }
};

}  // namespace detail

/// (x₋ + x₊)/2. At the ends: `SetValue`, `SetGradient` or `Extrapolate`.
template <class X, class... Conditions>
LOBATTO_INLINE auto to_faces(const X& x, const Conditions&... ends) {
  static_assert(detail::OnCentres<X>, "to_faces takes an expression on centres: in a kernel, field[column].");
  return detail::stencil(detail::Mean{}, x)(ends...);
}

template <class X>
LOBATTO_INLINE auto to_centres(const X& x) {
  static_assert(detail::OnFaces<X>, "to_centres takes an expression on faces: in a kernel, field[column].");
  return detail::stencil(detail::Mean{}, x)();
}

/// (m₋x₋ + m₊x₊)/(m₋ + m₊), with the same conditions.
template <class M, class X, class... Conditions>
LOBATTO_INLINE auto weighted_to_faces(const M& weights, const X& x, const Conditions&... ends) {
  static_assert(detail::OnCentres<X> && detail::OnCentres<M>,
                "weighted_to_faces takes expressions on centres.");
  return detail::stencil(detail::Mean{}, x, weights)(ends...);
}

template <class M, class X>
LOBATTO_INLINE auto weighted_to_centres(const M& weights, const X& x) {
  static_assert(detail::OnFaces<X> && detail::OnFaces<M>, "weighted_to_centres takes expressions on faces.");
  return detail::stencil(detail::Mean{}, x, weights)();
}

/// x₋, from centres to faces or from faces to centres. `SetValue` gives the lowest result.
template <class X, class Condition = NoCondition>
LOBATTO_INLINE auto from_below(const X& x, const Condition& bottom = {}) {
  return detail::stencil(detail::Nearest<-1>{}, x)(bottom, NoCondition{});
}

/// x₊. `SetValue` gives the highest result.
template <class X, class Condition = NoCondition>
LOBATTO_INLINE auto from_above(const X& x, const Condition& top = {}) {
  return detail::stencil(detail::Nearest<+1>{}, x)(NoCondition{}, top);
}

/// (−x₋₋ + 5x₋ + 2x₊)/6, and its mirror image. They are undefined where they would leave the column.
template <class X>
LOBATTO_INLINE auto third_order_from_below(const X& x) {
  return detail::stencil(detail::ThirdOrderBiased<-1>{}, x)();
}

template <class X>
LOBATTO_INLINE auto third_order_from_above(const X& x) {
  return detail::stencil(detail::ThirdOrderBiased<+1>{}, x)();
}

/// x itself, but with `SetValue`'s values on its end levels.
template <class X, class... Conditions>
LOBATTO_INLINE auto set_ends(const X& x, const Conditions&... ends) {
  return detail::stencil(detail::Nearest<0>{}, x)(ends...);
}

}  // namespace lobatto
