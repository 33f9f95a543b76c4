// The time series in an output folder.
#pragma once

#include <filesystem>
#include <functional>
#include <lobatto/IO/Quantity.hpp>
#include <lobatto/Spaces/detail/Storage.hpp>
#include <memory>

namespace lobatto::detail {

/// A scalar, or a vector with an east and a north quantity.
struct OutputField {
  std::string name;
  Handle<Storage> storage;
  int component;
  std::vector<Quantity> quantities;
  std::function<void()> refresh;  ///< only for one that is derived from the state

  [[nodiscard]] bool is_vector() const { return quantities.size() == 2; }
  [[nodiscard]] bool has_levels() const { return storage->placement.extrusion.has_value(); }
};

struct Moment {
  Index step;
  double time;
};

/// Records that a reader can open at any time, and that a kill leaves readable. Every call is collective.
class Series {
 public:
  Series() = default;
  Series(const Series&) = delete;
  Series& operator=(const Series&) = delete;
  virtual ~Series() = default;

  /// Throws an `InputError` if the records that are there cannot be continued. It changes nothing.
  virtual void require_continuable() const {}
  /// Drops the records from this moment on, and anything half written. Step 0 starts afresh.
  virtual void rewind(Moment moment) = 0;
  virtual void record(Moment moment) = 0;
};

struct OutputPlan {
  std::filesystem::path folder;
  Handle<Grid> grid;
  std::vector<OutputField> fields;
  std::string title;
  std::string picture;   ///< the quantity to draw
  std::string settings;  ///< what defines the run, which tells its files from another run's
  bool in_seconds;       ///< or without dimensions
  std::function<double(Index step)> time_of;
  const Extrusion* columns = nullptr;  ///< of the model, which its fields keep alive
  std::vector<double> heights{};       ///< of latlon.nc, if any field has levels
  std::optional<double> picture_height{};
};

/// The number of cells from west to east, and from south to north.
using GridSize = std::array<int, 2>;

/// latlon.nc: CF NetCDF on a regular grid.
std::unique_ptr<Series> regular_series(const OutputPlan& plan, GridSize size);
/// native.hdf.series and native/: VTKHDF on the mesh itself. In a model with levels that is the centres, and
/// native_faces and native_surface hold the other fields.
std::unique_ptr<Series> native_series(const OutputPlan& plan);

}  // namespace lobatto::detail
