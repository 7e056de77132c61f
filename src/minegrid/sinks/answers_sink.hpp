// Each board's minimum clicks, as a judge expects them.
#pragma once

#include <memory>
#include <string>

#include "minegrid/sinks/sink.hpp"

namespace minegrid {

enum class AnswerStyle {
  swea,       ///< `#1 5`
  kickstart,  ///< `Case #1: 5`
};

/// If an input fails, a file is not kept: its answers would merely look too few.
std::unique_ptr<Sink> answers_sink(std::string path, AnswerStyle style);

}  // namespace minegrid
