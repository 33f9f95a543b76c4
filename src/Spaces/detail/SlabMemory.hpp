#pragma once

#include <lobatto/DataLayouts/detail/Worker.hpp>
#include <lobatto/Geometry/Metric.hpp>
#include <lobatto/Spaces/NodeMaths.hpp>
#include <lobatto/Spaces/detail/NodeGeometry.hpp>

namespace lobatto::detail {

/// Where a thread is in a loop. Threads past the last slab stand on it too, but are not active.
template <class Real, int Nq>
struct Site {
  const Worker<Real, Nq>* worker;
  int element;  ///< among the rank's
  int slot;     ///< the part of a `Scratch` that is this element's for now
  bool active;
};

/// A slab's access to memory, which is the library's business.
template <class Slab>
struct SlabMemory {
  using Real = typename Slab::Real;

  LOBATTO_INLINE static const auto& site(const Slab& s) { return s.horizontal().site_; }

  LOBATTO_INLINE static int level([[maybe_unused]] const Slab& s) {
    if constexpr (OnLevel<Slab>) {
      return s.level_;
    } else {
      return 0;
    }
  }

  template <class V>
  LOBATTO_INLINE static auto load(const Slab& s, const Real* values) {
    return componentwise(
        [&](int c) {
          return NodeValue(site(s).worker->template load<Slab::nodes>(values + c * Slab::nodes), s);
        },
        component_numbers<V>());
  }

  template <class V>
  LOBATTO_INLINE static void store(const Slab& s, Real* values, const V& value) {
    if (!site(s).active) return;
    componentwise(
        [&](int c, const auto& x) {
          site(s).worker->template store<Slab::nodes>(values + c * Slab::nodes, pack_on(s, x));
          return c;
        },
        component_numbers<V>(), value);
  }

  template <class T>
  LOBATTO_INLINE static T* address(const Slab& s, const SlabArray<T>& array) {
    return array.slab(site(s).element, level(s));
  }

  template <class Point>
  LOBATTO_INLINE static auto coordinates(const Slab& s) {
    return load<Point>(s, s.horizontal().geometry_->coordinates.slab(site(s).element, 0));
  }

  /// The metric of the horizontal space, which all levels share.
  LOBATTO_INLINE static Metric<NodeValue<Slab>> surface_metric(const Slab& s) {
    const auto& base = s.horizontal();
    return {load<UV<Real>>(s, base.metric_), load<UV<Real>>(s, base.metric_ + 2 * Slab::nodes),
            NodeValue(base.inverse_jacobian_, s)};
  }

  LOBATTO_INLINE static auto dss_weight(const Slab& s) {
    return load<Real>(s, s.horizontal().metric_ + GeometryView<Real>::dss_weight * Slab::nodes);
  }
};

/// An element's place in the memory of a kernel.
template <class Place>
LOBATTO_INLINE const auto& site_of(const Place& place) {
  return SlabMemory<Place>::site(place);
}

}  // namespace lobatto::detail
