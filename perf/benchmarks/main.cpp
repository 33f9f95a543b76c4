// Runs the cases under Google Benchmark. perf/report turns the output into tables and a plot.
#include <benchmark/benchmark.h>
#include <common/Earth.hpp>

#include <charconv>
#include <cstdio>
#include <lobatto/Core/Error.hpp>
#include <lobatto/Core/Runtime.hpp>
#include <lobatto/Meshes/CubedSphere.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "Suite.hpp"

namespace suite {
namespace {

/// All that must go before the runtime does.
struct Bench {
  Space sphere;
  double footprint;  ///< the bytes that pass before a case meets the same fields again
  std::string prepared{};
  std::vector<Work> copies{};
};

Bench* bench = nullptr;

/// Google Benchmark enters a case many times, so the copies stay until another case comes.
std::span<const Work> copies_of(const Case& c) {
  if (bench->prepared != c.name) {
    bench->prepared = c.name;
    bench->copies.clear();
    double bytes = 0;
    do {
      bench->copies.push_back(c.prepare());
      bytes += c.cost.values * sizeof(double) * static_cast<double>(bench->copies.back().nodes);
    } while (bytes > 0 && bytes < bench->footprint);
  }
  return bench->copies;
}

void measure(benchmark::State& state, const Case& c) {
  const std::span copies = copies_of(c);
  Kokkos::fence();
  while (state.KeepRunningBatch(std::ssize(copies))) {
    for (const Work& work : copies) work.run();
    Kokkos::fence();
  }
  const auto nodes = static_cast<double>(copies[0].nodes);
  constexpr auto rate = benchmark::Counter::kIsIterationInvariantRate;
  state.counters["time/node"] = {nodes, rate | benchmark::Counter::kInvert};
  state.counters["bytes"] = {nodes * c.cost.values * sizeof(double), rate};
  state.counters["flops"] = {nodes * c.cost.flops, rate};
}

struct Sizes {
  int ne = 120;
  int megabytes = 256;
};

void print_help() {
  std::printf("benchmarks [--ne=%d] [--megabytes=%d], and the options of\n", Sizes{}.ne, Sizes{}.megabytes);
  benchmark::PrintDefaultHelp();
}

Sizes read_sizes(std::span<char*> arguments) {
  Sizes sizes;
  for (const std::string_view argument : arguments) {
    int* const size = argument.starts_with("--ne=")          ? &sizes.ne
                      : argument.starts_with("--megabytes=") ? &sizes.megabytes
                                                             : nullptr;
    if (!size) throw InputError("there is no option '" + std::string(argument) + "'; see --help");
    const std::string_view text = argument.substr(argument.find('=') + 1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), *size);
    if (error != std::errc{} || end != text.data() + text.size() || *size < 1)
      throw InputError("'" + std::string(argument) + "' needs a positive whole number");
  }
  return sizes;
}

void run_all(const Communicator& world, Sizes sizes) {
  if (world.size() > 1) throw InputError("the cases run on one rank");
  Bench own{Space(Topology(world, CubedSphere{.radius = earth::radius, .elements_per_edge = sizes.ne})),
            1e6 * sizes.megabytes};
  bench = &own;
  benchmark::AddCustomContext("backend", backend_name());
  benchmark::AddCustomContext("threads", std::to_string(thread_count()));
  benchmark::RunSpecifiedBenchmarks();
  bench = nullptr;
}

}  // namespace

const Space& sphere() { return bench->sphere; }

Cases::Cases(std::initializer_list<Case> cases) {
  for (const Case& c : cases)
    benchmark::RegisterBenchmark(c.name.c_str(), [c](benchmark::State& state) { measure(state, c); })
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace suite

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv, suite::print_help);
  const lobatto::Runtime runtime(argc, argv);
  return runtime.run("benchmarks",
                     [&] { suite::run_all(runtime.world(), suite::read_sizes({argv + 1, argv + argc})); });
}
