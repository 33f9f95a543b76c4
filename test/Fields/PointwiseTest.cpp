// A formula must give on fields what it gives on plain numbers, whose algebra is tested by itself.
#include "support/Fields.hpp"

namespace {

using namespace support;

/// Stores several scalar expressions in one kernel, which compiles faster than a kernel for each.
template <class... Expressions>
struct StoreEach {
  Tracers<double, Space> results;
  detail::Tuple<Expressions...> expressions;

  template <int K = 0>
  KOKKOS_FUNCTION void operator()(const Slab& s) const {
    if constexpr (K < sizeof...(Expressions)) {
      results[K][s] = detail::item<K>(expressions)[s];
      operator()<K + 1>(s);
    }
  }
};

/// `formulas(x, y)` returns a tuple. Both operands are quarters in (0, 1), so that they are often equal.
template <class Formulas>
void expect_same_as_on_numbers(const Formulas& formulas) {
  const Space space = space_on(sphere(1));
  const auto quarters = [&](int seed) {
    Values values = random_values(global_node_count(space), seed);
    for (double& value : values) value = 0.5 + std::round(1.4 * value) / 4;
    return values;
  };
  const Values xs = quarters(1);
  const Values ys = quarters(2);
  const ScalarField x("x", space);
  const ScalarField y("y", space);
  set_values(x, xs);
  set_values(y, ys);

  Values expected;
  for (std::size_t node = 0; node < xs.size(); ++node)
    std::apply([&](auto... results) { (expected.push_back(results), ...); }, formulas(xs[node], ys[node]));

  const Tracers<double, Space> results("results", space, std::tuple_size_v<decltype(formulas(x, y))>);
  std::apply([&]<class... E>(
                 const E&... each) { byslab(space, StoreEach<E...>{results, detail::tuple_of(each...)}); },
             formulas(x, y));
  for (int k = 0; k < results.size(); ++k)
    EXPECT_TRUE(agree(values_of(results[k]), component_in(expected, k, results.size()), 1e-15))
        << "formula " << k;
}

TEST(Pointwise, Arithmetic) {
  expect_same_as_on_numbers([](const auto& x, const auto& y) {
    return std::tuple(x + y, x - y, x * y, x / y, -x, 2 - x, 1.5 / y, min(x, y), max(x, 0.4),
                      clamp(x, 0.3, y));
  });
}

TEST(Pointwise, Comparisons) {
  expect_same_as_on_numbers([](const auto& x, const auto& y) {
    const bool yes = true;
    const bool no = false;
    const auto count = [](const auto& mask) { return where(mask, 1, 0); };
    return std::tuple(count(x < y), count(x <= y), count(x > y), count(x >= y), count(x == y),
                      count(0.5 != y), count(!(x < y)), count(x < y && y < 0.6), count(x < y || y < 0.3),
                      where(x < y, x, -y), count(isnan(sqrt(x - y))), count(isfinite(1 / (x - y))),
                      count(isnan(min(log(x - y), 1))), where(true, x, y), where(false, x, 2.0),
                      count(x < y && yes), count(x < y && no), count(x < y || no), count(x < y || yes));
  });
}

TEST(Pointwise, PowersAndRounding) {
  expect_same_as_on_numbers([](const auto& x, const auto& y) {
    return std::tuple(abs(x - y), sqrt(x), cbrt(x), exp(x), expm1(x), log(x), log1p(x), log2(x), log10(x),
                      pow(x, y), pow(2, y), hypot(x, y), floor(3 * x), ceil(3 * x), round(3 * x), fmod(x, y),
                      copysign(x, y - 0.6));
  });
}

TEST(Pointwise, TrigonometricAndHyperbolicFunctions) {
  expect_same_as_on_numbers([](const auto& x, const auto& y) {
    return std::tuple(sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, y), sinh(x), cosh(x),
                      tanh(x), asinh(x), acosh(1 + x), atanh(x), erf(x), erfc(x));
  });
}

TEST(Pointwise, VectorsAndTensors) {
  expect_same_as_on_numbers([](const auto& x, const auto& y) {
    const auto a = x * UV{1.0, 2.0} + y * UV{-3.0, 0.5};
    const auto b = UV{0.5, 1.0} / y;
    const auto up = x * W{2.0};
    return std::tuple(dot(a, b), norm(a), norm_sqr(b + up), component<0>(cross(a, b)),
                      component<1>(cross(a, up)), component<1>(outer(a, b)), norm(isotropic(x)),
                      component<1>(horizontal(b + up)), component<0>(vertical(b + up)),
                      component<0>(where(x < y, b, UV{7.0, 8.0})));
  });
}

class OnASphere : public testing::Test {
 protected:
  Space space = space_on(sphere(1));
  ScalarField h = random_field(space, 1);
  VectorField u = random_field<UV<double>>(space, 2);
};

TEST_F(OnASphere, MakeAndComponentAreInverses) {
  const Values made = evaluated<UVW<double>>(make<UVW>(component<1>(u), 4, h));
  EXPECT_EQ(component_in(made, 0, 3), component_in(values_of(u), 1, 2));
  EXPECT_TRUE(all_equal(component_in(made, 1, 3), 4));
  EXPECT_EQ(component_in(made, 2, 3), values_of(h));
}

TEST_F(OnASphere, BasesFollowTheTangents) {
  const auto first = tangent<1>(space);
  const auto second = tangent<2>(space);
  EXPECT_TRUE(agree(evaluated<Covariant12<double>>(u),
                    evaluated<UV<double>>(make<UV>(dot(u, first), dot(u, second))), 1e-15));
  const auto contravariant = as<Contravariant12>(u);
  EXPECT_TRUE(
      agree(evaluated<UV<double>>(component<0>(contravariant) * first + component<1>(contravariant) * second),
            values_of(u), 1e-14));
}

TEST_F(OnASphere, SumsAndProductsConvertBetweenBases) {
  const auto covariant = as<Covariant12>(u);
  const auto contravariant = as<Contravariant12>(u);
  EXPECT_TRUE(agree(evaluated<UV<double>>(covariant + contravariant - u), values_of(u), 1e-14));
  EXPECT_TRUE(agree(evaluated(dot(covariant, contravariant) + norm_sqr(covariant) - dot(u, contravariant)),
                    evaluated(norm_sqr(u)), 1e-14));
}

Values hemispheres(const Space& space) {
  return evaluated(
      map(KOKKOS_LAMBDA(LatLon<double> p) { return p.lat > 0 ? 1.0 : 2.0; }, coordinates(space)));
}

/// The larger component of u times a factor, as a vector; and zero where h is negative.
Values mapped_with_branches(const ScalarField& h, const VectorField& u) {
  const auto larger = KOKKOS_LAMBDA(UV<double> a, double factor) {
    if (a.u > a.v) return UV{factor * a.u, 0};
    return UV{0, factor * a.v};
  };
  const auto negative = KOKKOS_LAMBDA(double x) { return x < 0; };
  return evaluated<UV<double>>(where(map(negative, h), UV{0, 0}, map(larger, u, 2.0)));
}

TEST_F(OnASphere, MapRunsAnyScalarCode) {
  EXPECT_EQ(hemispheres(space),
            values_of(field_of(space, [](LatLon<double> p) { return p.lat > 0 ? 1 : 2; })));

  const Values hs = values_of(h);
  const Values us = values_of(u);
  Values expected(us.size());
  for (std::size_t node = 0; node < hs.size(); ++node) {
    const std::size_t larger = us[2 * node] > us[2 * node + 1] ? 2 * node : 2 * node + 1;
    if (hs[node] >= 0) expected[larger] = 2 * us[larger];
  }
  EXPECT_EQ(mapped_with_branches(h, u), expected);
}

TEST(Pointwise, SinglePrecisionStaysSingle) {
  const auto h = random_field<float>(space_on<SpectralElementSpace<4, float>>(sphere(1)), 1);
  // In double precision the small term would survive.
  EXPECT_TRUE(all_equal(evaluated<float>((h * 0.5e-9 + 1.0) - 1.0), 0));
  Values halves = values_of(h);
  for (double& value : halves) value /= 2;
  EXPECT_EQ(evaluated<float>(h * 0.5), halves);
}

}  // namespace
