#pragma once

#include <array>
#include <limits>
#include <lobatto/Core/Index.hpp>
#include <lobatto/Geometry/Points.hpp>

namespace lobatto {

/// An extreme value and where it is. Of several equal ones it is that with the lowest `node`, then `level`.
struct Extremum {
  double value = std::numeric_limits<double>::quiet_NaN();
  /// The global node, (element · Nq + j) · Nq + i, or the index in `forall`. Negative until one is found.
  Index node = -1;
  std::array<double, 2> coordinates{};
  /// These are zero on a horizontal space.
  int level = 0;
  double height = 0;

  [[nodiscard]] LatLon<double> lat_lon() const { return {coordinates[0], coordinates[1]}; }
  [[nodiscard]] XY<double> xy() const { return {coordinates[0], coordinates[1]}; }
};

}  // namespace lobatto
