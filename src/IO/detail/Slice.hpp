#pragma once

#include <lobatto/IO/LatLonInput.hpp>
#include <lobatto/IO/detail/Encoding.hpp>
#include <lobatto/IO/detail/FileAxes.hpp>

namespace lobatto::detail {

/// A variable at one level and time, with its rows and columns in the order of `LatLonData`.
class Slice {
 public:
  struct Time {
    double value;
    std::string units;
  };

  Slice(const FileVariable& variable, const InputVariable& sought, const LatLonInput& input);

  [[nodiscard]] std::string label() const { return variable_.label(); }
  /// Where the file tells them.
  [[nodiscard]] const std::optional<double>& level() const { return level_; }
  [[nodiscard]] const std::optional<Time>& time() const { return time_; }

  [[nodiscard]] LatLonData data() const;

 private:
  void require_lat_lon() const;
  void choose_level(const std::optional<double>& wanted);
  void choose_time(Index index);
  void order_rows();
  void order_columns();
  [[nodiscard]] std::vector<double> rows(Index first, Index count) const;

  FileVariable variable_;
  FileAxes axes_;
  Encoding encoding_;
  double factor_ = 1;
  std::vector<std::size_t> start_;
  std::optional<double> level_;
  std::optional<Time> time_;
  bool north_comes_first_ = false;
  std::vector<double> latitudes_;
  std::vector<double> longitudes_;
  std::vector<Index> columns_;  ///< where each longitude lies in the file
};

}  // namespace lobatto::detail
