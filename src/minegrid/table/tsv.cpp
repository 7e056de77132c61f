// Tab-separated values.

#include "minegrid/table/delimited.hpp"

namespace minegrid {

extern const TableFormat tsv_table{.name = "tsv",
                                   .extensions = ".tsv",
                                   .punctuation = delimited_punctuation<'\t'>,
                                   .quote = delimited_quote<'\t'>};

}  // namespace minegrid
