#include <cstdio>

#include "Slope.hpp"

int main(int argc, char** argv) {
  using namespace lobatto;
  const Runtime runtime(argc, argv);
  const Space space(Topology(runtime.world(), CubedSphere{.radius = 1, .elements_per_edge = 4}));
  const Scalars h("h", space);
  tabulate(h, [](LatLon<double> p) { return sin(p.lat); });

  const double baseline = mean_slope_squared(h, Scalars("baseline", space));
  const double native = natively(h, Scalars("native", space));
  std::printf("The mean of cos²(latitude) is %.15g with baseline flags and %.15g with native ones.\n",
              baseline, native);
  return std::abs(baseline - 2.0 / 3) < 1e-4 && std::abs(native - baseline) < 1e-13 ? 0 : 1;
}
