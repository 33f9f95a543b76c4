#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <lobatto/Core/Error.hpp>
#include <lobatto/Simulation/Options.hpp>
#include <numeric>
#include <sstream>

namespace lobatto {
namespace {

template <class... Case>
struct Cases : Case... {
  using Case::operator()...;
};
template <class... Case>
Cases(Case...) -> Cases<Case...>;

int edit_distance(const std::string& a, const std::string& b) {
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    int diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const int replaced = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

std::vector<std::string> list_from(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; !(stream >> std::ws).eof(); items.push_back(item))
    if (!(stream >> std::quoted(item)) || item.empty())
      throw InputError("must not have an empty or open item");
  return items;
}

}  // namespace

Option::Option(std::string name, Variable variable, std::string help)
    : name_(std::move(name)), variable_(variable), help_(std::move(help)) {}

Option& Option::at_least(double lowest) {
  lowest_ = lowest;
  lowest_allowed_ = true;
  return *this;
}

Option& Option::above(double bound) {
  lowest_ = bound;
  lowest_allowed_ = false;
  return *this;
}

Option& Option::at_most(double highest) {
  highest_ = highest;
  return *this;
}

Option& Option::one_of(std::vector<std::string> choices) {
  choices_ = std::move(choices);
  return *this;
}

Option& Option::in_group(std::string group) {
  group_ = std::move(group);
  return *this;
}

Option& Option::on_restart(OnRestart rule) {
  restart_rule_ = rule;
  return *this;
}

std::string Option::description() const {
  std::string description = help_;
  if (!choices_.empty()) description += fmt::format(": {}", fmt::join(choices_, ", "));
  if (!is_flag() && !text().empty()) description += fmt::format(" (default {})", text());
  return description;
}

std::string Option::text() const {
  return std::visit(
      Cases{[]<class T>(std::optional<T>* value) { return *value ? fmt::to_string(**value) : ""; },
            [](std::vector<std::string>* items) { return list_text(*items); },
            // NOLINTNEXTLINE(readability-non-const-parameter): it must match better than the next one.
            [&](int* value) { return *value < lowest_ ? "" : fmt::to_string(*value); },
            [](std::vector<double>* numbers) { return fmt::format("{}", fmt::join(*numbers, " ")); },
            [](auto* value) { return fmt::to_string(*value); }},
      variable_);
}

std::string Option::list_text(const std::vector<std::string>& items) {
  std::ostringstream text;
  for (const std::string& item : items) text << (&item == items.data() ? "" : " ") << std::quoted(item);
  return text.str();
}

template <class Number>
Number Option::number_from(const std::string& text) const {
  const char* const end = text.data() + text.size();
  Number value{};
  const bool plus = text.starts_with('+') && !text.starts_with("+-");
  const auto [stop, fault] = std::from_chars(text.data() + (plus ? 1 : 0), end, value);
  const auto real = static_cast<double>(value);
  if (fault == std::errc::result_out_of_range) throw InputError("is out of range");
  if (fault != std::errc() || stop != end || !std::isfinite(real))
    throw InputError(std::is_integral_v<Number> ? "must be a whole number" : "must be a finite number");
  if (lowest_allowed_ ? real < lowest_ : real <= lowest_)
    throw InputError(fmt::format("must be {} {}", lowest_allowed_ ? "at least" : "above", lowest_));
  if (real > highest_) throw InputError(fmt::format("must be at most {}", highest_));
  return value;
}

void Option::parse(const std::string& text) const {
  if (!choices_.empty() && std::ranges::count(choices_, text) == 0)
    throw InputError(fmt::format("must be one of {}", fmt::join(choices_, ", ")));
  std::visit(Cases{[&](bool* flag) {
                     if (text != "true" && text != "false") throw InputError("must be true or false");
                     *flag = text == "true";
                   },
                   [&](std::string* value) {
                     if (text.empty()) throw InputError("must not be empty");
                     *value = text;
                   },
                   [&](std::vector<std::string>* items) { *items = list_from(text); },
                   [&](std::vector<double>* numbers) {
                     numbers->clear();
                     for (const std::string& item : list_from(text))
                       numbers->push_back(number_from<double>(item));
                   },
                   [&]<class T>(std::optional<T>* value) { *value = number_from<T>(text); },
                   [&]<class T>(T* value) { *value = number_from<T>(text); }},
             variable_);
}

void Option::set(const std::string& text, const std::string& source) const {
  try {
    parse(text);
  } catch (const InputError& fault) {
    throw InputError(fmt::format("{} {} (got '{}')", source, fault.what(), text));
  }
}

Option& Options::add(Option option) {
  if (find(option.name()) != nullptr)
    throw Error(fmt::format("the option --{} was added twice", option.name()));
  return options_.emplace_back(std::move(option));
}

const Option* Options::find(const std::string& name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() ? nullptr : &*found;
}

std::string Options::nearest(const std::string& name) const {
  const auto found = std::ranges::min_element(
      options_, {}, [&](const Option& option) { return edit_distance(name, option.name()); });
  return found == options_.end() ? "" : found->name();
}

}  // namespace lobatto
