// Fields on levels at chosen heights.
#include <lobatto/Remapping/Interpolator.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

/// They lie on the borders between elements too, and are not in the elements' order.
std::vector<XY<double>> scattered() {
  std::vector<XY<double>> points(65);
  for (int k = 0; k < 65; ++k) points[k] = {-1 + 0.25 * (5 * k % 13), 0.25 * (k % 5)};
  return points;
}

template <class F>
Values at_scattered(const F& f) {
  Values values;
  for (const XY<double> point : scattered()) values.push_back(f(point));
  return values;
}

double sloping(XY<double> p, double z) { return p.x * p.y - 2 * p.x + 5 * z; }

TEST(Heights, AFieldThatIsLinearInHeightIsExactOverAHill) {
  for (const TerrainRule& rule : {TerrainRule{LinearDecay{}}, TerrainRule{SinhDecay{0.8, 0.7}}}) {
    const Box box = hilly_box(3, 2, 7, rule);
    const Interpolator at(box, scattered());
    const auto wind =
        field_of<UV<double>>(box.centres(), [](XY<double> p, double z) { return UV{z, sloping(p, z)}; });
    for (const double z : {0.25, 0.5, 0.8}) {
      const Values expected = at_scattered([&](XY<double> p) { return sloping(p, z); });
      EXPECT_TRUE(agree(at(field_of(box.centres(), sloping), z), expected, 1e-14));
      EXPECT_TRUE(agree(at(field_of(box.faces(), sloping), z), expected, 1e-14));
      Values north;
      for (const UV<double> vector : at(wind, z)) north.push_back(vector.v);
      EXPECT_TRUE(agree(north, expected, 1e-14));
    }
  }
}

TEST(Heights, EachPointMayHaveItsOwnFromTheGroundToTheLid) {
  const Box box = hilly_box(3, 2, 4);
  const Interpolator at(box.horizontal(), scattered());
  const FaceField f = field_of(box.faces(), sloping);
  const Values on_ground = at_scattered([](XY<double> p) { return sloping(p, hill(p)); });
  EXPECT_TRUE(agree(at(f, at_scattered(hill)), on_ground, 1e-14));
  EXPECT_TRUE(agree(at(f.level(0)), on_ground, 1e-14));
  EXPECT_TRUE(agree(at(f, 1), at_scattered([](XY<double> p) { return sloping(p, 1); }), 1e-14));
  for (const Values& outside : {at(f, at_scattered([](XY<double> p) { return hill(p) - 1e-12; })),
                                at(f, 1 + 1e-12), at(f, std::nan(""))})
    EXPECT_EQ(std::ranges::count_if(outside, [](double x) { return std::isnan(x); }), 65);
  EXPECT_TRUE(refuses([&] { at(f, Values(3)); }, {"each of the 65 points, but 3"}));
}

TEST(Heights, OnlyTheTwoNearestLevelsCountAndTheOutermostCentresAreHeld) {
  const ColumnSpace<float> column(Levels({0, 2, 4, 8, 16}), world());
  const auto squares =
      field_of<float>(column.centres(), [](double z) { return z * z; });  // at 1, 3, 6 and 12
  const Interpolator at(column, std::vector<XY<double>>(7));
  EXPECT_EQ(at(squares, {0, 0.5, 2, 3, 4.5, 9, 16}), (Values{1, 1, 5, 9, 22.5, 90, 144}));

  const ColumnSpace<float> one_cell(Levels({0, 2}), world());
  const auto lone = field_of<float>(one_cell.centres(), [](double z) { return z + 2; });
  EXPECT_EQ(Interpolator(one_cell, std::vector<XY<double>>(3))(lone, {0, 1, 2}), Values(3, 3));
}

TEST(Heights, HaveTheSameBitsOnAnyRanks) {
  const auto noise_on = [](const Communicator& ranks) {
    const Box box = hilly_box(3, 4, 5, SinhDecay{}, ranks);
    const Values heights = at_scattered([](XY<double> p) { return 0.4 + 0.2 * p.x + 0.1 * p.y; });
    return Interpolator(box, scattered())(random_field(box.centres(), 1), heights);
  };
  EXPECT_TRUE(same_bits(noise_on(world()), noise_on(Communicator())));
}

}  // namespace
