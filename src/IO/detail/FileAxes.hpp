#pragma once

#include <lobatto/IO/detail/FileVariable.hpp>
#include <optional>

namespace lobatto::detail {

/// What each dimension of a variable stands for. A dimension's number is −1 if there is no such axis.
struct FileAxes {
  explicit FileAxes(const FileVariable& variable);

  /// The index of a level in hPa, or −1.
  [[nodiscard]] Index find_level(double wanted) const;

  int lat = -1;
  int lon = -1;
  int level = -1;
  int time = -1;
  /// In the file's order. Levels are in hPa, and a scalar coordinate gives one level or time with no
  /// dimension.
  std::vector<double> latitudes;
  std::vector<double> longitudes;
  std::vector<double> levels;
  std::optional<FileVariable> times;
  /// The attribute that shows that the grid is not of true latitudes and longitudes, if any.
  std::string foreign_grid;
};

bool same_level(double a, double b);

}  // namespace lobatto::detail
