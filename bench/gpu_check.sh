#!/usr/bin/env bash
# Checks and times Cruor on this machine's GPU, within 8 minutes, and prints one table.
# Usage: ./check [cuda|plain]. With plain it needs no GPU, and runs the small cases only.
# Logs go to $OUT, or to ./logs. The exit status is 1 if anything failed.
set -uo pipefail

backend=${1:-cuda}
[[ $backend == cuda || $backend == plain ]] || { echo "usage: $0 [cuda|plain]" >&2; exit 2; }
logs=$(realpath -m "${OUT:-logs}")
mkdir -p "$logs" && cd "$(dirname "$0")" || exit 1
export LD_LIBRARY_PATH=$PWD/lib RC_PARAMS=seed=1
deadline=$((SECONDS + 450))
failed=0

row() { printf '%-44s %s\n' "$1" "$2"; }

# within SECONDS LOG COMMAND...: runs it for at most that long, and never past the deadline.
within() {
  local limit=$(($1 < deadline - SECONDS ? $1 : deadline - SECONDS)) log=$logs/$2.log
  shift 2
  ((limit > 0)) || { echo "no time was left" >"$log"; return 124; }
  timeout -k 2 "$limit" "$@" >"$log" 2>&1
}

# verdict TITLE SECONDS LOG COMMAND...: for a command that runs tests, which must run some.
verdict() {
  local title=$1 log=$3 status
  shift
  within "$@"
  status=$?
  if ((status == 0)) && grep -qE '^\[  PASSED  \] [1-9]' "$logs/$log.log"; then
    row "$title" "passed, $(grep -c '^\[       OK' "$logs/$log.log") tests"
  else
    row "$title" "FAILED with status $status; see $logs/$log.log"
    failed=1
  fi
}

# bench BACKEND PARTICLES SECONDS: sets `step` to the wall milliseconds of a step.
bench() {
  local log=bench-$1-$2
  if within 40 "$log" bin/cruor bench --backend "$1" --particles "$2" --duration "$3"; then
    step=$(sed -nE 's/.* steps of ([^ ]+) ms wall.*/\1/p' "$logs/$log.log")
  else
    step=FAILED failed=1
  fi
}

if ! within 30 device bin/cruor bench --backend "$backend" --particles 100 --duration 0.02; then
  cat "$logs/device.log" >&2
  exit 1
fi
row "back end" "$(sed -nE '1s/.* on (.*), [0-9]+ thread.*/\1/p' "$logs/device.log")"
verdict "parity, and the same bits twice" 90 parity bin/cruor_parity_tests --gtest_filter="*/$backend*"

if [[ $backend == cuda ]]; then
  cases=("1000 0.5" "10000 0.5" "100000 0.5" "1000000 0.2" "4000000 0.03")
  # The tools run on kernels launched one by one, and memcheck on the graph too.
  for run in memcheck/cuda memcheck/cuda_direct racecheck/cuda_direct synccheck/cuda_direct; do
    tool=${run%/*} on=${run#*/}
    verdict "compute-sanitizer $tool, $on" 45 "$tool-$on" \
      compute-sanitizer --tool "$tool" --error-exitcode 3 bin/cruor_parity_tests \
      --gtest_filter="Parity.EachPass*/$on:Parity.AWorldGrows*/$on:Parity.Instruments*/$on:*Separates/$on:SurfaceParity.AWorld*/$on"
  done
else
  cases=("1000 0.5" "10000 0.2")
  row "compute-sanitizer" "not run: it needs a GPU"
fi

for case in "${cases[@]}"; do
  read -r particles seconds <<<"$case"
  bench "$backend" "$particles" "$seconds"
  ours=$step
  bench cpu "$particles" "$seconds"
  row "dam break of $particles, ms a step" "$backend $ours, cpu $step"
  ((particles > 1000000)) || profiled=$particles
done

row "passes at $profiled, ns a particle and run" "measured, and the memory's floor"
awk -F '  +' '/^  pass /, 0 { if ($2 != "pass") printf "  %-42s %s, %s\n", $2, $4, $5 }' \
  "$logs/bench-$backend-$profiled.log"
exit $failed
