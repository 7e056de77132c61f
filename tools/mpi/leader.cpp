#include "mpi/leader.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "minegrid/parallel/threads.hpp"

namespace minegrid::mpi {

/// One call of share(): a window of bundles, oldest first.
class Leader::Sharing {
 public:
  Sharing(Leader& leader, const Job& job, const TaskStages& stages)
      : leader_(leader), channel_(leader.channel_), job_(job), stages_(stages) {}

  void run() {
    while (!exhausted_ || !window_.empty()) {
      while (const auto message = channel_.try_receive(Channel::anyone, Topic::result))
        leader_.file(*message);
      keep_ranks_busy();
      if (!window_.empty() && leader_.arrived_.contains(window_.front().number)) {
        if (!retire_oldest()) return abandon();
      } else if (const Bundle* own = take_bundle()) {
        leader_.arrived_[own->number] = work_on(job_, own->tasks);
      } else if (!window_.empty()) {
        leader_.file(channel_.receive(Channel::anyone, Topic::result));
      }
    }
  }

 private:
  /// With a second bundle waiting, a rank never idles while the leader is at work.
  static constexpr int bundles_per_rank = 2;

  const Bundle* take_bundle() {
    if (exhausted_ || window_.size() >= 8 * static_cast<std::size_t>(channel_.size()))
      return nullptr;
    // Bundles start small, so that a few tasks still reach every rank.
    const std::size_t tasks_per_thread =
        std::min<std::size_t>(1 + bundles_taken_++ / channel_.size() / 4, 8);
    Bundle bundle{leader_.next_bundle_++};
    while (!exhausted_ && bundle.tasks.size() < tasks_per_thread * thread_count()) {
      exhausted_ = !stages_.next(bundle.tasks.emplace_back());
      if (exhausted_) bundle.tasks.pop_back();
    }
    return bundle.tasks.empty() ? nullptr : &window_.emplace_back(std::move(bundle));
  }

  void keep_ranks_busy() {
    // Until the leader has had a bundle of its own, nobody gets a second.
    const int most_held =
        bundles_taken_ < static_cast<std::size_t>(channel_.size()) ? 1 : bundles_per_rank;
    for (int held = 0; held < most_held; ++held) {
      for (int rank = 1; rank < channel_.size(); ++rank) {
        if (leader_.unanswered_[rank] > held) continue;
        const Bundle* bundle = take_bundle();
        if (bundle == nullptr) return;
        channel_.send(rank, Topic::order, encode(Order(*bundle)));
        ++leader_.unanswered_[rank];
      }
    }
  }

  bool retire_oldest() {
    const Bundle bundle = std::move(window_.front());
    window_.pop_front();
    std::vector<TaskResult> results = std::move(leader_.arrived_.extract(bundle.number).mapped());
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (!stages_.accept(bundle.tasks[i], results[i])) return false;
    }
    return true;
  }

  void abandon() {
    leader_.await_all_answers();
    for (const Bundle& bundle : window_) leader_.arrived_.erase(bundle.number);
  }

  Leader& leader_;
  Channel& channel_;
  const Job& job_;
  const TaskStages& stages_;
  std::deque<Bundle> window_;
  std::size_t bundles_taken_ = 0;
  bool exhausted_ = false;
};

void Leader::start(const cli::Command& command, const cli::Arguments& arguments) {
  tell_all(Start{std::string(command.name), arguments});
}

std::uint64_t Leader::stop() {
  await_all_answers();
  tell_all(Stop());
  std::uint64_t most = 0;
  for (int rank = 1; rank < channel_.size(); ++rank) {
    most = std::max(most, decode<std::uint64_t>(channel_.receive(rank, Topic::result).bytes));
  }
  return most;
}

void Leader::share(const Job& job, const TaskStages& stages) { Sharing(*this, job, stages).run(); }

BandSummary Leader::scan(const Job& job, const RowSource& board, const BoardAddress& address,
                         RowRange rows) {
  const bool is_new = std::exchange(last_address_, encode(address)) != encode(address);
  await_all_answers();
  tell_all(Scan{is_new ? std::optional(address) : std::nullopt, rows});
  is_scanning_ = true;
  BandSummary summary = scan_and_merge(channel_, job, &board, rows);
  is_scanning_ = false;
  return summary;
}

void Leader::tell_all(const Order& order) {
  const std::string bytes = encode(order);
  for (int rank = 1; rank < channel_.size(); ++rank) channel_.send(rank, Topic::order, bytes);
}

void Leader::file(const Message& message) {
  auto [number, results] = decode<Results>(message.bytes);
  arrived_[number] = std::move(results);
  --unanswered_[message.sender];
}

void Leader::await_all_answers() {
  while (std::ranges::max(unanswered_) > 0) file(channel_.receive(Channel::anyone, Topic::result));
}

}  // namespace minegrid::mpi
