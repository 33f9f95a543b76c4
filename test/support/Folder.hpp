#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "Meshes.hpp"

namespace support {

/// A test with an empty folder, which all ranks share.
class InFolder : public testing::Test {
 protected:
  void SetUp() override {
    if (world().is_root()) std::filesystem::create_directory(folder);
    world().barrier();
  }
  void TearDown() override {
    world().barrier();
    if (world().is_root()) std::filesystem::remove_all(folder);
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                 world().broadcast("lobatto-" + std::to_string(std::random_device()()));
};

}  // namespace support
