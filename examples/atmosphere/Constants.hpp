#pragma once

#include <common/Earth.hpp>

/// Those of the Dynamical Core Model Intercomparison Project of 2016, in SI units.
namespace atmosphere {

inline constexpr double earth_radius = earth::radius;
inline constexpr double earth_rotation = 7.29212e-5;
using earth::gravity;
inline constexpr double hour = 3600;
using earth::day;

inline constexpr double gas_constant = 287;
inline constexpr double c_p = 1004.5;
inline constexpr double c_v = c_p - gas_constant;
inline constexpr double reference_pressure = 1e5;
/// At this temperature the internal energy is zero.
inline constexpr double reference_temperature = 273.16;

}  // namespace atmosphere
