#!/usr/bin/env bash
# Remakes demo.gif by playing a release build in xterm.
# Needs Debian's xvfb, xterm, xdotool, ffmpeg, gifsicle and fonts-dejavu-core.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 1 -screen 0 1600x1200x24 -nolisten tcp >"$scratch/display" &
read -r number <"$scratch/display"
export DISPLAY=":$number" LC_ALL=C.UTF-8 CAKEWALK_HOME="$scratch/home"
unset NO_COLOR

xterm -geometry 100x30+0+0 -b 0 -bw 0 -fa 'DejaVu Sans Mono' -fs 11 \
  -xrm 'XTerm*forceBoxChars: true' -e env COLORTERM=truecolor target/release/cakewalk &
window=$(xdotool search --sync --onlyvisible --class xterm)
xdotool windowfocus "$window" sleep 1
eval "$(xdotool getwindowgeometry --shell "$window")"

ffmpeg -nostdin -loglevel error -f x11grab -draw_mouse 0 -framerate 25 \
  -video_size "${WIDTH}x$HEIGHT" -i "$DISPLAY" -c:v qtrle "$scratch/raw.mov" &
recorder=$!

# press SECONDS KEY...: each key, and a pause after it.
press() {
  local key
  for key in "${@:2}"; do xdotool key "$key" sleep "$1"; done
}

# Opens a level from the list of packs: so many packs further down, then so many levels.
open_level() {
  press 0.15 $(yes Down | head -n "$1") Return
  press 0.1 $(yes Down | head -n "$2")
  press 0.9 Return
}

sleep 2
press 0.4 Down Return
open_level 1 7
press 0.6 Up shift+Right Down
press 2 space
press 0.55 $(yes Return | head -n 10)
sleep 1.2

press 0.2 Escape Escape
open_level 2 6
press 0.25 Right Right Up Up Up Up Left Left Down Left Left Left
sleep 1.2

press 0.2 Escape Escape
open_level 1 5
press 0.6 Left Up Left Down Right Up
sleep 2

kill -TERM "$recorder"
wait "$recorder" || true
ffmpeg -loglevel error -i "$scratch/raw.mov" \
  -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$scratch/demo.gif"
gifsicle --optimize=3 "$scratch/demo.gif" --output assets/demo.gif
