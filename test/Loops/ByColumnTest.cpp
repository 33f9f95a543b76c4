// Loops over columns, stencils inside kernels, folds and scans.
#include <lobatto/Fields/Scratch.hpp>
#include <lobatto/Operators/ColumnIntegrals.hpp>
#include <lobatto/Operators/Spectral.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

TEST(Stencils, AFieldMayBeItsOwnOperand) {
  const LoneCentres y("y", Lone(Levels::uniform(0, 1, 5)));
  set_values(y, {0, 0, 1, 0, 0});
  y[all] = to_centres(to_faces(y, SetValue{}));
  EXPECT_EQ(values_of(y), (Values{0, 0.25, 0.5, 0.25, 0}));

  const auto twice = to_centres(to_faces(d_dz(to_faces(y, Extrapolate{}), Extrapolate{}), SetValue{}));
  const Values expected = evaluated(twice);
  y[all] = twice;
  EXPECT_EQ(values_of(y), expected);
}

TEST(Stencils, ABottomValueGivesTheGradientOverHalfACell) {
  const auto z = height(Lone(Levels::uniform(0, 1, 4)).centres());
  EXPECT_EQ(evaluated<W<double>>(grad_z(z, SetValue{0}, SetValue{1})), Values(5, 1));
}

TEST(Stencils, OneCellHasBothEnds) {
  const LoneFaces w("w", Lone(Levels({0, 2})));
  EXPECT_EQ(evaluated(d_dz(w, SetValue{1}, SetValue{7})), Values{3});
}

TEST(Stencils, ConditionsMayVaryFromColumnToColumn) {
  const Box space = hilly_box(2, 1, 3);
  const auto ground = field_of(space.horizontal(), hill);
  const Values slope =
      evaluated(d_dz(height(space.centres()), SetValue{ground}, SetValue{height(space.faces())}));
  EXPECT_TRUE(agree(slope, Values(slope.size(), 1), 1e-14));
}

TEST(Stencils, DivergenceTelescopesAndIsTheAdjointOfTheGradient) {
  const Box space = hilly_box(2, 1, 4);
  const auto flux = random_field<UVW<double>>(space.faces(), 1);
  const auto x = random_field(space.centres(), 2);
  const FaceField through("through", space);
  through[all] =
      node_area(space.faces()) * thickness(space.faces()) * component<0>(project<Contravariant3>(flux));
  EXPECT_NEAR(integral(div_z(flux)), sum(through.level(4) - through.level(0)), 1e-14);
  EXPECT_NEAR(integral(x * div_z(flux, SetValue{})), -integral(dot(flux, grad_z(x, SetGradient{}))), 1e-14);
}

TEST(Stencils, CentredOperatorsAreOfSecondOrderOnStretchedLevels) {
  const auto error = [](int cells) {
    const Lone space(stretched(cells));
    const auto f = sin(3 * height(space.centres()));
    const auto slope = grad_z(f, SetGradient{3}, SetGradient{3 * std::cos(3.0)});
    return l1_norm(div_z(slope) + 9 * f) +
           l1_norm(to_faces(f, SetValue{}, SetValue{std::sin(3.0)}) - sin(3 * height(space.faces())));
  };
  EXPECT_NEAR(std::log2(error(1024) / error(2048)), 2, 0.05);
}

void nest_in_one_loop(const CentreField& out, const CentreField& x, bool by_column) {
  const Scratch<double, Box::Faces> room("slope", x.space());
  if (by_column) {
    bycolumn(
        x.space(), KOKKOS_LAMBDA(const Column& c) {
          const auto slope = room[c] = d_dz(laplacian(x[c]), SetGradient{});
          out[c] = x[c];
          out[c] *= laplacian(to_centres(slope));
        });
  } else {
    byslab(
        x.space(), KOKKOS_LAMBDA(const Centre& s) {
          out[s] = x[s] * laplacian(to_centres(d_dz(laplacian(x[s.column()]), SetGradient{}))[s]);
        });
  }
}

TEST(ByColumn, VerticalAndSpectralOperatorsNestInEveryKindOfLoop) {
  const Box space = hilly_box(3, 1, 3);
  const auto x = random_field(space.centres(), 1);
  const CentreField step("step", space);
  const FaceField slope("slope", space);
  step[all] = laplacian(x);
  slope[all] = d_dz(step, SetGradient{});
  step[all] = to_centres(slope);
  const Values expected = evaluated(x * laplacian(step));

  EXPECT_TRUE(
      agree(evaluated(x * laplacian(to_centres(d_dz(laplacian(x), SetGradient{})))), expected, 1e-13));
  for (const bool by_column : {false, true}) {
    step[all] = 0;
    nest_in_one_loop(step, x, by_column);
    EXPECT_TRUE(agree(values_of(step), expected, 1e-13));
  }
}

/// Finds each column's largest value by a loop, takes it from the column, and integrates both.
std::array<double, 2> subtract_largest(const CentreField& x, const ScalarField& largest) {
  double over_volume = 0;
  double over_area = 0;
  bycolumn(
      x.space(), Integral{over_volume}, Integral{over_area},
      KOKKOS_LAMBDA(const Column& c, IntegralAccumulator<Column> volume, IntegralAccumulator<Column> area) {
        Column::Scalar most = x[c.centre(0)];
        for (const auto s : c.centres(Downwards{})) most = max(most, x[s]);
        largest[c] = most;
        x[c] = x[c] - most;
        for (const auto s : c.centres()) volume += x[s];
        area += integral_z(x[c])[c];
      });
  return {over_volume, over_area};
}

struct Larger {
  KOKKOS_FUNCTION double operator()(double a, double b) const { return a > b ? a : b; }
};

TEST(ByColumn, LoopsFoldsAndReductionsAgree) {
  const Box space = hilly_box(3, 1, 4);
  const auto x = random_field(space.centres(), 1);
  const Values folded = evaluated(fold(Upwards{}, Larger{}, -1, x));
  const ScalarField largest("largest", space.horizontal());
  const auto [over_volume, over_area] = subtract_largest(x, largest);
  EXPECT_EQ(values_of(largest), folded);
  EXPECT_EQ(max(x), 0);
  EXPECT_EQ(over_volume, integral(x));
  EXPECT_NEAR(over_area, over_volume, 1e-14);
}

struct AppendDigit {
  KOKKOS_FUNCTION double operator()(double number, double digit) const { return 10 * number + digit; }
};

TEST(ByColumn, FoldsAndScansGoEitherWay) {
  const LoneCentres x("x", Lone(stretched(3)));
  set_values(x, {1, 2, 3});
  EXPECT_EQ(evaluated(fold(Upwards{}, AppendDigit{}, 9, x)), Values{9123});
  EXPECT_EQ(evaluated(fold(Downwards{}, AppendDigit{}, 9, x)), Values{9321});
  const LoneCentres y("y", x.space());
  y[all] = scan(Upwards{}, AppendDigit{}, 0, x);
  EXPECT_EQ(values_of(y), (Values{1, 12, 123}));
  x[all] = scan(Downwards{}, AppendDigit{}, 0, from_above(from_above(x, SetValue{4})));
  EXPECT_EQ(values_of(x), (Values{432, 43, 4}));
}

TEST(ByColumn, IntegralsAreExactForALine) {
  const Box space = hilly_box(2, 1, 3);
  const auto ground = field_of(space.horizontal(), hill);
  const auto line = 2 * height(space.centres());
  const Values squares = evaluated(pow(height(space.faces()), 2));
  const FaceField primitive("primitive", space);
  primitive[all] = indefinite_integral_z(Upwards{}, ground * ground, line);
  EXPECT_TRUE(agree(values_of(primitive), squares, 1e-15));
  primitive[all] = indefinite_integral_z(Downwards{}, 1, -line);
  EXPECT_TRUE(agree(values_of(primitive), squares, 1e-15));
  EXPECT_TRUE(agree(evaluated(integral_z(line) + ground * ground), Values(32, 1), 1e-15));
  EXPECT_TRUE(
      agree(evaluated(integral_z(2 * height(space.faces())) + ground * ground), Values(32, 1), 1e-15));
}

TEST(ByColumn, AScanMayStartFromAFold) {
  const LoneCentres x("x", Lone(Levels({0, 1, 3})));
  const LoneFaces above("above", x.space());
  set_values(x, {5, 7});
  above[all] = indefinite_integral_z(Upwards{}, integral_z(x), -x);
  EXPECT_EQ(values_of(above), (Values{19, 14, 0}));
}

void spin_of(const Field<W<double>, Box::Centres>& spin, const VectorField& u) {
  bycolumn(
      spin.space(), KOKKOS_LAMBDA(const Column& c) {
        spin[c] = curl(u[c]);
        for (const auto s : c.centres()) spin[s] += s.constant(2) * curl(u[c]) + (curl(u[s]) + curl(u[c]));
      });
}

TEST(ByColumn, AHorizontalVectorKeepsItsLengthOnThickLevels) {
  const Box space(space_on(plane(1, 1)), Levels::uniform(0, 200, 2));
  const Field<W<double>, Box::Centres> spin("spin", space);
  spin_of(spin, field_of<UV<double>>(space.horizontal(), [](XY<double> p) { return UV{0.0, p.x}; }));
  EXPECT_TRUE(agree(values_of(spin), Values(32, 5), 1e-14));
}

TEST(ByColumn, ManyLevelsHitNoLimit) {
  const Box space(space_on(plane(1, 1)), Levels::uniform(0, 1100, 1100));
  const CentreField x("x", space);
  x[all] = d_dz(pow(height(space.faces()), 2));
  EXPECT_TRUE(all_equal(evaluated(integral_z(x)), 1100 * 1100));
}

TEST(ByColumn, StencilsWorkInSinglePrecision) {
  const ExtrudedSpace space(space_on<SpectralElementSpace<4, float>>(plane(2, 1)), stretched(4));
  const auto z = height(space.centres());
  const Values slope = evaluated<float>(to_centres(d_dz(z, SetValue{0}, SetValue{1})));
  EXPECT_TRUE(agree(slope, Values(slope.size(), 1), 1e-6));
}

}  // namespace
