#!/usr/bin/env bash
# Redraws docs/images/skin_cut.jpg and stages.jpg with the program that ./dev build leaves.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# last_frame NAME EXAMPLE EDIT...: runs an example, and keeps its last frame as NAME.png.
last_frame() {
  local name=$1 example=$2 frames
  shift 2
  build/release/cruor run "examples/$example.json" --out "$work/$name" --write frames "${@/#/--set=}"
  frames=("$work/$name"/frames/*.png)
  cp "${frames[-1]}" "$work/$name.png"
}

last_frame skin_cut skin_cut duration=2s
ffmpeg -v error -y -i "$work/skin_cut.png" -q:v 3 -pix_fmt yuvj444p docs/images/skin_cut.jpg

# Few particles and coarse cubes, seen from close by, show what each stage changes.
close_up=(drop_on_plate spacing=1.25mm solids.plate.appearance.stains=false duration=20ms fluids.0.material=blood
  surface.cube_size=1 surface.kernels=isotropic
  'cameras=[{"name": "close", "position": "26 34 36 mm", "target": "5.5 2 7 mm", "fov": "17 deg",
             "resolution": [400, 440]}]')
last_frame 1 "${close_up[@]}" cameras.close.view=particles
last_frame 2 "${close_up[@]}" cameras.close.normal_filter=false
last_frame 3 "${close_up[@]}" cameras.close.normal_filter=false surface.subdivision=4
last_frame 4 "${close_up[@]}" surface.subdivision=4
ffmpeg -v error -y -i "$work/%d.png" -vf tile=4x1:padding=6:color=white -q:v 2 -pix_fmt yuvj444p \
  docs/images/stages.jpg
