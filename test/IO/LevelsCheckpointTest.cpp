// Checkpoints of states that mix horizontal fields, centres and faces.
#include <lobatto/Geometry/Band.hpp>
#include <lobatto/IO/Checkpoint.hpp>

#include "support/Columns.hpp"
#include "support/Folder.hpp"

namespace {

using namespace support;

template <class Extruded>
struct Layered {
  using Real = typename Extruded::Real;

  Layered(const Extruded& space, int seed, int tracers)
      : rain("rain", space.horizontal()), w("w", space), band("band", space), q("q", space, tracers) {
    for_each_part([&](const auto& field) { randomise(field, seed++); });
  }

  [[nodiscard]] auto fields() const { return std::tie(rain, w, band, q); }

  template <class F>
  void for_each_part(const F& f) const {
    f(rain);
    f(w);
    f(band);
    for (int k = 0; k < q.size(); ++k) f(q[k]);
  }

  [[nodiscard]] Values values() const {
    Values list;
    for_each_part([&](const auto& field) { std::ranges::copy(values_of(field), std::back_inserter(list)); });
    return list;
  }

  Field<Real, typename Extruded::Horizontal> rain;
  Field<W<Real>, typename Extruded::Faces> w;
  Field<Tridiagonal<Real>, typename Extruded::Faces> band;
  Tracers<Real, typename Extruded::Centres> q;
};

class LevelsCheckpoint : public InFolder {
 protected:
  std::filesystem::path file = folder / "state.h5";
};

TEST_F(LevelsCheckpoint, KeepsEveryBitOnAnyRanks) {
  for (const int tracers : {0, 1, 3}) {
    const Layered written(hilly_box(3, 2, 4), 1, tracers);
    write_checkpoint(file, written);
    for (const Communicator& ranks : {world(), Communicator()}) {
      const Layered read(hilly_box(3, 2, 4, LinearDecay{}, ranks), 20, tracers);
      read_checkpoint(file, read);
      EXPECT_TRUE(same_bits(read.values(), written.values())) << tracers;
    }
    world().barrier();
  }
}

TEST_F(LevelsCheckpoint, KeepsALongLoneColumnInSinglePrecision) {
  const Layered<ExtrudedSpace<PointSpace<float>>> written(ColumnSpace<float>(stretched(1100), world()), 1, 2);
  write_checkpoint(file, written);
  const CheckpointHeader header = read_checkpoint_header(world(), file);
  EXPECT_FALSE(header.terrain);
  const Layered<ExtrudedSpace<PointSpace<float>>> read(
      ColumnSpace<float>(header.levels.value_or(stretched(1))), 20, 2);
  read_checkpoint(file, read);
  EXPECT_TRUE(same_bits(read.values(), written.values()));
}

struct Grounded {
  ScalarField ground;
  CentreField theta;

  [[nodiscard]] auto fields() const { return std::tie(ground, theta); }
};

TEST_F(LevelsCheckpoint, HoldsAllThatIsNeededToBuildItsSpace) {
  const Box box = hilly_box(3, 2, 4, SinhDecay{0.9, 0.1 + 0.7});
  const Grounded written{field_of(box.horizontal(), hill), random_field(box.centres(), 1)};
  write_checkpoint(file, written);

  const CheckpointHeader header = read_checkpoint_header(world(), file);
  const ScalarField ground(written.ground.label(), space_on(header.mesh, Communicator()));
  read_checkpoint(file, ground);
  const Box rebuilt(ground, header.levels.value_or(stretched(1)), header.terrain.value_or(LinearDecay{}));
  const CentreField theta(written.theta.label(), rebuilt);
  read_checkpoint(file, theta);
  EXPECT_TRUE(same_bits(values_of(theta), values_of(written.theta)));
}

TEST_F(LevelsCheckpoint, RefusesFieldsThatDoNotFit) {
  const Box box = hilly_box(3, 2, 4);
  write_checkpoint(file, Layered(box, 1, 1));
  const auto refuses_to_read = [&](const auto& state, const std::string& cause) {
    return refuses<InputError>([&] { read_checkpoint(file, state); }, {file.string(), cause});
  };
  const auto refuses_space = [&](const Box& space, const std::string& cause) {
    return refuses_to_read(CentreField("q", space), cause);
  };
  const ScalarField ground = field_of(box.horizontal(), hill);
  Values faces = box.levels().faces();
  faces[2] *= 1 + 1e-10;
  EXPECT_TRUE(refuses_space(hilly_box(3, 2, 5), "it has 4 levels, not 5"));
  EXPECT_TRUE(refuses_space(Box(ground, Levels(faces), LinearDecay{}), "its face 2 is at"));
  EXPECT_TRUE(refuses_space(Box(box.horizontal(), box.levels()), "follow the ground, and are not flat"));
  EXPECT_TRUE(refuses_space(hilly_box(3, 2, 4, SinhDecay{}), "its terrain rule is"));
  Values heights = values_of(ground);
  heights.back() = std::nextafter(heights.back(), 1.0);
  set_values(ground, heights);
  EXPECT_TRUE(refuses_space(Box(ground, box.levels(), LinearDecay{}), "another ground"));

  EXPECT_TRUE(refuses_to_read(FaceField("q", box), "its 'q' is on centres, not on faces"));
  EXPECT_TRUE(refuses_to_read(ScalarField("q", box.horizontal()), "is on centres, not horizontal"));
  EXPECT_TRUE(refuses_to_read(CentreField("rain", box), "is horizontal, not on centres"));
  EXPECT_TRUE(
      refuses_to_read(Field<Band<0, 4, double>, Box::Faces>("band", box), "Band<-2,2>, not Band<0,4>"));
  EXPECT_TRUE(refuses_to_read(Field<Quaddiagonal<double>, Box::Faces>("band", box), "not Band<-3,3>"));

  write_checkpoint(file, CentreField("q", Box(box.horizontal(), box.levels())));
  EXPECT_TRUE(refuses_space(box, "its levels are flat"));
}

TEST_F(LevelsCheckpoint, FitsLevelsThatAnotherMathsLibraryHasRounded) {
  const Box box(space_on(plane(1, 1)), stretched(4));
  const auto written = random_field(box.centres(), 1);
  write_checkpoint(file, written);
  Values faces = box.levels().faces();
  faces[2] = std::nextafter(faces[2], 1.0);
  const CentreField read(written.label(), Box(box.horizontal(), Levels(faces)));
  read_checkpoint(file, read);
  EXPECT_TRUE(same_bits(values_of(read), values_of(written)));
}

TEST_F(LevelsCheckpoint, RefusesAStateOnTwoExtrudedSpaces) {
  const Box box = hilly_box(1, 1, 2);
  Layered state(box, 1, 1);
  state.w = {"w", Box(box.horizontal(), stretched(3))};
  EXPECT_TRUE(
      refuses([&] { write_checkpoint(file, state); }, {"'w' and 'band'", "different extruded spaces"}));
}

}  // namespace
