// What both files of the program compile, each for its own registers.
#pragma once

#include <lobatto/lobatto.hpp>

using Space = lobatto::SpectralElementSpace<4, double>;
using Scalars = lobatto::Field<double, Space>;

KOKKOS_INLINE_FUNCTION Space::Slab::Scalar slope_squared(const Space::Slab::Scalar& h) {
  return norm_sqr(grad(h));
}

/// The mean of |∇h|². Each file has its own copy, which leaves its values in `slopes`.
static double mean_slope_squared(const Scalars& h, const Scalars& slopes) {
  byslab(h.space(), KOKKOS_LAMBDA(const Space::Slab& s) { slopes[s] = slope_squared(h[s]); });
  return mean(slopes);
}

double natively(const Scalars& h, const Scalars& slopes);
