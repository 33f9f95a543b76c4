// What limits an explicit step on spectral elements.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

/// The largest eigenvalues of d/dξ and of −d²/dξ² on a row of elements.
inline double largest_derivative(int nq) { return std::array{1.5, 2.74, 4.18, 5.86, 7.79, 10.0}.at(nq - 3); }
inline double largest_second_derivative(int nq) {
  return std::array{6.0, 18.6, 45.8, 98.0, 187.4, 328.6}.at(nq - 3);
}

/// The mean distance between the nodes of a cubed sphere.
inline double node_spacing(double radius, int ne, int nq) {
  return radius * std::sqrt(4 * std::numbers::pi / 6) / (1.0 * ne * (nq - 1));
}

/// The largest eigenvalue of −∇² on it. The skewed elements at the cube's corners have about four times a
/// central one's. On a coarse mesh they have more, since the bilinear map crowds their nodes towards the
/// corner.
inline double largest_laplacian(double radius, int ne, int nq) {
  const double half_width = radius * std::numbers::pi / 4 / ne;
  return 4.5 * (1 + 1.5 / ne) * largest_second_derivative(nq) / (half_width * half_width);
}
