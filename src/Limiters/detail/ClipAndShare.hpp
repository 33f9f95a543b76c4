// The limiter of Guba, Taylor and St-Cyr (2014) on one slab.
#pragma once

#include <lobatto/Limiters/detail/Votes.hpp>

namespace lobatto::detail {

template <class Real>
struct Bounds {
  Real lowest;
  Real highest;
};

/// The extremes of q over its slab.
template <class Slab, class Real = typename Slab::Real>
LOBATTO_INLINE Bounds<Real> bounds_of(const NodeValue<Slab>& q) {
  constexpr Real infinity = std::numeric_limits<Real>::infinity();
  return {fold_slab([](const auto& a, const auto& b) { return (a < b).select(a, b); }, infinity, q),
          fold_slab([](const auto& a, const auto& b) { return (a > b).select(a, b); }, -infinity, q)};
}

/// Clips q, shares the mass that this removes among the nodes that have room, and repeats. Returns false if
/// the passes run out, and q then has its mass but not its bounds. A slab that is done goes through the
/// motions, which change nothing, until its team is.
template <class Slab, class Real>
LOBATTO_INLINE bool clip_and_share(NodeValue<Slab>& q, const NodeValue<Slab>& mass, Bounds<Real> bounds,
                                   Real tolerance, int passes) {
  const auto total = [](const NodeValue<Slab>& x) {
    return fold_slab([](const auto& a, const auto& b) { return a + b; }, -Real{0}, x);
  };
  const Real negligible = tolerance * std::abs(total(mass * q));
  const Real all_mass = total(mass);

  for (int pass = 0;; ++pass) {
    const auto clipped =
        where(q < bounds.lowest, bounds.lowest, where(q > bounds.highest, bounds.highest, q));
    const Real excess = total(mass * (q - clipped));
    const bool done = !(std::abs(excess) > negligible);
    if (done) q = clipped;
    if (pass == passes || !any_in_team(q.slab(), !done)) return done;

    const auto has_room = clipped != (excess > 0 ? bounds.highest : bounds.lowest);
    const Real room = total(where(has_room, mass, 0));
    if (done) continue;
    if (room > 0) {
      q = where(has_room, clipped + excess / room, clipped);
    } else {
      // The mean lies outside the bounds, so a constant is the nearest that q can come to them.
      const Real mean = (excess > 0 ? bounds.highest : bounds.lowest) + excess / all_mass;
      bounds = {mean, mean};
      q = q.slab().constant(mean);
    }
  }
}

}  // namespace lobatto::detail
