// Comma-separated values.

#include "minegrid/table/delimited.hpp"

namespace minegrid {

extern const TableFormat csv_table{.name = "csv",
                                   .extensions = ".csv",
                                   .punctuation = delimited_punctuation<','>,
                                   .quote = delimited_quote<','>};

}  // namespace minegrid
