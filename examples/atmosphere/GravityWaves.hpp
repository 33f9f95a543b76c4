// Non-orographic gravity-wave drag (Alexander and Dunkerton 1999), in a form that conserves momentum.
#pragma once

#include <lobatto/Fields/HostMirror.hpp>
#include <lobatto/Fields/Scratch.hpp>
#include <lobatto/Loops/Reductions.hpp>
#include <lobatto/Operators/VerticalDerivatives.hpp>
#include <lobatto/Operators/VerticalInterpolation.hpp>
#include <numbers>
#include <sstream>

#include "Constants.hpp"
#include "WaveSpectrum.hpp"

namespace atmosphere {

using namespace lobatto;

/// It allocates its work space once, and is a handle.
template <class Space>
class GravityWaveDrag {
  using Real = typename Space::Real;
  using Centres = typename Space::Centres;
  using Column = typename Space::Column;
  using Scalar = typename Column::Scalar;
  using Spectrum = WaveSpectrum<Real>;

 public:
  using Acceleration = Field<UV<Real>, Centres>;
  using Flux = Field<UV<Real>, typename Space::Horizontal>;

  /// What became of each column's net momentum flux in the last call, in Pa. The column gains what has broken
  /// and what has escaped, less what `largest_acceleration` cuts off.
  struct Fates {
    Flux screened, reflected, broken, escaped;
  };

  explicit GravityWaveDrag(const Space& space, const GravityWaveParameters& parameters = {})
      : p_(checked(parameters, space)),
        spectrum_(p_),
        on_sphere_(space.topology().is_sphere()),
        flux_("launched wave flux", space.horizontal()),
        is_tropical_("tropics", space.horizontal()),
        fates_{{"screened wave flux", space.horizontal()},
               {"reflected wave flux", space.horizontal()},
               {"broken wave flux", space.horizontal()},
               {"escaped wave flux", space.horizontal()}},
        density_("density", space),
        frequency_("buoyancy frequency", space),
        east_("east wind", space),
        north_("north wind", space),
        too_fast_("reflected wave speed", space),
        capacity_("wave capacity", space),
        deposit_("wave deposit", space) {
    constexpr double degrees = 180 / std::numbers::pi;
    if (on_sphere_) {
      tabulate(flux_, [&](LatLon<double> x) { return p_.launched_flux(x.lat * degrees); });
      tabulate(is_tropical_, [&](LatLon<double> x) { return p_.is_tropical(x.lat * degrees) ? 1.0 : 0.0; });
    } else {
      tabulate(flux_, [&](XY<double> /*x*/) { return p_.flux; });
    }
  }

  /// Sets the acceleration from fields or expressions on centres, in one kernel. Air or a result that is not
  /// finite is an `Error` on every rank, which names the place. Collective.
  template <class Density, class Temperature, class Pressure, class Wind>
  void operator()(const Acceleration& acceleration, const Density& density, const Temperature& temperature,
                  const Pressure& pressure, const Wind& wind) const {
    Extremum fault;
    bycolumn(acceleration.space(), KernelName{"gravity-wave drag"}, MaxLoc{fault},
             DragKernel<Density, Temperature, Pressure, Wind>{*this, acceleration, density, temperature,
                                                              pressure, wind});
    if (fault.value > 0) refuse(fault);
  }

  [[nodiscard]] const Fates& fates() const { return fates_; }

  /// Public only because nvcc wants a kernel's type to be.
  template <class Density, class Temperature, class Pressure, class Wind>
  struct DragKernel {
    GravityWaveDrag drag;
    Acceleration acceleration;
    Density density;
    Temperature temperature;
    Pressure pressure;
    Wind wind;

    KOKKOS_FUNCTION void operator()(const Column& c, MaxLocAccumulator<Column> faults) const {
      Launch launch(c);
      for (const auto s : c.centres()) {
        const auto rho = density[s];
        const auto t = temperature[s];
        const auto p = pressure[s];
        const auto u = project<UV>(wind[s]);
        // A wave passes a NaN by, since every comparison with it fails.
        faults.include(where(rho > 0 && t > 0 && isfinite(rho + t + p + u.u + u.v), 0, int{bad_air}));
        drag.density_[c][s] = rho;
        drag.frequency_[c][s] = t;
        drag.east_[c][s] = u.u;
        drag.north_[c][s] = u.v;
        drag.consider(launch, s, rho, p);
      }
      drag.accelerate(c, launch, acceleration, faults);
    }
  };

 private:
  enum Fault { bad_result = 1, bad_air = 2 };
  using Room = Scratch<Real, Centres>;

  /// Where each column's waves start, and the lowest level that shares in what escapes.
  struct Launch {
    KOKKOS_FUNCTION explicit Launch(const Column& c)
        : source(c.constant(0)), density(source), distance(source), damping(c.constant(c.cells() - 1)) {}

    Scalar source, density, distance, damping;
  };

  /// Takes the levels from the bottom up.
  template <class X, class P>
  KOKKOS_FUNCTION void consider(Launch& launch, const typename Centres::Slab& s, const X& rho,
                                const P& pressure) const {
    const auto distance = abs(s.height() - p_.source_height);
    const auto is_source =
        s.level() == 0 || (on_sphere_ ? pressure > p_.source_pressure : distance <= launch.distance);
    launch.source = where(is_source, s.level(), launch.source);
    launch.density = where(is_source, rho, launch.density);
    launch.distance = distance;
    if (on_sphere_)
      launch.damping =
          where(pressure < p_.damping_pressure && s.level() < launch.damping, s.level(), launch.damping);
  }

  KOKKOS_FUNCTION void accelerate(const Column& c, const Launch& launch, const Acceleration& acceleration,
                                  MaxLocAccumulator<Column>& faults) const {
    const auto t = frequency_[c];  // until the next statement replaces it
    frequency_[c] = sqrt(max(gravity / t * (d_dz(to_faces(t, Extrapolate{})) + gravity / c_p),
                             p_.least_buoyancy_frequency * p_.least_buoyancy_frequency));

    const auto east = replace_by_drag(east_, c, launch);
    const auto north = replace_by_drag(north_, c, launch);
    fates_.screened[c] = UV{east[Spectrum::screened], north[Spectrum::screened]};
    fates_.reflected[c] = UV{east[Spectrum::reflected], north[Spectrum::reflected]};
    fates_.broken[c] = UV{east[Spectrum::broken], north[Spectrum::broken]};
    fates_.escaped[c] = UV{east[Spectrum::escaped], north[Spectrum::escaped]};

    const double most = p_.largest_acceleration;
    for (const auto s : c.centres()) {
      const auto u = +east_[c][s];
      const auto v = +north_[c][s];
      faults.include(where(isfinite(u) && isfinite(v), 0, int{bad_result}));
      acceleration[s] = UV{clamp(u, -most, most), clamp(v, -most, most)};
    }
  }

  /// Turns one component of the wind into its acceleration, and returns the spectrum's totals in Pa.
  KOKKOS_FUNCTION std::array<Scalar, Spectrum::totals> replace_by_drag(const Room& wind, const Column& c,
                                                                       const Launch& launch) const {
    const auto rho = density_[c];
    const auto deposit = deposit_[c] = 0;
    const Scalar zero = c.constant(0);
    std::array<Scalar, Spectrum::totals> total{zero, zero, zero, zero, zero};
    double wavenumber = 2 * std::numbers::pi / 300e3;
    for (int band = 0; band < p_.bands; ++band, wavenumber /= 10) {
      for (int k = 1; k < c.cells(); ++k) {
        const auto s = c.centre(k);
        const auto below = c.centre(k - 1);
        const auto decay = log(rho[below] / rho[s]) / (s.height() - below.height());
        too_fast_[c][s] = frequency_[c][s] / sqrt(wavenumber * wavenumber + decay * decay / 4);
        capacity_[c][s] = rho[s] * wavenumber / (2 * frequency_[c][s] * launch.density);
      }
      const auto more = map_columns(c, spectrum_, deposit, wind[c], too_fast_[c], capacity_[c], launch.source,
                                    is_tropical_[c]);
      for (int k = 0; k < Spectrum::totals; ++k) total[k] += more[k];
    }

    // The intermittency scales the force and not the breaking, so it can come last.
    const Scalar scale = where(total[Spectrum::launched] == 0, 0, flux_[c] / total[Spectrum::launched]);
    for (Scalar& part : total) part *= scale;
    Scalar damped_mass = zero;
    for (const auto s : c.centres())
      damped_mass += where(s.level() >= launch.damping, rho[s] * s.thickness(), 0);
    const Scalar damping = total[Spectrum::escaped] / damped_mass;
    for (const auto s : c.centres())
      wind[c][s] = scale * to_centres(deposit)[s] / (rho[s] * s.thickness()) +
                   where(s.level() >= launch.damping, damping, 0);
    return total;
  }

  static GravityWaveParameters checked(const GravityWaveParameters& parameters, const Space& space) {
    parameters.check();
    if (space.levels().cells() < 2) throw InputError("gravity-wave drag needs at least 2 levels");
    return parameters;
  }

  [[noreturn]] void refuse(const Extremum& fault) const {
    const double unit = on_sphere_ ? 180 / std::numbers::pi : 1;
    std::ostringstream text;
    text << "gravity-wave drag: "
         << (fault.value == double{bad_air}
                 ? "the air is not finite, or its density or temperature not positive,"
                 : "the acceleration is not finite")
         << (on_sphere_ ? " at lat = " : " at x = ") << unit * fault.coordinates[0]
         << (on_sphere_ ? ", lon = " : ", y = ") << unit * fault.coordinates[1] << ", centre " << fault.level;
    throw Error(text.str());
  }

  GravityWaveParameters p_;
  Spectrum spectrum_;
  bool on_sphere_;
  Field<Real, typename Space::Horizontal> flux_, is_tropical_;
  Fates fates_;
  Room density_, frequency_, east_, north_, too_fast_, capacity_;
  Scratch<Real, typename Space::Faces> deposit_;
};

}  // namespace atmosphere
