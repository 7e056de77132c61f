#include "mpi/channel.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <utility>

#include "cli/console.hpp"

namespace minegrid::mpi {

Channel::Channel(int& argc, char**& argv) {
  int granted = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
  if (granted < MPI_THREAD_FUNNELED) {
    cli::print_message("this MPI library does not allow threads (MPI_THREAD_FUNNELED)");
    abort(cli::exit_cannot_go_on);
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);

  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_ranks_);
  MPI_Comm_free(&machine);
}

Channel::~Channel() {
  for (Sending& message : sending_) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void Channel::send(int receiver, Topic topic, std::string bytes) {
  check_thread();
  if (bytes.size() > std::numeric_limits<int>::max()) throw Error("a message is too long for MPI");
  bytes_sent_ += bytes.size();
  Sending& message = sending_.emplace_back(Sending{std::move(bytes)});
  MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, receiver,
            static_cast<int>(topic), MPI_COMM_WORLD, &message.request);
  forget_finished_sends();
}

std::optional<Message> Channel::try_receive(int sender, Topic topic) {
  check_thread();
  int has_arrived = 0;
  MPI_Status status;
  // A probe may look before it lets messages in, so one that finds nothing proves nothing.
  for (int looks = 0; looks < 2 && has_arrived == 0; ++looks) {
    MPI_Iprobe(sender, static_cast<int>(topic), MPI_COMM_WORLD, &has_arrived, &status);
  }
  forget_finished_sends();
  if (has_arrived == 0) return std::nullopt;

  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.sender, static_cast<int>(topic),
           MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

Message Channel::receive(int sender, Topic topic) {
  using namespace std::chrono_literals;
  for (auto pause = 10us;; pause = std::min(pause + 10us, 1000us)) {
    if (auto message = try_receive(sender, topic)) return std::move(*message);
    std::this_thread::sleep_for(pause);
  }
}

void Channel::abort(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

void Channel::check_thread() const {
  if (std::this_thread::get_id() != main_thread_)
    throw std::logic_error("MPI was called off the main thread");
}

void Channel::forget_finished_sends() {
  sending_.remove_if([](Sending& message) {
    int is_done = 0;
    MPI_Test(&message.request, &is_done, MPI_STATUS_IGNORE);
    return is_done != 0;
  });
}

}  // namespace minegrid::mpi
