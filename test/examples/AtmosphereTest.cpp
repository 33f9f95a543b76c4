// The atmosphere's Jacobian, against differences of its implicit tendency over a hill.
#include <atmosphere/Vertical.hpp>

#include "support/Columns.hpp"

namespace atmosphere_test {
namespace {

using namespace support;
using Weather = atmosphere::State<Box>;

Weather empty_weather(const Box& space) {
  return {{"rho", space}, {"energy", space}, {"u", space}, {"w", space}, {"rho_q", space, 0}};
}

struct AtmosphereBlocks {
  Box space;
  atmosphere::Vertical<Box> model{space};
  Field<Bidiagonal<double>, Box::Centres> rho_by_w{"A rho w", space}, energy_by_w{"A E w", space};
  Field<Bidiagonal<double>, Box::Faces> w_by_rho{"A w rho", space}, w_by_energy{"A w E", space};
  Field<Tridiagonal<double>, Box::Faces> w_by_w{"A w w", space};

  void find(const Weather& y) const {
    bycolumn(
        space, KOKKOS_CLASS_LAMBDA(const Column& c) {
          const auto air = model.diagnose(y, c);
          const auto dw = model.acceleration(air, c);
          rho_by_w[c] = atmosphere::lifted_by_w(c, air.rho);
          energy_by_w[c] = atmosphere::lifted_by_w(c, air.energy + air.p);
          w_by_rho[c] = dw.by_rho();
          w_by_energy[c] = dw.by_energy();
          w_by_w[c] = dw.by_w();
        });
  }
};

TEST(Atmosphere, EachBlockOfTheJacobianIsADerivative) {
  const Box space = hilly_box(1, 1, 4);
  const Weather y = empty_weather(space);
  const Weather dy = empty_weather(space);
  tabulate(y.rho, [](XY<double> p, double z) { return 1 - 0.3 * z * z + 0.1 * p.x; });
  tabulate(y.energy, [](XY<double> p, double z) { return 1e4 * (z + p.y); });
  tabulate(y.u, [](XY<double> p, double z) { return UV{20 * z, 30 * p.x}; });
  const AtmosphereBlocks blocks{space};
  const auto expect_derivative = [&](const auto& block, const auto& x, const auto& f) {
    const JacobianMismatch error =
        check_jacobian(block, x, f, [&] { blocks.model.tendency(dy, y); }, {1e-4, 1});
    EXPECT_LT(error.relative, 1e-6) << block.label() << ": " << error.description;
  };

  // The block of the energy leaves out a term that vanishes with w.
  blocks.find(y);
  expect_derivative(blocks.energy_by_w, y.w, dy.energy);

  tabulate(y.w, [](XY<double> p, double z) { return Covariant3{3 * z + p.x}; });
  blocks.find(y);
  expect_derivative(blocks.rho_by_w, y.w, dy.rho);
  expect_derivative(blocks.w_by_rho, y.rho, dy.w);
  expect_derivative(blocks.w_by_energy, y.energy, dy.w);
  expect_derivative(blocks.w_by_w, y.w, dy.w);
}

}  // namespace
}  // namespace atmosphere_test
