// Usage: phases_benchmark
//
// Times shallow-water steps on small meshes, with the example's loops and with one launch for each stage. The
// two take turns, so that a change in the machine's load bears on both.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <shallow_water/ShallowWater.hpp>

namespace fusion {
namespace {

using namespace lobatto;
using Space = SpectralElementSpace<4>;
using State = shallow_water::State<Space>;

struct FusedTendency : shallow_water::Tendency<Space> {
  // clang-format off
  void operator()(const State& dy, const State& y, double /*time*/, const StageUpdate<State>& update) const {
    const LaunchReport report = in_one_launch(KernelName{"stage"},
      slab_phase(y.h.space(), KernelName{"laplacians"}, Dss{laplacians}, KOKKOS_CLASS_LAMBDA(const Slab& s) {
        laplacians.h[s] = laplacian(y.h[s] + ground[s]);
        laplacians.u[s] = laplacian(y.u[s]);
      }).only_if(nu4 > 0),

      slab_phase(y.h.space(), KernelName{"tendency"}, update, KOKKOS_CLASS_LAMBDA(const Slab& s) {
        const auto h = y.h[s];
        const auto u = y.u[s];
        const auto energy = earth::gravity * (h + ground[s]) + norm_sqr(u) / 2;
        dy.h[s] = -wdiv(h * u) - nu4 * laplacian(laplacians.h[s]);
        dy.u[s] = -grad(energy) + cross(u, coriolis[s] + curl(u)) - nu4 * laplacian(laplacians.u[s]);
        if (wind_is_fixed) dy.u[s] = UV{0, 0};
      }));
    if (!report.fused()) throw Error(report.reason());
  }
  // clang-format on
};

State bump_at_rest(const Space& space) {
  const State y{{"h", space}, {"u", space}};
  tabulate(y.h, [](LatLon<double> p) { return 1e4 + 100 * std::cos(p.lat) * std::sin(p.lon); });
  return y;
}

double quantile(std::vector<double> values, double fraction) {
  std::ranges::sort(values);
  return values[std::lround(fraction * static_cast<double>(values.size() - 1))];
}

void print_row(int ne) {
  const Space space(Topology(Communicator(), CubedSphere{.radius = earth::radius, .elements_per_edge = ne}));
  const shallow_water::Tendency<Space> loops{
      .coriolis = {"coriolis", space},
      .ground = {"ground", space},
      .laplacians = {{"laplacian of h", space}, {"laplacian of u", space}},
      .nu4 = 1e15,
      .wind_is_fixed = false};
  const FusedTendency phases{loops};
  const State y_loops = bump_at_rest(space);
  const State y_phases = bump_at_rest(space);
  ExplicitStepper<State> stepper(ExplicitMethod::ssprk33(), y_loops);

  using Clock = std::chrono::steady_clock;
  constexpr int steps = 4;
  const auto microseconds = [&](const State& y, const auto& tendency) {
    stepper.step(y, 0, 1, tendency);  // to bring this side's code and state into the cache
    Kokkos::fence();
    const auto start = Clock::now();
    for (int step = 0; step < steps; ++step) stepper.step(y, 0, 1, tendency);
    Kokkos::fence();
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / steps;
  };
  std::vector<double> separate;
  std::vector<double> fused;
  std::vector<double> ratios;
  for (const auto end = Clock::now() + std::chrono::seconds(1); Clock::now() < end;) {
    separate.push_back(microseconds(y_loops, loops));
    fused.push_back(microseconds(y_phases, phases));
    ratios.push_back(fused.back() / separate.back());
  }
  const double difference = max(abs(y_phases.h - y_loops.h));
  if (!(difference < 1e-6)) throw Error("the phases no longer compute the example's tendency");
  std::printf("| %d | %zu | %.1f | %.1f | %.2f | %.2f to %.2f | %.1g |\n", 6 * ne * ne, ratios.size(),
              quantile(separate, 0.5), quantile(fused, 0.5), quantile(ratios, 0.5), quantile(ratios, 0.25),
              quantile(ratios, 0.75), difference);
}

}  // namespace
}  // namespace fusion

int main(int argc, char** argv) {
  using namespace fusion;
  const Runtime runtime(argc, argv);
  return runtime.run("phases_benchmark", [] {
    fuse_phases(true);
    std::puts(
        "| Elements | Turns | Loops, µs a step | One launch a stage | Median ratio | Quartiles | Difference "
        "in h, m "
        "|\n"
        "|--:|--:|--:|--:|--:|--:|--:|");
    for (const int ne : {1, 2, 4, 8, 16}) print_row(ne);
  });
}
