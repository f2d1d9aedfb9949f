#!/usr/bin/env bash
# Unpack the portable archive of dist/, and try it.
# shellcheck source=packaging/trials/common.sh
source "$(dirname "$0")/common.sh"

tar -xf "$checkout/dist/fcastudio-$version-linux-$(uname -m).tar.xz"
touch unpacked
try_program fcastudio/fcastudio
[ -z "$(find fcastudio -cnewer unpacked)" ] || fail "the program wrote into its own folder"
mv fcastudio "moved à côté"
expect_no_compiling "$scratch/moved à côté/fcastudio"
