// The `hash` group, for those who compare boards by it.
#pragma once

#include <string_view>

#include "minegrid/measures/measure.hpp"

namespace minegrid {

extern const Measure hash_measure;

/// The number that a value of its column spells.
Wide hash_from_digits(std::string_view digits);

}  // namespace minegrid
