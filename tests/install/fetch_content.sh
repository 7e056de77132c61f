#!/usr/bin/env bash
# As a subproject fetched from git, minegrid adds its library and nothing else.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

skip_without git

# A repository of its own, since the sources may be uncommitted or in no repository at all.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
mkdir repository
cp -R "$root"/{CMakeLists.txt,cmake,include,src,tools,tests} repository
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet -m Snapshot

# No optimisation and a single SIMD target keep the build short.
documented cmake 2 | check_consumer -DMINEGRID_URL="file://$scratch/repository" \
  -DCMAKE_CXX_FLAGS='-O0 -DHWY_COMPILE_ONLY_SCALAR'

subproject=consumer/build/_deps/minegrid-build
[[ -f $subproject/src/libminegrid.a ]] || fail "the library was not built from the repository"
[[ ! -e $subproject/tools && ! -e $subproject/tests ]] || fail "more than the library was added"
cmake --install consumer/build --prefix "$scratch/prefix"
[[ ! -e prefix ]] || fail "the subproject installs files of its own"
