// Byte messages between ranks. It is the only code that calls MPI, and only the main thread may use
// it: that is the MPI_THREAD_FUNNELED level that it asks for.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <thread>

namespace minegrid::mpi {

/// Orders go from the leader to the others, and results come back. Summaries go up the tree.
enum class Topic { order, result, summary };

struct Message {
  int sender = 0;
  std::string bytes;
};

/// Initialises MPI and finalises it. Any failure of MPI itself aborts the whole job.
class Channel {
 public:
  static constexpr int anyone = MPI_ANY_SOURCE;

  Channel(int& argc, char**& argv);
  Channel(const Channel&) = delete;
  ~Channel();

  int rank() const { return rank_; }
  int size() const { return size_; }
  int ranks_on_this_machine() const { return local_ranks_; }
  std::uint64_t bytes_sent() const { return bytes_sent_; }

  /// Returns at once. Messages to one rank on one topic arrive in order.
  void send(int receiver, Topic topic, std::string bytes);
  std::optional<Message> try_receive(int sender, Topic topic);
  /// Waits without keeping a CPU busy, which other ranks on this machine may need.
  Message receive(int sender, Topic topic);

  [[noreturn]] static void abort(int status);

 private:
  struct Sending {
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void check_thread() const;
  void forget_finished_sends();

  std::thread::id main_thread_ = std::this_thread::get_id();
  int rank_ = 0;
  int size_ = 1;
  int local_ranks_ = 1;
  std::uint64_t bytes_sent_ = 0;
  std::list<Sending> sending_;
};

}  // namespace minegrid::mpi
