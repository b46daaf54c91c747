#!/usr/bin/env bash
# Remakes demo.gif by playing a release build in kitty, and characters.png in xterm.
# Needs Debian's xvfb, kitty, libgl1-mesa-dri, xterm, xdotool, ffmpeg, gifsicle and fonts-dejavu-core.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release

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

open xterm -geometry 80x24+0+0 -b 0 -bw 0 -fa 'DejaVu Sans Mono' -fs 12 \
  -xrm 'XTerm*forceBoxChars: true' -e target/release/cakewalk journey --level 17
press 1 space
ffmpeg "${grab[@]}" -frames:v 1 assets/characters.png
press 1 q

open kitty --config NONE -o font_family='DejaVu Sans Mono' -o font_size=12 \
  -o remember_window_size=no -o initial_window_width=90c -o initial_window_height=26c \
  target/release/cakewalk journey --level 37
press 0.2 shift+Left Up Right Right Down Left shift+Right
sleep 1
ffmpeg "${grab[@]}" -c:v qtrle "$scratch/raw.mov" &
recorder=$!

sleep 1
press 0.6 Left Left Left Left Left
press 0.35 Up Up Right
sleep 1.5

press 1.5 Escape
press 0.2 $(yes Left | head -n 10)
press 1 Return
press 2.5 space
press 0.45 $(yes Return | head -n 15)
sleep 1.2

press 0.5 Escape bracketright bracketright bracketright bracketright
press 0.2 $(yes Right | head -n 7)
press 3 Return

kill -TERM "$recorder"
wait "$recorder" || true
ffmpeg -loglevel error -i "$scratch/raw.mov" \
  -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$scratch/demo.gif"
gifsicle --optimize=3 "$scratch/demo.gif" --output assets/demo.gif
