#include <fmt/format.h>

#include <lobatto/IO/detail/Files.hpp>
#include <lobatto/Simulation/detail/NodeTable.hpp>
#include <numbers>

namespace lobatto::detail {
namespace {

struct TableLevel {
  Stagger stagger;
  int number;
};

struct TableColumn {
  const Placement* placement;
  std::vector<double> values;

  [[nodiscard]] bool is_on(Stagger stagger) const {
    return placement->extrusion && placement->stagger == stagger;
  }

  /// A horizontal field is the same on every level.
  [[nodiscard]] double at(Index element, TableLevel level, int node) const {
    const int nodes = placement->grid->nodes_per_element();
    if (!placement->extrusion) return values[element * nodes + node];
    if (!is_on(level.stagger)) return std::numeric_limits<double>::quiet_NaN();
    return values[(element * placement->levels() + level.number) * nodes + node];
  }
};

/// The faces and centres on which any column has values, from the bottom.
std::vector<TableLevel> table_levels(const std::vector<TableColumn>& table, const Levels& levels) {
  std::vector<TableLevel> found;
  for (int half = 0; half <= 2 * levels.cells(); ++half) {
    const Stagger stagger = half % 2 == 0 ? Stagger::faces : Stagger::centres;
    if (std::ranges::any_of(table, [&](const TableColumn& column) { return column.is_on(stagger); }))
      found.push_back({stagger, half / 2});
  }
  return found;
}

}  // namespace

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

void write_node_table(const std::filesystem::path& path, const Grid& grid,
                      const std::vector<OutputField>& fields) {
  const bool sphere = grid.topology.is_sphere();
  std::string names;
  std::vector<TableColumn> table;
  const Extrusion* columns = nullptr;
  for (const OutputField& field : fields) {
    if (field.refresh) continue;
    if (field.has_levels()) columns = field.storage->placement.columns();
    int component = field.component;
    for (const Quantity& quantity : field.quantities) {
      table.push_back({&field.storage->placement, field.storage->read(component++, 1)});
      names += ',' + csv_cell(quantity.name);
    }
  }
  const std::vector<TableLevel> levels =
      columns != nullptr ? table_levels(table, columns->levels) : std::vector<TableLevel>(1);

  write_in_turns(grid.topology.communicator(), path, [&](const Sink& sink) {
    if (grid.topology.communicator().is_root())
      sink(fmt::format("{}{}{}\n", sphere ? "lon_deg,lat_deg" : "x,y", columns != nullptr ? ",z,level" : "",
                       names));
    constexpr double degrees = 180 / std::numbers::pi;
    const int nodes = grid.nodes_per_element();
    for (Index element = 0; element < grid.topology.element_count(); ++element) {
      const std::vector<std::array<double, 2>> points = grid.coordinates(element);
      fmt::memory_buffer rows;
      for (const TableLevel level : levels) {
        for (int node = 0; node < nodes; ++node) {
          const auto [first, second] = points[node];
          fmt::format_to(fmt::appender(rows), "{:.17g},{:.17g}", sphere ? second * degrees : first,
                         sphere ? first * degrees : second);
          if (columns != nullptr)
            fmt::format_to(fmt::appender(rows), ",{:.17g},{}",
                           columns->height(level.stagger, level.number, element * nodes + node),
                           level.number + (level.stagger == Stagger::centres ? 0.5 : 0));
          for (const TableColumn& column : table)
            fmt::format_to(fmt::appender(rows), ",{:.17g}", column.at(element, level, node));
          rows.push_back('\n');
        }
      }
      sink({rows.data(), rows.size()});
    }
  });
}

}  // namespace lobatto::detail
