#!/usr/bin/env bash
# Installs what is missing, then builds the Debian packages into build/packages and lists them.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require "${build_packages[@]}" "${python_packages[@]}" \
  libopenmpi-dev=mpicxx dpkg-dev=dpkg-shlibdeps file=file
build release -DMINEGRID_BUILD_TESTS=OFF -DMINEGRID_BUILD_MPI=ON \
  -DMINEGRID_BUILD_PYTHON=ON -DPython_EXECUTABLE="$(python_path)"
cd "$root/build"
cpack -B packages >&2
ls "$PWD"/packages/*.deb
