#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <lobatto/Core/Error.hpp>
#include <lobatto/Simulation/detail/Settings.hpp>

namespace lobatto::detail {
namespace {

std::string option_name(std::string_view key) {
  std::string name(key);
  for (char& letter : name) {
    if (letter == '_') letter = '-';
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return name;
}

std::string text_of(const toml::node& value, const std::string& source) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* whole = value.as_integer()) return fmt::to_string(whole->get());
  if (const auto* real = value.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* flag = value.as_boolean()) return fmt::to_string(flag->get());
  throw InputError(source + " must be one number, one text in quotes, true or false");
}

/// One value stands for a list of one.
std::string list_text_of(const toml::node& value, const std::string& source) {
  if (!value.is_array()) return list_text({text_of(value, source)});
  std::vector<std::string> items;
  for (const toml::node& item : *value.as_array()) items.push_back(text_of(item, source + ": each item"));
  if (items.empty()) throw InputError(source + " must not be empty");
  return list_text(items);
}

/// The line with this number, without the blanks round it.
std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number)
    text.remove_prefix(text.find('\n') + 1);
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, std::min<std::size_t>(text.find_first_of("\r\n"), 60));
}

toml::table parse(const std::string& text, const std::string& path) {
  if (text.find('\0') != std::string::npos) throw InputError(path + " is not UTF-8 text: save it as that");
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw InputError(
        fmt::format("{}, line {} ({}): {}", path, line, line_of(text, line), error.description()));
  }
}

}  // namespace

std::vector<Setting> read_config(const OptionTable& options, const std::string& text,
                                 const std::string& path) {
  std::vector<Setting> settings;
  for (const auto& [key, value] : parse(text, path)) {
    const std::string place = fmt::format("{}, line {}", path, key.source().begin.line);
    if (value.is_table())
      throw InputError(fmt::format("{}: keys stand at the top of the file, not in a table such as [{}]",
                                   place, key.str()));
    const std::string name = option_name(key.str());
    const OptionEntry* const option = options.find(name);
    if (option == nullptr)
      throw InputError(fmt::format("{}: there is no key '{}': the nearest is '{}'", place, key.str(),
                                   options.nearest(name)));
    const std::string source = fmt::format("{}: {}", place, key.str());
    if (std::ranges::count(settings, option, &Setting::option) > 0)
      throw InputError(source + " is given twice");
    settings.push_back({option, (option->is_list() ? list_text_of : text_of)(value, source), source});
  }
  return settings;
}

}  // namespace lobatto::detail
