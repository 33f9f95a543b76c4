// The shallow-water equations in vector-invariant form, with hyperdiffusion:
//
//     ∂h/∂t = −∇·(h u) − ν₄ ∇⁴(h + hₛ)
//     ∂u/∂t = −∇(g (h + hₛ) + |u|²/2) + u × (f + ∇×u) − ν₄ ∇⁴u
#pragma once

#include <common/Earth.hpp>
#include <lobatto/lobatto.hpp>

namespace shallow_water {

using namespace lobatto;

template <class Space>
struct State {
  using Real = typename Space::Real;

  Field<Real, Space> h;
  Field<UV<Real>, Space> u;

  [[nodiscard]] auto fields() const { return std::tie(h, u); }
};

template <class Space>
struct Tendency {
  using Real = typename Space::Real;
  using Slab = typename Space::Slab;

  Field<W<Real>, Space> coriolis;
  Field<Real, Space> ground;
  State<Space> laplacians;
  Real nu4;
  bool wind_is_fixed;

  // clang-format off
  void operator()(const State<Space>& dy, const State<Space>& y, double /*time*/,
                  const StageUpdate<State<Space>>& update) const {
    if (nu4 > 0)
      byslab(y.h.space(), KernelName{"laplacians"}, Dss{laplacians}, KOKKOS_CLASS_LAMBDA(const Slab& s) {
        laplacians.h[s] = laplacian(y.h[s] + ground[s]);
        laplacians.u[s] = laplacian(y.u[s]);
      });

    byslab(y.h.space(), KernelName{"tendency"}, update, KOKKOS_CLASS_LAMBDA(const Slab& s) {
      const auto h = y.h[s];
      const auto u = y.u[s];
      const auto energy = earth::gravity * (h + ground[s]) + norm_sqr(u) / 2;
      dy.h[s] = -wdiv(h * u) - nu4 * laplacian(laplacians.h[s]);
      dy.u[s] = -grad(energy) + cross(u, coriolis[s] + curl(u)) - nu4 * laplacian(laplacians.u[s]);
      if (wind_is_fixed) dy.u[s] = UV{0, 0};
    });
  }
  // clang-format on
};

}  // namespace shallow_water
