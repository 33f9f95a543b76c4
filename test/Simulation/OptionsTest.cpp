#include <lobatto/Simulation/Program.hpp>

#include "support/Assertions.hpp"

namespace {

using namespace lobatto;
using namespace support;

TEST(Options, RefuseNamesThatAreTakenOrThatNoFileCouldSet) {
  Program program("model", "");
  double value = 0;
  program.options().add("depth-2", value, "");
  for (const char* const name : {"depth-2", "dt", "help", "config", "kokkos-threads"})
    EXPECT_TRUE(refuses([&] { program.options().add(name, value, ""); }, {"already has", name}));
  for (const char* const name : {"", "-depth", "damping_days", "H", "2d"})
    EXPECT_TRUE(refuses([&] { program.options().add(name, value, ""); }, {"cannot name an option"}));
}

TEST(Options, OfferTheSteppersThatTheTraitsAskFor) {
  EXPECT_EQ(Program("model", "").settings().stepper, "ssprk33");
  EXPECT_EQ(Program("model", "", {.imex = true}).settings().stepper, "ars343");
  EXPECT_EQ(Program("model", "", {.stepper = "ssp333", .imex = true}).settings().stepper, "ssp333");
  EXPECT_EQ(Program("model", "", {.stepper = "leapfrog"}).settings().stepper, "leapfrog");
  EXPECT_TRUE(refuses([] { Program("model", "", {.stepper = "ars222"}); }, {"ars222", ".imex"}));
}

}  // namespace
