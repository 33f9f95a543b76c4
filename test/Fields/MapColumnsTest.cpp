#include <lobatto/Fields/MapColumns.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

// At Nq = 3 a CPU's vectors have spare lanes.
using OddBox = ExtrudedSpace<SpectralElementSpace<3, float>>;
using OddLevels = Field<float, OddBox::Faces>;
using OddGround = Field<float, OddBox::Horizontal>;

/// Finds each column's first level above a bound, and adds 10 to the levels below it.
void mark_below_first(const OddLevels& x, const OddGround& bound, const OddGround& first) {
  bycolumn(
      x.space(), KOKKOS_LAMBDA(const OddBox::Column& c) {
        const auto search = [](LevelArray<float> values, float most) {
          int k = 0;
          while (k < values.size() && values[k] <= most) ++k;
          return std::array<int, 1>{k};
        };
        const auto mark = [](LevelArray<float> values, float count, int amount) {
          for (int k = 0; k < static_cast<int>(count); ++k) values[k] += static_cast<float>(amount);
        };
        first[c] = map_columns(c, search, x[c], bound[c])[0];
        map_columns(c, mark, x[c], first[c], 10);
      });
}

TEST(MapColumns, ScalarCodeSearchesAndWritesEachColumnOnce) {
  const OddBox space(space_on<OddBox::Horizontal>(plane(3, 1)), stretched(3));
  const auto x = random_field<float>(space.faces(), 1);
  const auto bound = random_field<float>(space.horizontal(), 2);
  const OddGround first("first", space.horizontal());

  Values marked = values_of(x);
  const Values bounds = values_of(bound);
  Values counts(bounds.size());
  for (std::size_t column = 0; column < bounds.size(); ++column)
    for (std::size_t k = 0; k < 4; ++k, ++counts[column]) {
      double& value = marked[(column / 9 * 4 + k) * 9 + column % 9];
      if (value > bounds[column]) break;
      value = static_cast<float>(value) + 10;
    }

  mark_below_first(x, bound, first);
  EXPECT_EQ(values_of(first), counts);
  EXPECT_EQ(values_of(x), marked);
}

}  // namespace
