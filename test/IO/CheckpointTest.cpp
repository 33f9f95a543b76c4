// Checkpoints of a user's own state, outside the run loop.
#include <fstream>
#include <lobatto/IO/Checkpoint.hpp>

#include "support/Fields.hpp"
#include "support/Folder.hpp"

namespace {

using namespace support;
namespace fs = std::filesystem;

template <class AnySpace = Space>
struct Moist {
  using Real = typename AnySpace::Real;

  Moist(const AnySpace& space, int seed, int tracers = 3)
      : h("h/2 & \"50%\" \xe4", space), u(".", space), q("q ü", space, tracers) {
    randomise(h, seed);
    randomise(u, seed + 1);
    for (int k = 0; k < tracers; ++k) randomise(q[k], seed + 2 + k);
  }

  [[nodiscard]] auto fields() const { return std::tie(h, u, q); }

  [[nodiscard]] Values values() const {
    Values list = values_of(h);
    std::ranges::copy(values_of(u), std::back_inserter(list));
    for (int k = 0; k < q.size(); ++k) std::ranges::copy(values_of(q[k]), std::back_inserter(list));
    return list;
  }

  Field<Real, AnySpace> h;
  Field<UV<Real>, AnySpace> u;
  Tracers<Real, AnySpace> q;
};

class Checkpoint : public InFolder {
 protected:
  fs::path file = folder / "state.h5";
  Space space = space_on(sphere(1));
};

template <class AnySpace>
void expect_round_trip(const fs::path& file, const Mesh& mesh, int tracers) {
  const Moist written(space_on<AnySpace>(mesh), 1, tracers);
  write_checkpoint(file, written);
  for (const Communicator& ranks : {world(), Communicator()}) {
    const Moist read(space_on<AnySpace>(read_checkpoint_header(ranks, file).mesh, ranks), 9, tracers);
    read_checkpoint(file, read);
    EXPECT_TRUE(same_bits(read.values(), written.values())) << describe(mesh);
  }
  world().barrier();
}

TEST_F(Checkpoint, KeepsEveryBitOnAnyRanks) {
  expect_round_trip<Space>(file, CubedSphere{0.1, 3, Spacing::equidistant, ElementMap::intrinsic}, 3);
  expect_round_trip<Space>(file, plane(1, 2, Periodic::x), 0);
  expect_round_trip<SpectralElementSpace<5, float>>(
      file, Rectangle{{0, 1.0 / 3, 3, false, {"in%", "\xff"}}, {0, 1, 2}}, 2);
}

#if LOBATTO_ENABLE_MPI
TEST_F(Checkpoint, StaysWithinItsCommunicator) {
  const int parity = world().rank() % 2;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(world().mpi(), parity, -world().rank(), &half);
  write_checkpoint(folder / std::to_string(parity), Moist(space_on(sphere(1), half), 10 * parity));
  MPI_Comm_free(&half);
  world().barrier();

  const Moist read(space, 5);
  for (int each = 0; each < std::min(2, world().size()); ++each) {
    read_checkpoint(folder / std::to_string(each), read);
    EXPECT_TRUE(same_bits(read.values(), Moist(space, 10 * each).values()));
  }
}
#endif

TEST_F(Checkpoint, KeepsTheRecordOfTheRun) {
  const RunRecord run{"my model",
                      Index{1} << 60,
                      0.1 + 0.2,
                      {{"--path", "a\n\"%41\" \xff"}, {"long", std::string(100000, 'x')}},
                      {{"tiny", 5e-324}, {"no floor", -HUGE_VAL}}};
  write_checkpoint(file, Moist(space, 1), run);
  const auto [mesh, nq, single_precision, read, levels, terrain] = read_checkpoint_header(world(), file);
  EXPECT_EQ(std::tuple(std::get<CubedSphere>(mesh).elements_per_edge, nq, single_precision),
            std::tuple(1, 4, false));
  EXPECT_EQ(std::tie(read.program, read.step, read.time, read.figures),
            std::tie(run.program, run.step, run.time, run.figures));
  EXPECT_TRUE(read.settings == run.settings);
  EXPECT_FALSE(levels || terrain);
}

TEST_F(Checkpoint, IsNeverReplacedByAStateThatIsNotFinite) {
  const Moist state(space, 1);
  const Values sound = state.values();
  write_checkpoint(file, state);
  for (const double fault : {std::nan(""), -HUGE_VAL}) {
    Values values = values_of(state.q[2]);
    values.back() = fault;
    set_values(state.q[2], values);
    EXPECT_TRUE(refuses([&] { write_checkpoint(file, state); }, {"was not written", "q ü[2] is"}));
    read_checkpoint(file, state);
    EXPECT_TRUE(same_bits(state.values(), sound));
  }
}

TEST_F(Checkpoint, RefusesAStateThatDoesNotFit) {
  write_checkpoint(file, Moist(space, 1));
  const auto refuses_to_read = [&](const auto& state, const std::string& cause) {
    return refuses<InputError>([&] { read_checkpoint(file, state); }, {file.string(), cause});
  };
  EXPECT_TRUE(refuses_to_read(Moist(space, 2, 4), "has 3 tracers, not 4"));
  EXPECT_TRUE(refuses_to_read(Moist(space_on(sphere(1, ElementMap::intrinsic)), 2), "its mesh is"));
  EXPECT_TRUE(refuses_to_read(Moist(space_on<SpectralElementSpace<5, float>>(sphere(1)), 2), "its Nq is 4"));
  EXPECT_TRUE(refuses_to_read(ScalarField("depth", space), "no field 'depth'"));
  EXPECT_TRUE(refuses_to_read(Field<Covariant12<double>, Space>(".", space), "holds UV, not Covariant12"));
}

TEST_F(Checkpoint, LeavesTheStateAloneIfItsLastValueIsDamaged) {
  write_checkpoint(file, Moist(space, 1));
  if (world().is_root()) std::fstream(file, std::ios::in | std::ios::out).seekp(-4, std::ios::end) << "oops";
  world().barrier();
  const Moist state(space, 2);
  EXPECT_TRUE(refuses<InputError>([&] { read_checkpoint(file, state); }, {"'q ü' fails its checksum"}));
  EXPECT_TRUE(same_bits(state.values(), Moist(space, 2).values()));
}

TEST_F(Checkpoint, RefusesTwoFieldsOfOneLabelAndAMissingFolder) {
  Moist state(space, 1);
  EXPECT_TRUE(
      refuses([&] { write_checkpoint(folder / "absent/a.h5", state); }, {"absent/a.h5", "No such file"}));
  state.h = ScalarField(".", space);
  EXPECT_TRUE(refuses([&] { write_checkpoint(file, state); }, {"two are called '.'"}));
}

TEST_F(Checkpoint, RefusesAStateThatHidesAField) {
  const Forgetful state{{"h", space}, {"q", space}};
  EXPECT_TRUE(refuses([&] { write_checkpoint(file, state); }, {"'q'", "does not list it"}));
}

}  // namespace
