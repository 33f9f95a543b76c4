#pragma once

#include <deque>
#include <limits>
#include <lobatto/Core/Index.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace lobatto {

/// What a restart does with an option.
enum class OnRestart : char {
  fixed,      ///< The checkpoint keeps its value, and another is refused.
  kept,       ///< The checkpoint keeps its value, and another replaces it.
  forgotten,  ///< It belongs to one start of the program.
};

/// A setting that the command line or a configuration file can give. Its variable's value is the default.
class Option {
 public:
  using Variable = std::variant<bool*, int*, double*, std::string*, std::optional<Index>*,
                                std::optional<double>*, std::vector<std::string>*, std::vector<double>*>;

  Option(std::string name, Variable variable, std::string help);

  /// What it accepts. A number must be finite in any case.
  Option& at_least(double lowest);
  Option& above(double bound);
  Option& at_most(double highest);
  Option& one_of(std::vector<std::string> choices);
  /// Options of one group are ways to say the same thing, so at most one is given.
  Option& in_group(std::string group);
  /// An option is `fixed` unless this says otherwise.
  Option& on_restart(OnRestart rule);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& group() const { return group_; }
  [[nodiscard]] OnRestart restart_rule() const { return restart_rule_; }
  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool*>(variable_); }
  [[nodiscard]] bool is_list() const {
    return std::holds_alternative<std::vector<std::string>*>(variable_) ||
           std::holds_alternative<std::vector<double>*>(variable_);
  }
  /// The help, with the choices and the default.
  [[nodiscard]] std::string description() const;
  /// The present value, or nothing if it is unset, as an `int` below its range is.
  [[nodiscard]] std::string text() const;

  /// The text of a list: each item in double quotes, with `\` before any `"` or `\` in it.
  [[nodiscard]] static std::string list_text(const std::vector<std::string>& items);

  /// Sets the variable, or throws an `InputError` that begins with `source`.
  void set(const std::string& text, const std::string& source) const;

 private:
  template <class Number>
  [[nodiscard]] Number number_from(const std::string& text) const;
  void parse(const std::string& text) const;

  std::string name_;
  Variable variable_;
  std::string help_;
  std::string group_;
  std::vector<std::string> choices_;
  double lowest_ = -std::numeric_limits<double>::infinity();
  double highest_ = std::numeric_limits<double>::infinity();
  bool lowest_allowed_ = true;
  OnRestart restart_rule_ = OnRestart::fixed;
};

class Options {
 public:
  /// Adds `--name`, and the key `name` of configuration files. The variable must outlive the parsing.
  template <class T>
  Option& add(const std::string& name, T& variable, const std::string& help) {
    return add(Option(name, &variable, help));
  }

  [[nodiscard]] const Option* find(const std::string& name) const;
  /// The name that a misspelt one most likely meant.
  [[nodiscard]] std::string nearest(const std::string& name) const;

  [[nodiscard]] auto begin() const { return options_.begin(); }
  [[nodiscard]] auto end() const { return options_.end(); }

 private:
  Option& add(Option option);

  std::deque<Option> options_;
};

}  // namespace lobatto
