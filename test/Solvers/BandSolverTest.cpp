#include <lobatto/Fields/Dss.hpp>
#include <lobatto/Solvers/BandSolver.hpp>

#include "support/Columns.hpp"

namespace band_solver_test {
namespace {

using namespace support;

/// Random rows with a heavy diagonal. Those entries that point outside the column are NaN.
template <class Row, class AnySpace>
Field<Row, AnySpace> dominant_matrix(const AnySpace& space, int seed) {
  const auto matrix = random_field<Row>(space, seed);
  HostMirror rows(matrix);
  for (Index node = 0; node < rows.size(); ++node) {
    const Index level = node / AnySpace::Slab::nodes % space.level_count();
    for (int d = 0; d < Row::components; ++d) {
      const Index target = level + Row::lowest / 2 + d;
      if (target == level) rows[node].entries[d] += Row::components + 1;
      if (target < 0 || target >= space.level_count()) rows[node].entries[d] = NAN;
    }
  }
  rows.write_back();
  return matrix;
}

template <class Row, class V, class AnySpace>
void expect_solution(const AnySpace& space, double tolerance) {
  const auto matrix = dominant_matrix<Row>(space, 1);
  const auto truth = random_field<V>(space, 2);
  const Field<V, AnySpace> x("x", space);
  x[all] = matrix * truth;
  BandSolver<Row, AnySpace>(space).solve(x, matrix, x);
  EXPECT_TRUE(agree(values_of(x), values_of(truth), tolerance));
}

TEST(BandSolver, SolvesAnyBandOnAnyNumberOfLevels) {
  for (const int cells : {1, 2, 9}) {
    expect_solution<Tridiagonal<double>, UV<double>>(hilly_box(3, 1, cells).centres(), 1e-15);
    expect_solution<Pentadiagonal<double>, double>(Lone(stretched(cells)).faces(), 1e-15);
    expect_solution<Band<-2, 6, float>, float>(ColumnSpace<float>(stretched(cells)).centres(), 1e-6);
    expect_solution<Band<0, 2, double>, double>(Lone(stretched(cells)).centres(), 1e-15);
  }
}

/// a and b on centres are coupled to w on faces.
struct BlockSystem {
  using Solver = TridiagonalSolver<Box::Faces>;
  using ToCentres = Field<Bidiagonal<double>, Box::Centres>;
  using ToFaces = Field<Bidiagonal<double>, Box::Faces>;

  ToCentres from_w;
  ToFaces into_w;
  Field<Tridiagonal<double>, Box::Faces> own;
  CentreField weight, a, b, for_a, for_b;
  FaceField w, for_w;

  void solve() const {
    bycolumn(
        w.space(), Solver(w.space()), KOKKOS_CLASS_LAMBDA(const Column& c, const Solver::Column& solver) {
          solver.solve(w[c], own[c], for_w[c], Eliminated{a[c], from_w[c], into_w[c], for_a[c]},
                       Eliminated{b[c], -from_w[c], into_w[c], for_b[c], weight[c] + 3});
        });
  }
};

TEST(BandSolver, SchurReductionSolvesEveryBlocksEquation) {
  const Box space = hilly_box(3, 1, 5);
  const BlockSystem s{random_field<Bidiagonal<double>>(space.centres(), 1),
                      random_field<Bidiagonal<double>>(space.faces(), 2),
                      dominant_matrix<Tridiagonal<double>>(space.faces(), 3),
                      random_field(space.centres(), 4),
                      {"a", space},
                      {"b", space},
                      random_field(space.centres(), 5),
                      random_field(space.centres(), 6),
                      {"w", space},
                      random_field(space.faces(), 7)};
  s.solve();
  EXPECT_TRUE(agree(evaluated(s.a + s.from_w * s.w), values_of(s.for_a), 1e-14));
  EXPECT_TRUE(agree(evaluated((s.weight + 3) * s.b - s.from_w * s.w), values_of(s.for_b), 1e-14));
  EXPECT_TRUE(agree(evaluated(s.own * s.w + s.into_w * (s.a + s.b)), values_of(s.for_w), 1e-14));
}

TEST(BandSolver, ABadPivotIsReportedWithItsColumnOnEveryRank) {
  const Box space(space_on(plane(3, 1)), Levels::uniform(0, 4, 4));
  const CentreField x("x", space);
  for (const double pivot : {0.0, double{NAN}, double{INFINITY}}) {
    const auto d = field_of(
        space.centres(), [=](XY<double> p, double z) { return p.x == 2 && p.y == 1 && z > 2 ? pivot : 1; });
    EXPECT_TRUE(refuses([&] { TridiagonalSolver<Box::Centres>(space).solve(x, diagonal(d), 1); },
                        {"pivot is zero or not finite", "x = 2, y = 1", "centre 2"}));
  }
}

void divide_by_zero_and_assemble(const CentreField& x) {
  using Solver = TridiagonalSolver<Box::Centres>;
  bycolumn(
      x.space(), Solver(x.space()), Dss{x}, KOKKOS_LAMBDA(const Column& c, const Solver::Column& solver) {
        solver.solve(x[c], 0 * identity(c.centres()), 1);
      });
}

TEST(BandSolver, ABadPivotLeavesNoMessagesForALaterDss) {
  const Box space = hilly_box(3, 2, 3);
  const auto assembled = [&] {
    const auto x = random_field(space.centres(), 1);
    dss(x);
    return values_of(x);
  };
  const Values before = assembled();
  EXPECT_TRUE(refuses([&] { divide_by_zero_and_assemble(CentreField("x", space)); }, {"pivot"}));
  EXPECT_TRUE(same_bits(assembled(), before));
}

}  // namespace
}  // namespace band_solver_test
