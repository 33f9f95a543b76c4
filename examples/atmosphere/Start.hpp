// The state at the start of a case.
#pragma once

#include "Atmosphere.hpp"
#include "Setup.hpp"

namespace atmosphere {

/// Sets a field from a function of a `Place`.
template <class AnyField, class F>
void sample(const AnyField& field, const F& f) {
  if (field.space().topology().is_sphere()) {
    tabulate(field, [&](LatLon<double> p, auto... z) { return f(Place{p.lon, p.lat, (0.0 + ... + z)}); });
  } else {
    tabulate(field, [&](XY<double> p, auto... z) { return f(Place{p.x, 0, (0.0 + ... + z)}); });
  }
}

/// A case's undisturbed air. Its pressure is marched up from the lowest level, so that the model's own
/// differences balance; the case's formula would set off sound waves.
template <class Space>
struct Background {
  using Column = typename Space::Column;

  OnCentres<typename Space::Real, Space> temperature;
  OnCentres<typename Space::Real, Space> p;

  Background(const Space& space, const Case& problem)
      : temperature("background temperature", space), p("background pressure", space) {
    sample(temperature, problem.temperature);
    sample(p, problem.pressure);
    balance();
    if (!(min(p) > 0))
      throw InputError("the highest cells are too thick for air in balance: give more --levels");
  }

  // clang-format off
  void balance() const {
    bycolumn(p.space(), KernelName{"balance"}, KOKKOS_CLASS_LAMBDA(const Column& c) {
      for (int k = 1; k < c.cells(); ++k) {
        const typename Column::Scalar half_weight = gravity / (2 * gas_constant) * c.face(k).thickness();
        p[c.centre(k)] = p[c.centre(k - 1)] * (1 - half_weight / temperature[c.centre(k - 1)]) /
                         (1 + half_weight / temperature[c.centre(k)]);
      }
    });
  }
  // clang-format on
};

template <class Space>
void start(const State<Space>& y, const Atmosphere<Space>& model, const Background<Space>& background,
           const Setup& setup) {
  const auto temperature = clone(background.temperature);
  sample(temperature, [&](Place p) { return setup.problem.temperature(p) + setup.problem.warming(p); });
  if (!(min(temperature) > 0)) throw InputError("--amplitude cools the air below absolute zero");
  y.rho[all] = background.p / (gas_constant * temperature);
  sample(y.u, setup.problem.wind);
  for (int k = 0; k < y.rho_q.size(); ++k) {
    sample(y.rho_q[k], [&](Place p) { return setup.mixing_ratio(k, p); });
    y.rho_q[k][all] *= y.rho;
  }
  model.after_dss(y, 0);
  y.energy[all] = y.rho * (c_v * (temperature - reference_temperature) +
                           mechanical_energy(y.u + to_centres(y.w), height(y.rho.space())));
  dss(y);
  model.after_dss(y, 0);
}

}  // namespace atmosphere
