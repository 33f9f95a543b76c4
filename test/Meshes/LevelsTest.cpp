#include <cmath>
#include <lobatto/Meshes/Levels.hpp>

#include "support/Assertions.hpp"

namespace {

using namespace support;
using namespace lobatto;

TEST(Levels, UniformCellsAreEqual) {
  EXPECT_EQ(Levels::uniform(1, 3, 4).faces(), (Values{1, 1.5, 2, 2.5, 3}));
  EXPECT_EQ(Levels::uniform(1, 3, 4).height(Stagger::centres, 1), 1.75);
}

TEST(Levels, ExponentialCellsHoldEqualMasses) {
  const Values faces = Levels::exponential(100, 30100, 10, 7000).faces();
  const auto above = [](double z) { return std::exp(-(z - 100) / 7000); };
  for (int k = 0; k < 10; ++k)
    EXPECT_NEAR(above(faces[k]) - above(faces[k + 1]), (1 - above(30100)) / 10, 1e-15);
  EXPECT_EQ(faces.back(), 30100);
}

TEST(Levels, GivenSpacingsAreMet) {
  const Values two = Levels::two_spacings(0, 45000, 40, 30, 5000).faces();
  EXPECT_NEAR(two[1], 30, 1e-9);
  EXPECT_NEAR(two[40] - two[39], 5000, 1e-8);

  // The first face fixes γ, and the middle one is then 1 − tanh(γ/2)/tanh γ.
  const double lowest = 1 - std::tanh(1.8) / std::tanh(2.0);
  const Values tanh = Levels::tanh(0, 1, 10, lowest).faces();
  EXPECT_NEAR(tanh[1], lowest, 1e-15);
  EXPECT_NEAR(tanh[5], 1 - std::tanh(1.0) / std::tanh(2.0), 1e-14);
}

TEST(Levels, BadNumbersAreRefused) {
  EXPECT_TRUE(refuses<InputError>([] { Levels({0, 2, 2}); }, {"face 1 is at 2 and face 2 at 2"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels({0, std::nan("")}); }, {"finite"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels(Values{1}); }, {"faces, not 1"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels::uniform(0, 1, 0); }, {"cells, not 0"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels::uniform(1, 1, 3); }, {"above the bottom"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels::exponential(0, 1, 3, -1); }, {"scale height"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels::tanh(0, 1, 10, 0.1); }, {"thinner than the mean"}));
  EXPECT_TRUE(refuses<InputError>([] { Levels::two_spacings(0, 1, 10, 0.01, 0.05); }, {"highest cell"}));
}

}  // namespace
