#!/usr/bin/env bash
# Installs the Python module with pip, from a wheel and from this repository's last commit, and tests
# each outside the checkout. It needs micromamba, and works in build-pip/.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require_micromamba
require "${test_packages[@]}"
build release -- minegrid_program # The tests compare with it.

work=$root/build-pip
micromamba create --yes --quiet --prefix "$work/prefix" --channel conda-forge \
  python pip scikit-build-core pybind11 numpy pandas scipy pytest
pip=("$work/prefix/bin/python" -m pip)
offline=(--quiet --no-build-isolation --no-deps --no-index)
elsewhere=$(mktemp -d)
trap 'rm -rf "$elsewhere"' EXIT
cd "$elsewhere"

check_install() {
  "${pip[@]}" install "${offline[@]}" --force-reinstall "$1"
  "$work/prefix/bin/python" -c '
import sys, minegrid, pandas
print(minegrid.__file__, pandas.DataFrame(minegrid.analyze_paths(sys.argv[1])), sep="\n")
' "$root/data/examples"
  PATH=$root/build:$PATH "$work/prefix/bin/python" -B -m pytest -q -p no:cacheprovider \
    "$root/tests/python"
}

"${pip[@]}" wheel "${offline[@]}" --wheel-dir . "$root"
check_install minegrid-*.whl
check_install "git+file://$root"
