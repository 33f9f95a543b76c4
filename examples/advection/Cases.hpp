// The tracers of Nair and Lauritzen (2010), and of Lauritzen, Skamarock, Prather and Taylor (2012).
#pragma once

#include <lobatto/Geometry/Points.hpp>
#include <map>
#include <string>

namespace advection {

using Point = lobatto::LatLon<double>;
using MixingRatio = double (*)(Point);

/// The initial mixing ratios, by name.
const std::map<std::string, MixingRatio>& cases();

}  // namespace advection
