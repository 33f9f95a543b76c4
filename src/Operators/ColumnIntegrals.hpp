// Folds, scans and integrals along columns. In `bycolumn`, a loop over `c.centres()` can do the same.
#pragma once

#include <lobatto/Operators/detail/Recurrence.hpp>

namespace lobatto {

/// The state after `state = f(state, x...)` on each level in turn, where f is any scalar code, as in `map`.
/// It is a horizontal expression; in a kernel, index it with the column.
template <class Direction, class F, class Start, class... X>
LOBATTO_INLINE auto fold(Direction /*order*/, const F& f, Start start, const X&... x) {
  return detail::Fold(detail::recurrence<Direction>(detail::Mapping<F>{f}, start, x...));
}

/// The state on each level, after that level. It can only be assigned: `y[all] = scan(...)`, or `y[c]`.
template <class Direction, class F, class Start, class... X>
LOBATTO_INLINE auto scan(Direction /*order*/, const F& f, Start start, const X&... x) {
  const auto rule = detail::recurrence<Direction>(detail::Mapping<F>{f}, start, x...);
  return detail::Scan<std::remove_const_t<decltype(rule)>, false>{rule};
}

/// ∫ x dz over the column, a fold. End faces count half.
template <class X>
LOBATTO_INLINE auto integral_z(const X& x) {
  static_assert(detail::HasLevels<X>,
                "integral_z takes an expression on levels: in a kernel, field[column].");
  return detail::Fold(
      detail::recurrence<Upwards>(detail::AddLayer{}, detail::Rebind<detail::KindOf<X>, double>{}, x));
}

/// On each face, `start` plus ∫ x dz over the centres between it and the bottom, or the top: a scan.
template <class Direction, class Start, class X>
LOBATTO_INLINE auto indefinite_integral_z(Direction /*order*/, Start start, const X& x) {
  static_assert(detail::OnCentres<X>, "indefinite_integral_z takes an expression on centres.");
  const auto rule = detail::recurrence<Direction>(detail::AddLayer{}, start, x);
  return detail::Scan<std::remove_const_t<decltype(rule)>, true>{rule};
}

}  // namespace lobatto
