// Checkpoints of fields without their types. docs/files.md describes the format.
#pragma once

#include <lobatto/IO/CheckpointHeader.hpp>
#include <lobatto/Spaces/detail/Storage.hpp>

namespace lobatto::detail {

using StoredFields = std::vector<Handle<Storage>>;

/// The first words of every refusal of a checkpoint.
std::string cannot_use(const std::filesystem::path& path);

/// The levels of those fields that have any, or null. Throws if they are on different extruded spaces.
const Extrusion* columns_of(const StoredFields& fields);

/// Throws unless the fields are on one space, with or without its levels, and have different labels.
void require_storable(const StoredFields& fields);

void write_fields(const std::filesystem::path& path, const StoredFields& fields, const RunRecord& run);
void read_fields(const std::filesystem::path& path, const StoredFields& fields);

}  // namespace lobatto::detail
