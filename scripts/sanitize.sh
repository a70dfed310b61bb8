#!/usr/bin/env bash
# Runs tests against the committed source, built with bounds checks, AddressSanitizer and UBSan.
# It needs GCC, and a Python that has the test extra, setuptools and Cython. Arguments go to pytest.
set -euo pipefail

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git -C "$(dirname "$0")/.." archive HEAD | tar -x -C "$copy"
cd "$copy"

sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv"
CFLAGS=$sanitizers PATHKIT_CHECKED=1 PATHKIT_REQUIRE_COMPILED=1 python setup.py -q build_ext --inplace

[ $# -gt 0 ] || set -- tests/trust/test_abuse.py
LD_PRELOAD=$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
    PYTHONPATH=$copy python -m pytest --capture=sys "$@"
