// A checkpoint's header as JSON.
#pragma once

#include <lobatto/IO/CheckpointHeader.hpp>

namespace lobatto::detail {

struct FieldEntry {
  int members;
  std::string kind;
  std::optional<int> components;   ///< of each member; a file may leave them to the kind
  std::optional<Stagger> stagger;  ///< none for a horizontal field
  std::string checksum;
};

struct FullHeader : CheckpointHeader {
  std::string ground_checksum{};
  std::map<std::string, FieldEntry> fields{};  ///< by label
};

std::string to_text(const FullHeader& header);
FullHeader header_from(const std::string& text);

/// Equal meshes and rules have equal texts.
std::string to_text(const Mesh& mesh);
std::string to_text(const TerrainRule& rule);

}  // namespace lobatto::detail
