#include <lobatto/Limiters/MassBorrowing.hpp>
#include <lobatto/Operators/ColumnIntegrals.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

/// Borrows in a column of unit masses, and gives the values with the created mass after them.
Values after_borrowing(const Values& q, TracerForm form, double floor = 0) {
  const auto cells = static_cast<int>(q.size());
  const Lone space(Levels::uniform(0, cells / 2.0, cells));
  const LoneCentres rho("rho", space);
  const LoneCentres tracer("tracer", space);
  const double scale = form == TracerForm::q ? 1 : 2;
  rho[all] = 2;
  set_values(tracer, q);
  tracer[all] = scale * tracer;
  const double created = borrow_mass(form, rho, tracer, floor);
  Values result = evaluated(tracer / scale);
  result.push_back(created);
  return result;
}

TEST(MassBorrowing, TakesFromBelowThenFromAboveThenCreates) {
  for (const TracerForm form : {TracerForm::q, TracerForm::rho_q}) {
    EXPECT_TRUE(agree(after_borrowing({0.3, -0.1, 0.05, -0.2}, form), {0.05, 0, 0, 0, 0}, 1e-15));
    EXPECT_TRUE(agree(after_borrowing({-0.3, 0.1, 0.5, 0}, form), {0, 0, 0.3, 0, 0}, 1e-15));
    EXPECT_EQ(after_borrowing({1, -0.25, 1}, form), (Values{0.75, 0, 1, 0}));
    EXPECT_EQ(after_borrowing({-1, 0.5}, form), (Values{0, 0, 0.5}));
    EXPECT_EQ(after_borrowing({1, 0}, form, 0.25), (Values{0.75, 0.25, 0}));
    EXPECT_EQ(after_borrowing({-1}, form, 0.25), (Values{0.25, 1.25}));
  }
}

TEST(MassBorrowing, KeepsEachColumnsMassOrReportsIt) {
  const Box space = hilly_box(3, 1, 5);
  const auto noise = random_field(space.centres(), 1);
  const auto rho = random_field(space.centres(), 2);
  rho[all] = 2 + rho;
  const double floor = 0.125;
  for (const TracerForm form : {TracerForm::q, TracerForm::rho_q}) {
    const CentreField scale("scale", space);
    scale[all] = pow(rho, form == TracerForm::q ? 0 : 1);
    const Tracers<double, Box::Centres> tracers("tracers", space, 2);
    tracers[0][all] = scale * (noise + 2);
    tracers[1][all] = scale * (noise + 0.25);
    const Values admissible = values_of(tracers[0]);
    const auto spare = integral_z(rho * (tracers[1] / scale - floor));
    const Values kept = evaluated(max(spare, 0));
    const double lacking = integral(max(-spare, 0));
    ASSERT_GT(lacking, 0);

    EXPECT_NEAR(borrow_mass(form, rho, tracers, floor), lacking, 1e-15);
    EXPECT_TRUE(same_bits(values_of(tracers[0]), admissible));
    EXPECT_EQ(min(tracers[1] / scale), floor);
    EXPECT_TRUE(agree(evaluated(spare), kept, 1e-15));
  }
}

TEST(MassBorrowing, WorksInSinglePrecision) {
  const ExtrudedSpace space(space_on<SpectralElementSpace<4, float>>(plane(2, 1)), stretched(4));
  const auto rho = random_field<float>(space.centres(), 1);
  const auto rho_q = random_field<float>(space.centres(), 2);
  rho[all] = 2 + rho;
  const double before = integral(rho_q);
  const double created = borrow_mass(TracerForm::rho_q, rho, rho_q);
  EXPECT_GT(created, 0);
  EXPECT_NEAR(integral(rho_q), before + created, 1e-6);
  EXPECT_EQ(min(rho_q), 0);
}

TEST(MassBorrowing, TakesNoTracersButNoBadFloor) {
  const CentreField rho("rho", hilly_box(1, 1, 2));
  EXPECT_EQ(borrow_mass(TracerForm::q, rho, Tracers<double, Box::Centres>("none", rho.space(), 0)), 0);
  EXPECT_TRUE(refuses([&] { borrow_mass(TracerForm::q, rho, rho, std::nan("")); }, {"floor", "'rho'"}));
}

}  // namespace
