#include "Cases.hpp"

#include <cmath>
#include <numbers>

namespace advection {
namespace {

using std::numbers::pi;

constexpr double background = 0.1;
constexpr double patch_radius = 0.5;

/// Each case has two features, on the equator at these longitudes.
constexpr double western = 5 * pi / 6;
constexpr double eastern = 7 * pi / 6;

double cos_distance(Point p, double centre) { return std::cos(p.lat) * std::cos(p.lon - centre); }
double distance(Point p, double centre) { return std::acos(cos_distance(p, centre)); }

double gaussian_hills(Point p) {
  const auto hill = [&](double centre) { return std::exp(-10 * (1 - cos_distance(p, centre))); };
  return 0.95 * (hill(western) + hill(eastern));
}

double cosine_bells(Point p) {
  const double r = std::fmin(distance(p, western), distance(p, eastern));
  return r < patch_radius ? background + 0.45 * (1 + std::cos(pi * r / patch_radius)) : background;
}

double slotted_cylinders(Point p) {
  const auto inside = [&](double centre, double towards_opening) {
    const bool in_slot = std::abs(std::remainder(p.lon - centre, 2 * pi)) < patch_radius / 6 &&
                         towards_opening >= -5 * patch_radius / 12;
    return distance(p, centre) <= patch_radius && !in_slot;
  };
  return inside(western, p.lat) || inside(eastern, -p.lat) ? 1 : background;
}

}  // namespace

const std::map<std::string, MixingRatio>& cases() {
  static const std::map<std::string, MixingRatio> all{{"gaussian-hills", gaussian_hills},
                                                      {"cosine-bells", cosine_bells},
                                                      {"slotted-cylinders", slotted_cylinders},
                                                      {"constant", [](Point) { return 1.0; }}};
  return all;
}

}  // namespace advection
