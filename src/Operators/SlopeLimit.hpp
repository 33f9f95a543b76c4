#pragma once

namespace lobatto {

/// How van Leer's flux limits the mean m of a cell's two differences.
enum class SlopeLimit : char {
  none,
  positive,       ///< so that x stays positive
  harmonic,       ///< their harmonic mean, or 0 at an extremum
  local_extrema,  ///< so that x stays between the extremes of the cell and its neighbours
};

}  // namespace lobatto
