// Expressions that read a slab's geometry.
#pragma once

#include <lobatto/Fields/Pointwise.hpp>

namespace lobatto::detail {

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

}  // namespace lobatto::detail
