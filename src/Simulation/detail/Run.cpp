#include <fmt/format.h>

#include <lobatto/Core/Error.hpp>
#include <lobatto/IO/detail/Files.hpp>
#include <lobatto/Simulation/detail/NodeTable.hpp>
#include <lobatto/Simulation/detail/OutputFolder.hpp>
#include <lobatto/Simulation/detail/Progress.hpp>
#include <lobatto/Simulation/detail/Run.hpp>
#include <lobatto/Simulation/detail/StopSignals.hpp>
#include <lobatto/Simulation/detail/Summary.hpp>

namespace lobatto::detail {
namespace {

/// What the ranks tell each other after a step: the first field that is unsound, with the lowest rank on
/// which it is, and whether to stop.
struct Verdict {
  int field = std::numeric_limits<int>::max();
  int rank = -1;
  bool stop = false;

  void join(const Verdict& other) {
    if (std::pair(other.field, other.rank) < std::pair(field, rank)) *this = {other.field, other.rank, stop};
    stop = stop || other.stop;
  }
};

}  // namespace

Run::Run(const Program& program, const Model& model)
    : program_(&program),
      model_(&model),
      ranks_(&model.grid().topology.communicator()),
      schedule_(program, model.experiment) {}

void Run::complete(const Stopwatch& since_start) {
  require_distinct_keys(*program_, *model_, schedule_);
  Index step = schedule_.first_step;
  require_sound_state(step);
  const std::vector<double> initial = initial_diagnostics();
  OutputFolder folder(*program_, *model_, schedule_, initial);
  timings_.setup = since_start.seconds();

  Progress progress(schedule_, model_->experiment.time_units == "s", ranks_->is_root());
  for (bool stop = false;; stop = take_step(++step)) {
    const ScopedTimer timer(timings_.writing);
    // A checkpoint follows its record, so the output never lacks one that a restart would not make again.
    if (schedule_.records(step)) folder.record(step);
    const bool moved = step > schedule_.first_step;
    if (stop || (moved ? schedule_.checkpoints(step) : step == schedule_.steps)) folder.checkpoint(step);
    if (moved) progress.reach(step);
    if (step == schedule_.steps) break;
    if (stop)
      throw Suspended(fmt::format("stopped with a checkpoint at step {} of {}: resume with --restart auto",
                                  step, schedule_.steps));
  }
  progress.finish();
  report(initial);
}

void Run::report(const std::vector<double>& initial) {
  const RunSettings& settings = program_->settings();
  model_->update();
  if (!settings.nodes_csv.empty()) {
    const ScopedTimer timer(timings_.writing);
    write_node_table(settings.nodes_csv, model_->grid(), model_->outputs);
  }
  const Summary summary = summarise(*program_, *model_, schedule_, timings_, initial);
  if (!settings.output.empty())
    write_on_root(*ranks_, std::filesystem::path(settings.output) / "summary.json", Writing::replace,
                  summary.json);
  if (!ranks_->is_root()) return;
  std::fputs((settings.json ? summary.json : summary.text).c_str(), stdout);
  if (std::fflush(stdout) != 0) throw Error("cannot write the summary to standard output");
}

// The check waits for the step's kernels, so a GPU's time is measured too.
bool Run::take_step(Index step) {
  const Stopwatch watch{};
  const double exchanged = ranks_->exchange_seconds();
  try {
    model_->step(schedule_.time(step - 1), schedule_.dt);
  } catch (const InputError&) {
    throw;
  } catch (const Suspended&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("{} in {}", error.what(), moment(step)));
  }
  const bool stop = require_sound_state(step);
  timings_.add_step(watch.seconds());
  timings_.exchanging += ranks_->exchange_seconds() - exchanged;
  return stop;
}

bool Run::require_sound_state(Index step) const {
  Verdict verdict{.stop = StopSignals::received() ||
                          program_->wall_seconds() >= program_->settings().wall_limit.value_or(HUGE_VAL)};
  for (int k = 0; k < std::ssize(model_->state); ++k)
    if (!model_->state[k].storage->all_above(model_->state[k].floor)) verdict.join({k, ranks_->rank()});
  verdict = ranks_->joined(verdict);
  if (verdict.rank < 0) return verdict.stop;

  const StateField& field = model_->state[verdict.field];
  const std::string where = ranks_->broadcast(field.storage->first_not_above(field.floor), verdict.rank);
  throw Error(fmt::format("{} must be finite{}, but {} after {}", field.storage->label,
                          field.floor == 0 ? " and positive" : "", where, moment(step)));
}

std::string Run::moment(Index step) const {
  return fmt::format("step {} (time {:g}); dt is {:g}, and the default dt is {:g}", step,
                     schedule_.time(step), schedule_.dt, schedule_.default_dt);
}

// After a restart, drift is still measured from the case's start.
std::vector<double> Run::initial_diagnostics() const {
  const std::optional<Restart>& restart = program_->restart();
  model_->update();
  std::vector<double> values;
  for (const Figure& figure : model_->diagnostics) {
    const std::string key = initial_figure(figure.name);
    const bool stored = restart && restart->run.figures.contains(key);
    values.push_back(stored ? restart->run.figures.at(key)
                            : figure.value(schedule_.time(schedule_.first_step)));
  }
  return values;
}

}  // namespace lobatto::detail
