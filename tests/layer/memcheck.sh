#!/usr/bin/env bash
# Creating a device reads nothing past the end of a struct that the registry knows.
# usage: memcheck.sh BUILD-FOLDER
command -v valgrind >/dev/null || exit 77
exec valgrind -q --error-exitcode=1 "$1/bin/layer-work-test"
