// Usage: partition_figures [NE]
//
// Prints what the partitioner would give each rank of a job, without running that job. The ranks that do run
// share the work.
#include <algorithm>
#include <array>
#include <cstdio>
#include <lobatto/Core/Runtime.hpp>
#include <lobatto/Simulation/Options.hpp>
#include <lobatto/Topologies/Topology.hpp>
#include <lobatto/Topologies/detail/SharedNodes.hpp>

namespace {

using namespace lobatto;

struct Spread {
  Index total = 0;
  Index most = 0;

  void join(const Spread& other) {
    total += other.total;
    most = std::max(most, other.most);
  }
  void add(Index value) { join({value, value}); }
};

void print_row(const Communicator& world, const Topology& topology, int ranks) {
  constexpr int nq = 4;
  constexpr Index bytes_per_node = 3 * sizeof(double);  // shallow water's state
  const detail::Partition partition{topology.global_element_count(), ranks};
  std::array<Spread, 3> figures{};
  auto& [elements, neighbours, bytes] = figures;
  for (int rank = world.rank(); rank < ranks; rank += world.size()) {
    const detail::Halo halo = detail::SharedNodes(tiling_of(topology), partition, rank, nq).halo;
    elements.add(partition.count(rank));
    neighbours.add(std::ssize(halo.peers));
    bytes.add(std::ssize(halo.sent) * bytes_per_node);
  }
  world.join_all(std::span<Spread>(figures));
  if (!world.is_root()) return;

  const auto mean = [&](const Spread& spread) { return static_cast<double>(spread.total) / ranks; };
  const auto most = [](const Spread& spread) { return static_cast<double>(spread.most); };
  std::printf("| %d | %.0f | %.3f %% | %.1f | %.0f | %.1f | %.1f |\n", ranks, most(elements),
              100 * (most(elements) / mean(elements) - 1), mean(neighbours), most(neighbours),
              mean(bytes) / 1e3, most(bytes) / 1e3);
}

}  // namespace

int main(int argc, char** argv) {
  const Runtime runtime(argc, argv);
  return runtime.run("partition_figures", [&] {
    int ne = 1024;
    if (argc > 1) detail::OptionEntry{"ne", &ne, ""}.set(argv[1], "the elements along a cube's edge");
    const Topology topology(Communicator(), CubedSphere{.elements_per_edge = ne});
    if (runtime.world().is_root())
      std::puts(
          "| Ranks | Most elements | Imbalance | Neighbours, mean | most | kB sent, mean | most |\n"
          "|--:|--:|--:|--:|--:|--:|--:|");
    for (const int ranks : {6, 100, 1000, 10000, 100000}) print_row(runtime.world(), topology, ranks);
  });
}
