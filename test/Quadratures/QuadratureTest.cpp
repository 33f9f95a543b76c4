#include <algorithm>
#include <cmath>
#include <lobatto/Quadratures/detail/Matrices.hpp>
#include <span>

#include "support/Assertions.hpp"

namespace {

using namespace lobatto;
using namespace support;
using Numbers = std::span<const double>;
using Entry = double (*)(int, int);

double monomial_error(Numbers nodes, Numbers weights, int degree) {
  double sum = 0;
  for (std::size_t k = 0; k < nodes.size(); ++k) sum += weights[k] * std::pow(nodes[k], degree);
  return std::abs(sum - (degree % 2 == 0 ? 2.0 / (degree + 1) : 0));
}

void expect_exact_rule(Numbers nodes, Numbers weights, int highest_degree) {
  SCOPED_TRACE(std::to_string(nodes.size()) + " nodes");
  EXPECT_TRUE(std::ranges::is_sorted(nodes));
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    EXPECT_EQ(nodes[k], -nodes[nodes.size() - 1 - k]);
    EXPECT_EQ(weights[k], weights[nodes.size() - 1 - k]);
  }
  for (int degree = 0; degree <= highest_degree; ++degree)
    EXPECT_LT(monomial_error(nodes, weights, degree), 1e-14) << "degree " << degree;
}

template <int... N>
void expect_exact_rules() {
  (expect_exact_rule(GaussLobatto<N>::nodes, GaussLobatto<N>::weights, 2 * N - 3), ...);
  (expect_exact_rule(Gauss<N>::nodes, Gauss<N>::weights, 2 * N - 1), ...);
}

Values powers(Numbers nodes, int degree, double factor = 1) {
  Values values;
  for (const double x : nodes) values.push_back(factor * std::pow(x, degree));
  return values;
}

Values times(Entry entry, std::size_t rows, const Values& values) {
  Values result(rows);
  for (std::size_t i = 0; i < rows; ++i)
    for (std::size_t k = 0; k < values.size(); ++k) result[i] += entry(i, k) * values[k];
  return result;
}

double inner_product(Numbers weights, const Values& f, const Values& g) {
  double sum = 0;
  for (std::size_t k = 0; k < weights.size(); ++k) sum += weights[k] * f[k] * g[k];
  return sum;
}

template <class Q>
void expect_exact_derivatives() {
  const Entry strong = detail::Differentiation<Q>::entry;
  for (int degree = 1; degree < Q::size; ++degree)
    EXPECT_TRUE(
        agree(times(strong, Q::size, powers(Q::nodes, degree)), powers(Q::nodes, degree - 1, degree), 1e-12))
        << Q::size << " nodes, degree " << degree;
  for (const double slope : times(strong, Q::size, powers(Q::nodes, 0))) EXPECT_NEAR(slope, 0, 1e-12);

  const Values f = random_values(Q::size, 1);
  const Values g = random_values(Q::size, 2);
  EXPECT_NEAR(inner_product(Q::weights, f, times(detail::WeakDifferentiation<Q>::entry, Q::size, g)),
              -inner_product(Q::weights, g, times(strong, Q::size, f)), 1e-13);
}

template <class From, class To>
void expect_exact_interpolation() {
  const Entry interpolation = detail::Interpolation<From, To>::entry;
  for (int degree = 0; degree < From::size; ++degree)
    EXPECT_TRUE(
        agree(times(interpolation, To::size, powers(From::nodes, degree)), powers(To::nodes, degree), 1e-14));

  const Values f = random_values(From::size, 1);
  const Values g = random_values(To::size, 2);
  EXPECT_NEAR(inner_product(From::weights, f, times(detail::Restriction<To, From>::entry, From::size, g)),
              inner_product(To::weights, g, times(interpolation, To::size, f)), 1e-14);
}

TEST(Quadrature, IsSymmetricAndExactToItsDegree) {
  expect_exact_rules<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 24, 33, 64>();
}

TEST(Quadrature, HasTheTextbookNodes) {
  using Lobatto = GaussLobatto<4>;
  EXPECT_EQ(Lobatto::nodes[0], -1);
  EXPECT_DOUBLE_EQ(Lobatto::nodes[2], std::sqrt(0.2));
  EXPECT_DOUBLE_EQ(Lobatto::weights[2], 5.0 / 6);
  EXPECT_DOUBLE_EQ(Gauss<3>::nodes[2], std::sqrt(0.6));
  EXPECT_EQ(Gauss<1>::weights[0], 2);
}

TEST(Matrices, DifferentiatePolynomialsAndHaveTheWeakFormAsAdjoint) {
  expect_exact_derivatives<GaussLobatto<2>>();
  expect_exact_derivatives<GaussLobatto<5>>();
  expect_exact_derivatives<GaussLobatto<16>>();
  expect_exact_derivatives<Gauss<7>>();
}

TEST(Matrices, InterpolatePolynomialsAndHaveRestrictionAsAdjoint) {
  expect_exact_interpolation<GaussLobatto<4>, GaussLobatto<7>>();
  expect_exact_interpolation<GaussLobatto<4>, GaussLobatto<4>>();
  expect_exact_interpolation<GaussLobatto<8>, Gauss<3>>();
}

}  // namespace
