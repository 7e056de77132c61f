// The one pipeline: take items in order, work on them in parallel, retire them in order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "minegrid/base/context.hpp"

namespace minegrid {

/// The three stages, each given the slot that holds its item. Slots are reused, so buffers in them
/// are allocated once, and their number bounds the memory in flight.
template <class Slot>
struct Stages {
  /// One at a time, in order. Returns false when there are no more items.
  std::function<bool(Slot&)> take;
  /// Many at a time. It may run pipelines of its own.
  std::function<void(Slot&)> work;
  /// One at a time, in order. Returns false to stop early, dropping the items after this one.
  std::function<bool(Slot&)> retire;
};

/// Enough slots to keep every thread busy.
std::size_t default_slot_count();

/// run_pipeline() on slot numbers, which keeps oneTBB out of this header.
void run_pipeline_on_numbers(std::size_t slot_count, const Stages<const std::size_t>& stages,
                             const Context& context);

/// Runs the stages on the calling thread's oneTBB arena. An exception from any stage is rethrown
/// here once every earlier item has retired, so a failure looks the same on any number of threads.
/// A lone item runs on the calling thread and costs next to nothing. Once the context is asked to
/// stop, no further item is taken and Cancelled is thrown.
template <class Slot>
void run_pipeline(const Stages<Slot>& stages, const Context& context = {},
                  std::size_t slot_count = default_slot_count()) {
  std::vector<Slot> slots(slot_count);
  run_pipeline_on_numbers(slot_count,
                          {.take = [&](std::size_t i) { return stages.take(slots[i]); },
                           .work = [&](std::size_t i) { stages.work(slots[i]); },
                           .retire = [&](std::size_t i) { return stages.retire(slots[i]); }},
                          context);
}

}  // namespace minegrid
