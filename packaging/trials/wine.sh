#!/usr/bin/env bash
# Install the Windows installer of dist/ in a copy of the build's Wine prefix, try it, and uninstall it.
# Needs an X display.
# shellcheck source=packaging/trials/common.sh
source "$(dirname "$0")/common.sh"

cp -a "$checkout/build/wine/prefix" prefix
export WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase,mscms=n,b;mscoree,mshtml,winemenubuilder.exe="
data="$WINEPREFIX/drive_c/users/$(id -un)/AppData"
folder="$data/Local/Programs/FCA Studio"
shortcut="$data/Roaming/Microsoft/Windows/Start Menu/Programs/FCA Studio.lnk"
# Under Wine 8, Python does not start where a standard stream is a file.
wine() { : | command wine "$@" 2>&1 | cat; }
association() { wine reg query 'HKCU\Software\Classes\.cxt' | grep FCAStudio >/dev/null; }
run_to_end() { wine "$@" && wineserver --wait; }

run_to_end "$checkout/dist/fcastudio-$version-windows-setup.exe" /S
[ -e "$shortcut" ] || fail "there is no Start menu entry"
association || fail ".cxt files do not open with the program"
try_program wine "$folder/fcastudio.exe"
expect_no_compiling wine "$folder/fcastudio.exe"

# The program without a console uses the same kernels.
touch compiled
wine start /wait /d "Z:$scratch" /unix "$folder/FCA Studio.exe" draw "$sample" -o windowed.pdf
[ -s windowed.pdf ] || fail "the program without a console drew nothing"
[ -z "$(find "$data" -name '*.nbc' -newer compiled)" ] || fail "the program without a console compiled again"

cp "$sample" "$folder/mine.cxt"
run_to_end "$folder/uninstall.exe" /S
[ "$(ls "$folder")" = mine.cxt ] || fail "the install folder should hold the user's file, and only that"
[ ! -e "$shortcut" ] || fail "the Start menu entry is left"
! association || fail "the file association is left"
echo "Installed, used and uninstalled."
