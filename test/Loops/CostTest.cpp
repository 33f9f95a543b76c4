// What loops cost in launches, allocations, copies and messages, as a profiler would see it.
#include <set>

#include "support/ShallowWaterRun.hpp"

namespace {

using namespace support;
using Labels = std::vector<std::string>;

struct Events {
  Labels launches;
  Labels allocations;
  int copies = 0;
  std::multiset<int> message_targets;
};

Events events;

void note_launch(const char* name, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  events.launches.emplace_back(name);
}

void note_allocation(Kokkos::Tools::SpaceHandle, const char* label, const void*, std::uint64_t) {
  events.allocations.emplace_back(label);
}

void note_copy(Kokkos::Tools::SpaceHandle, const char*, const void*, Kokkos::Tools::SpaceHandle, const char*,
               const void*, std::uint64_t) {
  ++events.copies;
}

void listen(bool on) {
  namespace tools = Kokkos::Tools::Experimental;
  tools::set_begin_parallel_for_callback(on ? note_launch : nullptr);
  tools::set_begin_parallel_reduce_callback(on ? note_launch : nullptr);
  tools::set_allocate_data_callback(on ? note_allocation : nullptr);
  tools::set_begin_deep_copy_callback(on ? note_copy : nullptr);
}

Events events_of(const std::function<void()>& work) {
  events = {};
  listen(true);
  work();
  listen(false);
  return events;
}

void expect_no_memory_traffic(const Events& seen) {
  EXPECT_EQ(seen.allocations, Labels{});
  EXPECT_EQ(seen.copies, 0);
}

void launch_named_loops(const ScalarField& h) {
  const std::string name = "a name that is too long for a small string";
  byslab(h.space(), KernelName{name}, KOKKOS_LAMBDA(const Slab& s) { h[s] = 1; });
  forall(1, KernelName{"indices"}, KOKKOS_LAMBDA(Index){});
}

void use_sums_and_element_values(const Topology& topology) {
  Values sums(11);
  forall(1, Sums{sums}, KOKKOS_LAMBDA(Index i, SumsAccumulator<Index> array) { array[i] += 1; });
  ElementValues<double>("bounds", topology, 1).exchange();
}

class Cost : public testing::Test {
 protected:
  Space space = space_on(sphere(2), Communicator());
  ScalarField h = random_field(space, 1);
  VectorField u{"u", space};
};

TEST_F(Cost, OfAShallowWaterStepIsTwelveLaunchesAtMost) {
  ShallowWaterRun run(space);
  run.step();
  const Events step = events_of([&] { run.step(); });
  expect_no_memory_traffic(step);
  EXPECT_LE(step.launches.size(), 12U);
  EXPECT_EQ(std::ranges::count(step.launches, "tendency"), 3);
}

TEST_F(Cost, OfADistributedStepIncludesCopiesOnlyIfMessagesAreStaged) {
  ShallowWaterRun run(space_on(sphere(2)));
  run.step();
  const Events step = events_of([&] { run.step(); });
  EXPECT_EQ(step.allocations, Labels{});
  EXPECT_EQ(step.copies > 0, world().size() > 1 && !detail::mpi_takes_device_buffers());
}

TEST_F(Cost, OfAnExpressionIsOneLaunchWhateverItsScalars) {
  for (const double factor : {1.0, 2.0, 3.0}) {
    const Events assignment = events_of([&] { u[all] = factor * grad(sin(h) * h) + u; });
    expect_no_memory_traffic(assignment);
    EXPECT_EQ(assignment.launches, Labels{"assign u"});
  }
}

TEST_F(Cost, OfSeveralReductionsIsOneLaunch) {
  const auto reduce_both = [&] { reduce(Integral{h}, Max{norm(u)}); };
  reduce_both();  // Kokkos makes its own scratch at first use.
  const Events reduction = events_of(reduce_both);
  expect_no_memory_traffic(reduction);
  EXPECT_EQ(reduction.launches, Labels{"lobatto::reduce"});
}

TEST_F(Cost, IsBookedUnderTheKernelName) {
  EXPECT_EQ(events_of([&] { launch_named_loops(h); }).launches,
            (Labels{"a name that is too long for a small string", "indices"}));
}

TEST_F(Cost, IsAlwaysBookedUnderALabel) {
  const Events seen = events_of([] {
    ShallowWaterRun run(space_on(sphere(2)));
    run.step();
    values_of(run.state().u);
    use_sums_and_element_values(run.state().h.space().topology());
  });
  const auto is_one_of = [](const std::string& label, const Labels& beginnings) {
    return std::ranges::any_of(beginnings,
                               [&](const std::string& start) { return label.starts_with(start); });
  };
  EXPECT_FALSE(seen.launches.empty() || seen.allocations.empty());
  // Kokkos calls a kernel that has no label by its mangled type.
  for (const std::string& label : seen.launches)
    EXPECT_TRUE(is_one_of(label, {"lobatto::", "Kokkos::", "assign ", "laplacians", "tendency"})) << label;
  for (const std::string& label : seen.allocations)
    EXPECT_TRUE(is_one_of(label, {"lobatto::", "Kokkos::", "random", "ground", "laplacian", "bounds"}))
        << label;
}

#if LOBATTO_ENABLE_MPI
TEST_F(Cost, OfDssIsOneMessageForEachNeighbouringRank) {
  const ShallowWaterRun run(space_on(sphere(2)));
  const Topology& topology = run.state().h.space().topology();
  std::set<int> neighbours;
  for (Index element = 0; element < topology.element_count(); ++element)
    for (const Index other : topology.neighbours(topology.first_element() + element))
      neighbours.insert(partition_of(topology).owner(other));
  neighbours.erase(world().rank());
  EXPECT_EQ(events_of([&] { dss(run.state()); }).message_targets,
            std::multiset(neighbours.begin(), neighbours.end()));
}
#endif

}  // namespace

#if LOBATTO_ENABLE_MPI
// MPI's profiling interface lets a program stand in for any of its functions.
int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request* request) {
  events.message_targets.insert(dest);
  return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}
#endif
