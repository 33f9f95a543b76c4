#pragma once

#include <lobatto/Spaces/detail/SlabMemory.hpp>

namespace lobatto::detail {

/// The metric of a level in a shallow atmosphere: that of the surface, the thickness Δz = ∂z/∂ξ³, and the
/// slope ∂z/∂ξ^α. On a slope, `UV` and `Covariant12` are horizontal, `W` and `Contravariant3` are vertical,
/// and the other conversions gain components. It loads only what a conversion needs.
template <class Slab>
class LevelMetric {
 public:
  LOBATTO_INLINE explicit LevelMetric(const Slab& s) : s_(s) {}

  /// J times the two contravariant components along the level.
  template <Vector V>
  [[nodiscard]] LOBATTO_INLINE auto flux(const V& v) const {
    if constexpr (V::basis == Basis::covariant && V::axes != Axes::horizontal) {
      return flux(to<Basis::local>(v));
    } else {
      return s_.thickness() * surface().flux(v);
    }
  }

  template <Basis B, Vector V>
  [[nodiscard]] LOBATTO_INLINE auto to(const V& v) const {
    if constexpr (V::basis == B) {
      return v;
    } else if constexpr (V::axes == Axes::all) {
      return to<B>(horizontal(v)) + to<B>(vertical(v));
    } else if constexpr (V::axes == Axes::horizontal) {
      return of_horizontal<B>(v);
    } else {
      return of_vertical<B>(v);
    }
  }

 private:
  using Scalar = NodeValue<Slab>;
  static constexpr bool flat = Slab::nodes == 1;  // A lone column has no slope.

  [[nodiscard]] LOBATTO_INLINE Metric<Scalar> surface() const { return SlabMemory<Slab>::surface_metric(s_); }

  template <Basis B, class V>
  [[nodiscard]] LOBATTO_INLINE auto of_horizontal(const V& v) const {
    const auto along = surface().template to<B>(v);
    if constexpr (flat || (B != Basis::contravariant && V::basis != Basis::contravariant)) {
      return along;
    } else if constexpr (B == Basis::contravariant) {
      return Contravariant123{along.u1, along.u2, -(dot(s_.slope(), along) * s_.inverse_thickness())};
    } else if constexpr (B == Basis::local) {
      return UVW{along.u, along.v, dot(s_.slope(), v)};
    } else {
      return along + of_vertical<B>(W{dot(s_.slope(), v)});
    }
  }

  template <Basis B, class V>
  [[nodiscard]] LOBATTO_INLINE auto of_vertical(const V& v) const {
    const Scalar given = v.template get<0>();
    const Scalar w = V::basis == Basis::local       ? given
                     : V::basis == Basis::covariant ? given * s_.inverse_thickness()
                                                    : given * s_.thickness();
    const Scalar third = B == Basis::local              ? w
                         : B == Basis::covariant        ? w * s_.thickness()
                         : V::basis == Basis::covariant ? given * s_.inverse_metric_33()
                                                        : w * s_.inverse_thickness();
    if constexpr (flat || (B != Basis::covariant && V::basis != Basis::covariant)) {
      return VectorOf<B, Axes::vertical, Scalar>{third};
    } else {
      const auto along = surface().template to<B>((B == Basis::covariant ? w : -w) * s_.slope());
      return VectorOf<B, Axes::all, Scalar>{along.template get<0>(), along.template get<1>(), third};
    }
  }

  Slab s_;
};

}  // namespace lobatto::detail
