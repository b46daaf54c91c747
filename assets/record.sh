#!/usr/bin/env bash
# Remakes demo.gif by playing a release build in kitty, and characters.png in xterm.
# Usage: record.sh [BINARY]. With no binary it builds one.
# Needs Debian's xvfb, kitty, libgl1-mesa-dri, xterm, xdotool, ffmpeg, gifsicle and fonts-dejavu-core.
set -euo pipefail
game=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
if [[ -z $game ]]; then
  cargo build --release
  game=target/release/cakewalk
fi

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 1 -screen 0 1600x1200x24 -nolisten tcp >"$scratch/display" &
read -r number <"$scratch/display"
export DISPLAY=":$number" LC_ALL=C.UTF-8 COLORTERM=truecolor LIBGL_ALWAYS_SOFTWARE=1
unset NO_COLOR

# open TERMINAL ARGUMENT...: starts it with no progress, and sets `grab` to ffmpeg's input for it.
open() {
  CAKEWALK_HOME="$scratch/$1" "$@" &
  local window
  window=$(xdotool search --sync --onlyvisible --class "$1")
  xdotool windowfocus "$window" sleep 2
  eval "$(xdotool getwindowgeometry --shell "$window")"
  grab=(-nostdin -loglevel error -y -f x11grab -draw_mouse 0 -framerate 25
    -video_size "${WIDTH}x$HEIGHT" -i "$DISPLAY+$X,$Y")
}

# press SECONDS KEY...: each key, and a pause after it.
press() {
  local key
  for key in "${@:2}"; do xdotool key "$key" sleep "$1"; done
}

# route LEVEL: the actions that win that level of the Journey, such as `bR yU U`.
route() {
  "$game" solve journey --level "$1" --json | sed 's/.*"route":"\([^"]*\)".*/\1/'
}

# win SECONDS LEVEL: plays that route, with a pause after each action.
win() {
  local action
  local -A arrows=([U]=Up [D]=Down [L]=Left [R]=Right)
  for action in $(route "$2"); do
    press 0 $(tr -d UDLR <<<"$action")
    press "$1" "${arrows[${action: -1}]}"
  done
}

open xterm -geometry 80x24+0+0 -b 0 -bw 0 -fa 'DejaVu Sans Mono' -fs 12 \
  -xrm 'XTerm*forceBoxChars: true' -e "$game" journey --level 17
press 1 space
ffmpeg "${grab[@]}" -frames:v 1 assets/characters.png
press 1 q

open kitty --config NONE -o font_family='DejaVu Sans Mono' -o font_size=12 \
  -o remember_window_size=no -o initial_window_width=90c -o initial_window_height=26c \
  "$game" journey --level 1
# The first four levels are won before the camera runs, so that the map has stars and a bonus room.
for level in 1 2 3 4; do
  win 0.15 "$level"
  press 0.6 Return
done
press 1 Escape
ffmpeg "${grab[@]}" -c:v qtrle "$scratch/raw.mov" &
recorder=$!

sleep 1.5
press 0.9 Next Return
win 0.4 9
sleep 1.2

press 0.9 Escape Next Next Right Right Right Return
press 2.5 space
press 1.2 period period period
press 0.3 Escape
press 0.45 $(yes Return | head -n "$(route 28 | wc -w)")
sleep 1.2

press 0.9 Escape Next Next Next Next
sleep 1

kill -TERM "$recorder"
wait "$recorder" || true
ffmpeg -loglevel error -i "$scratch/raw.mov" \
  -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$scratch/demo.gif"
gifsicle --optimize=3 "$scratch/demo.gif" --output assets/demo.gif
