#!/bin/sh
# Prints the suite files as C, so that the program runs from anywhere.
set -eu
echo '#include "harness/suites/suite.h"'
echo 'const hm_builtin_suite hm_builtin_suites[] = {'
for file in "$@"; do
    echo "{\"$(basename "$file" .ini)\","
    sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' "$file"
    echo '},'
done
echo '{0}};'
