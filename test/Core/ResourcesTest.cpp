// What a rank is given: a GPU, memory, and switches in its environment.
#include <sys/mman.h>

#include <cstdlib>
#include <lobatto/Core/Runtime.hpp>
#include <lobatto/Core/detail/Memory.hpp>
#include <lobatto/Core/detail/Transfers.hpp>
#include <lobatto/DataLayouts/detail/SlabArray.hpp>

#include "support/Assertions.hpp"
#include "support/Meshes.hpp"

namespace {

using namespace support;

TEST(ChooseDevice, GivesEachRankOfANodeItsOwn) {
  for (int rank = 0; rank < 4; ++rank) EXPECT_EQ(detail::choose_device(rank, 4), rank);
}

TEST(ChooseDevice, TakesTheOnlyOneThatSlurmShows) { EXPECT_EQ(detail::choose_device(3, 1), 0); }

TEST(ChooseDevice, SharesEvenlyAmongMoreRanks) {
  std::array<int, 2> users{};
  for (int rank = 0; rank < 6; ++rank) ++users.at(detail::choose_device(rank, 2).value());
  EXPECT_EQ(users, (std::array{3, 3}));
}

TEST(ChooseDevice, LeavesTheChoiceIfItSeesNone) { EXPECT_EQ(detail::choose_device(2, 0), std::nullopt); }

TEST(Memory, IsRefusedOnAllRanksIfOneLacksIt) {
  EXPECT_NO_THROW(detail::require_memory(world(), 1e3, "a little"));
  const double bytes = world().rank() == world().size() - 1 ? 1e18 : 1e3;
  EXPECT_TRUE(
      refuses<InputError>([&] { detail::require_memory(world(), bytes, "a lot"); }, {"a lot", "1e+09 GB"}));
}

TEST(Memory, IsAddressedBeyondThirtyTwoBits) {
  constexpr Index elements = 240'000;
  constexpr int levels = 1'100;
  constexpr Index size = elements * levels * 2 * 16;
  static_assert(size > Index{1} << 32);
  void* const addresses = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (addresses == MAP_FAILED) GTEST_SKIP() << "This process may not reserve that many addresses.";
  const detail::SlabArray<char> array(static_cast<char*>(addresses), elements, levels, 2, 16);
  EXPECT_EQ(array.slab(elements - 1, levels - 1) - array.data(), size - 32);
  munmap(addresses, size);
}

#if LOBATTO_ENABLE_MPI
TEST(GpuAwareMpi, CanBeOverridden) {
  const char* const variable = "LOBATTO_GPU_AWARE_MPI";
  setenv(variable, "0", 1);
  EXPECT_FALSE(detail::mpi_takes_device_buffers());
  setenv(variable, "1", 1);
  EXPECT_TRUE(detail::mpi_takes_device_buffers());
  setenv(variable, "yes", 1);
  EXPECT_TRUE(refuses<InputError>(detail::mpi_takes_device_buffers, {variable, "'yes'"}));
  unsetenv(variable);
}
#endif

}  // namespace
