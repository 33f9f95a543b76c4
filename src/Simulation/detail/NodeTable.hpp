#pragma once

#include <filesystem>
#include <lobatto/Simulation/detail/Model.hpp>

namespace lobatto::detail {

/// Writes a CSV file with one row for each element node, in global order: its position, then the fields that
/// are not derived. With levels, an element has rows for each centre and face on which there is such a field.
void write_node_table(const std::filesystem::path& path, const Grid& grid,
                      const std::vector<OutputField>& fields);

}  // namespace lobatto::detail
