#include <lobatto/Solvers/DenseSolvers.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

template <int N, class AnySpace>
auto heavy_blocks(const AnySpace& space, int seed) {
  DenseMatrix<N, typename AnySpace::Real> heavy{};
  for (int k = 0; k < N; ++k) heavy(k, k) = 3 * N + 1;
  const auto blocks = random_field<decltype(heavy)>(space, seed);
  blocks[all] += heavy;
  return blocks;
}

TEST(Dense, BlocksMultiplyRowByColumn) {
  const Dense<2, 3, double> a{1, 2, 3, 4, 5, 6};
  const auto product = a * Dense<3, 2, double>{1, 0, 10, 0, 100, 1};
  const auto result = -(2 * product - product / 2 + product * 0.5);
  EXPECT_EQ(Values(result.entries, result.entries + 4), (Values{-642, -6, -1308, -12}));
}

template <int N, class AnySpace>
void expect_dense_solution(const AnySpace& space, double tolerance) {
  const auto matrix = heavy_blocks<N>(space, 1);
  const auto truth = random_field<DenseVector<N, typename AnySpace::Real>>(space, 2);
  const auto x = similar_to(truth, "x");
  x[all] = matrix * truth;
  DenseSolver<N, AnySpace>(space).solve(x, matrix, x);
  EXPECT_TRUE(agree(values_of(x), values_of(truth), tolerance));
}

TEST(DenseSolver, SolvesAtEveryNodeOfAnySpace) {
  expect_dense_solution<3>(space_on(plane(3, 1)), 1e-15);
  expect_dense_solution<5>(ColumnSpace<float>(stretched(4)).faces(), 1e-6);
}

template <int N, class AnySpace>
void expect_block_solution(const AnySpace& space, double tolerance) {
  using Real = typename AnySpace::Real;
  const auto lower = random_field<DenseMatrix<N, Real>>(space, 1);
  const auto upper = random_field<DenseMatrix<N, Real>>(space, 2);
  const auto diagonal = heavy_blocks<N>(space, 3);
  const auto truth = random_field<DenseVector<N, Real>>(space, 4);
  const auto x = similar_to(truth, "x");

  HostMirror l(lower), d(diagonal), u(upper);
  HostMirror known(truth), rhs(x);
  constexpr int nodes = AnySpace::Slab::nodes;
  for (Index n = 0; n < rhs.size(); ++n) {
    const Index level = n / nodes % space.level_count();
    rhs[n] = d[n] * known[n];
    if (level > 0) rhs[n] = rhs[n] + l[n] * known[n - nodes];
    if (level + 1 < space.level_count()) rhs[n] = rhs[n] + u[n] * known[n + nodes];
    if (level == 0) l[n] = NAN * l[n];
    if (level + 1 == space.level_count()) u[n] = NAN * u[n];
  }
  l.write_back();
  u.write_back();
  rhs.write_back();

  BlockTridiagonalSolver<N, AnySpace>(space).solve(x, lower, diagonal, upper, x);
  EXPECT_TRUE(agree(values_of(x), values_of(truth), tolerance));
}

TEST(BlockTridiagonalSolver, SolvesOnAnyNumberOfLevels) {
  for (const int cells : {1, 2, 7}) {
    expect_block_solution<2>(hilly_box(3, 1, cells).centres(), 1e-15);
    expect_block_solution<3>(ColumnSpace<float>(stretched(cells)).faces(), 1e-6);
  }
}

using PairField = Field<DenseVector<2, double>, Box::Centres>;
using PairMatrix = Field<DenseMatrix<2, double>, Box::Centres>;

/// Solves the same uncoupled systems with both clauses.
void solve_with_both_clauses(const PairField& x, const PairField& y, const PairMatrix& a) {
  using AlongColumns = BlockTridiagonalSolver<2, Box::Centres>;
  using AtNodes = DenseSolver<2, Box::Centres>;
  bycolumn(
      x.space(), AlongColumns(x.space()), AtNodes(x.space()),
      KOKKOS_LAMBDA(const Column& c, const AlongColumns::Column& columns, const AtNodes::Nodes& nodes) {
        for (const auto s : c.centres()) y[s] = nodes.solve(a[s], x[s]);
        columns.solve(x[c], DenseMatrix<2, double>{}, a[c], DenseMatrix<2, double>{}, x[c]);
      });
}

TEST(BlockTridiagonalSolver, BothSolversAreClausesOfOneLoop) {
  const auto space = hilly_box(3, 1, 3).centres();
  const auto a = heavy_blocks<2>(space, 1);
  const auto x = random_field<DenseVector<2, double>>(space, 2);
  const Values rhs = values_of(x);
  const PairField y("y", space);
  solve_with_both_clauses(x, y, a);
  EXPECT_TRUE(agree(evaluated<DenseVector<2, double>>(a * x), rhs, 1e-15));
  EXPECT_TRUE(agree(values_of(y), values_of(x), 1e-15));
}

TEST(BlockTridiagonalSolver, ABadPivotIsReportedWithItsColumnOnEveryRank) {
  const auto space = Box(space_on(plane(3, 1)), Levels::uniform(0, 4, 4)).centres();
  const PairField x("x", space);
  const PairMatrix none("none", space);
  for (const double last : {6.0, double{NAN}, double{INFINITY}}) {
    const auto a = field_of<DenseMatrix<2, double>>(space, [=](XY<double> p, double z) {
      return DenseMatrix<2, double>{1, 2, 3, p.x == 2 && p.y == 1 && z > 2 ? last : 7};
    });
    const std::vector<std::string> parts{"pivot is zero or not finite", "x = 2, y = 1", "centre 2"};
    EXPECT_TRUE(refuses([&] { DenseSolver<2, Box::Centres>(space).solve(x, a, x); }, parts));
    EXPECT_TRUE(
        refuses([&] { BlockTridiagonalSolver<2, Box::Centres>(space).solve(x, none, a, none, x); }, parts));
  }
}

}  // namespace
