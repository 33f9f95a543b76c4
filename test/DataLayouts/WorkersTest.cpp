// The two kernel shapes differ only in their workers. Without fused operations, those give the same bits.
#include <Kokkos_Core.hpp>

#if !defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_HIP)  // Only a CPU runs both.

#include <lobatto/DataLayouts/detail/SimdWorker.hpp>
#include <lobatto/DataLayouts/detail/TeamWorker.hpp>
#include <lobatto/Quadratures/detail/Matrices.hpp>

#include "support/Assertions.hpp"
#include "support/Meshes.hpp"

namespace {

using namespace support;

template <class Real, int Nq>
struct Exercise {
  using Coarse = GaussLobatto<Nq>;
  using Fine = Gauss<Nq + 2>;
  static constexpr int nodes = Nq * Nq;

  /// Chains every primitive, so that the result depends on the bits of each.
  template <class Worker>
  static void run(const Worker& worker, const Real* input, Real* output) {
    const auto f = worker.template load<nodes>(input);
    const auto strong = worker.template differentiate<detail::Differentiation<Coarse>>(f, f);
    const auto weak =
        worker.template differentiate<detail::WeakDifferentiation<Coarse>>(strong.along2, strong.along1);
    const auto fine =
        worker.template resample<detail::Interpolation<Coarse, Fine>>(weak.along1 + weak.along2);
    const auto result = worker.template resample<detail::Restriction<Fine, Coarse>>(fine * fine);
    worker.template store<nodes>(output, result);
    const Real sum =
        worker.template fold<nodes>([](const auto& a, const auto& b) { return a + b; }, 0, result);
    if (worker.leads()) output[nodes] = sum;
  }

  static void expect_same_bits() {
    if (!can_launch(Nq)) GTEST_SKIP() << "There are too few threads for a slab.";
    const Values noise = random_values(nodes, Nq);
    const std::vector<Real> input(noise.begin(), noise.end());
    std::vector<Real> simd(nodes + 1);
    run(detail::SimdWorker<Real>(), input.data(), simd.data());

    using Worker = detail::TeamWorker<Real, nodes>;
    std::vector<Real> scratch(Worker::scratch_size(Fine::size * Fine::size));
    std::vector<Real> team(nodes + 1);
    Kokkos::parallel_for("workers", Kokkos::TeamPolicy<>(1, nodes), [&](const detail::TeamMember& member) {
      run(Worker(member, member.team_rank(), scratch.data(), std::ssize(scratch)), input.data(), team.data());
    });
    EXPECT_TRUE(same_bits({team.begin(), team.end()}, {simd.begin(), simd.end()}));
  }
};

TEST(KernelShapes, AgreeWithThreeNodesInSinglePrecision) { Exercise<float, 3>::expect_same_bits(); }
TEST(KernelShapes, AgreeWithFourNodes) { Exercise<double, 4>::expect_same_bits(); }
TEST(KernelShapes, AgreeWithFiveNodes) { Exercise<double, 5>::expect_same_bits(); }
TEST(KernelShapes, AgreeWithSixNodesInSinglePrecision) { Exercise<float, 6>::expect_same_bits(); }

template <class Worker>
void expect_a_slab_of_one_node(const Worker& worker) {
  std::array values{3.0, 5.0};
  const auto one = worker.template load<1>(values.data());
  worker.template store<1>(values.data(), one * one);
  EXPECT_EQ(values, (std::array{9.0, 5.0}));
  EXPECT_EQ(worker.template fold<1>([](const auto& a, const auto& b) { return a + b; }, 0, one), 3);
}

TEST(KernelShapes, TakeASlabOfOneNode) {
  expect_a_slab_of_one_node(detail::SimdWorker<double>());
  using Worker = detail::TeamWorker<double, 1>;
  std::vector<double> scratch(Worker::scratch_size(1));
  Kokkos::parallel_for("one node", Kokkos::TeamPolicy<>(1, 1), [&](const detail::TeamMember& member) {
    expect_a_slab_of_one_node(Worker(member, 0, scratch.data(), std::ssize(scratch)));
  });
}

}  // namespace

#endif
