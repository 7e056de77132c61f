#!/usr/bin/env bash
# Builds the released commit and the current sources, and runs compare.py on the two programs.
#
#   scripts/compare.sh                 do they give the same bytes, and do old journals resume?
#   scripts/compare.sh speed [TEXT]    times of both, for the cases whose name holds TEXT
#   scripts/compare.sh pin             store the release's answers for the tests in tests/released
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

commit=1ef8a23
released=$root/build-released

require "${test_packages[@]}" libboost-program-options-dev=boost/program_options/version.hpp
if [[ ! -x $released/build/minegrid ]]; then
  mkdir -p "$released"
  git -C "$root" archive "$commit" | tar -x -C "$released"
  cmake -S "$released" --preset release -DMINEGRID_BUILD_TESTS=OFF \
    -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON >/dev/null
  cmake --build "$released/build" --target minegrid_program >&2
fi
build release -DMINEGRID_BUILD_TESTS=ON -- minegrid_program minegrid_faults
if [[ -n ${MINEGRID_CORPUS:-} ]]; then MINEGRID_CORPUS=$(realpath "$MINEGRID_CORPUS"); fi
python "$root/scripts/compare.py" "$released/build" "$root/build" "$@"
