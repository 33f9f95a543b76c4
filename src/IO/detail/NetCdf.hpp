#pragma once

#include <netcdf.h>

#include <filesystem>
#include <string>
#include <utility>

namespace lobatto::detail {

/// An open NetCDF file, whose failures are thrown as `Fault` with its name.
template <class Fault>
class NetCdfFile {
 public:
  /// `open` is `nc_open` or `nc_create`.
  NetCdfFile(int (*open)(const char*, int, int*), std::filesystem::path path, int mode)
      : path_(std::move(path)) {
    // An absolute path without doubled slashes cannot be taken for a URL. A `..` stays: it may follow a link.
    std::filesystem::path plain;
    for (const std::filesystem::path& part : std::filesystem::absolute(path_)) plain /= part;
    check(open(plain.c_str(), mode, &id_));
  }
  NetCdfFile(const NetCdfFile&) = delete;
  NetCdfFile& operator=(const NetCdfFile&) = delete;
  ~NetCdfFile() {
    if (id_ >= 0) nc_close(id_);
  }

  [[nodiscard]] int id() const { return id_; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Fault("'" + path_.string() + "': " + cause);
  }
  void check(int status) const {
    if (status != NC_NOERR) fail(nc_strerror(status));
  }
  void close() { check(nc_close(std::exchange(id_, -1))); }

 private:
  std::filesystem::path path_;
  int id_ = -1;
};

}  // namespace lobatto::detail
