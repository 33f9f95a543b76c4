// A space's coordinates and metric, as expressions. They take no memory of their own. In a kernel,
// `c.centres()` and `c.faces()` can stand for the space, except in `coordinates`.
#pragma once

#include <lobatto/Fields/Pointwise.hpp>

namespace lobatto {
namespace detail {

/// The expression whose value on a slab is `Property::of(slab)`. In a kernel, `Space` may be a `LevelRange`.
template <class Property, class Space>
class SlabProperty : public ExpressionBase {
 public:
  using Level = std::conditional_t<OnLevel<typename Space::Slab>, typename Space::Slab, void>;
  static constexpr bool in_kernel = requires { typename Space::Iterator; };

  LOBATTO_INLINE explicit SlabProperty(const Space& space) : space_(space) {}

  template <class Place>
  LOBATTO_INLINE auto operator[](const Place& place) const {
    using Slab = typename Space::Slab;
    if constexpr (std::is_same_v<Place, ElementColumn<Slab>>) {
      return Property::of(place.horizontal());
    } else if constexpr (StandsOn<Place, Slab>) {
      return onto_level(place, Property::of(place.horizontal()));
    } else {
      require_compatible<Place, Slab>();
      return Property::of(place);
    }
  }

  [[nodiscard]] const Space& space() const { return space_; }

 private:
  Space space_;
};

template <class Point>
struct CoordinatesOf {
  template <class Slab>
  LOBATTO_INLINE static auto of(const Slab& s) {
    return SlabMemory<Slab>::template coordinates<Point>(s);
  }
};

template <int Direction>
struct TangentOf {
  template <class Slab>
  LOBATTO_INLINE static auto of(const Slab& s) {
    const auto metric = SlabMemory<Slab>::surface_metric(s);
    return Direction == 1 ? metric.tangent1 : metric.tangent2;
  }
};

struct MeasureOf {
  template <class Slab>
  LOBATTO_INLINE static auto of(const Slab& s) {
    return measure_of(s);
  }
};

/// Throws unless a space's points are of this kind.
template <class Point, class Space>
void require_points(const Space& space) {
  static_assert(SameKind<Point, LatLon<char>> || SameKind<Point, XY<char>>, "A point is a LatLon or an XY.");
  grid_of(space)->require_points(SameKind<Point, LatLon<char>>);
}

}  // namespace detail

/// The nodes' positions: `coordinates(space)` on a sphere, `coordinates<XY>(space)` on a plane.
template <template <class> class Point = LatLon, class Space>
auto coordinates(const Space& space) {
  detail::require_points<Point<double>>(space);
  return detail::SlabProperty<detail::CoordinatesOf<Point<double>>, Space>(space);
}

/// ∂(east, north)/∂ξ¹ or ∂/∂ξ²: a column of the metric's matrix A.
template <int Direction, class Space>
auto tangent(const Space& space) {
  static_assert(Direction == 1 || Direction == 2, "An element has the directions 1 and 2.");
  return detail::SlabProperty<detail::TangentOf<Direction>, Space>(space);
}

#define LOBATTO_SLAB_PROPERTY(name, value)                             \
  namespace detail {                                                   \
  struct name##_of_slab {                                              \
    template <class Slab>                                              \
    LOBATTO_INLINE static auto of(const Slab& s) {                     \
      return value;                                                    \
    }                                                                  \
  };                                                                   \
  }                                                                    \
  template <class Space>                                               \
    requires requires { typename Space::Slab; }                        \
  LOBATTO_INLINE auto name(const Space& space) {                       \
    return detail::SlabProperty<detail::name##_of_slab, Space>(space); \
  }

/// J = det A, times Δz on levels.
LOBATTO_SLAB_PROPERTY(jacobian, s.jacobian())
/// WJ of the horizontal space: the area that each node stands for in an integral.
LOBATTO_SLAB_PROPERTY(node_area, s.constant(s.horizontal().area()))

// Of centres or faces; `LevelSlab` says what they are.
LOBATTO_SLAB_PROPERTY(node_volume, s.volume())
LOBATTO_SLAB_PROPERTY(height, s.height())
LOBATTO_SLAB_PROPERTY(thickness, s.thickness())
LOBATTO_SLAB_PROPERTY(inverse_metric_33, s.inverse_metric_33())

#undef LOBATTO_SLAB_PROPERTY

}  // namespace lobatto
