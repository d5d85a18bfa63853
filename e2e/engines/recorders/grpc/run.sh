#!/usr/bin/env bash
# run.sh [--headers] < inputs.jsonl > cases.jsonl
# Needs Go, which fetches the modules named in go.mod on first use.
#   --headers  read values of grpc-timeout, not scenarios
set -euo pipefail
cd "$(dirname "$0")"
exec go run . "$@"
