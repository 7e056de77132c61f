// Scratch buffers that a thread keeps from one call to the next.
#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace minegrid {

/// A `T` that this thread has used before, if one is free, and that goes back when this ends.
/// Unlike a plain thread_local, it is safe if the borrower calls something that borrows a `T` too.
template <class T>
class Borrowed {
 public:
  Borrowed() {
    if (idle().empty()) idle().push_back(std::make_unique<T>());
    held_ = std::move(idle().back());
    idle().pop_back();
  }
  Borrowed(const Borrowed&) = delete;
  ~Borrowed() { idle().push_back(std::move(held_)); }

  T& operator*() const { return *held_; }
  T* operator->() const { return held_.get(); }

 private:
  static std::vector<std::unique_ptr<T>>& idle() {
    thread_local std::vector<std::unique_ptr<T>> unused;
    return unused;
  }

  std::unique_ptr<T> held_;
};

}  // namespace minegrid
