#!/usr/bin/env bash
# Runs the tests on a current Node with `ai` 7, which Node 20 cannot run. Arguments go to vitest.
# It works on a copy, so the checkout and its node_modules stay as they are.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
  echo 'This script gets Node from conda-forge with micromamba, which is not on the PATH. Install it and try again.' >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

micromamba create -y -q -p "$work/node" -c conda-forge nodejs
export PATH="$work/node/bin:$PATH"
if (($(node -p 'parseInt(process.versions.node)') < 22)); then
  echo "conda-forge gave Node $(node --version), and ai 7 needs 22 or later." >&2
  exit 1
fi

mkdir "$work/checkout"
tar -c --exclude=./node_modules --exclude=./dist --exclude=./.git . | tar -x -C "$work/checkout"
cd "$work/checkout"

npm install --save-dev --no-audit --no-fund ai@7 @ai-sdk/anthropic@4
echo "Node $(node --version), ai $(node -p 'require("ai/package.json").version')"
npm run build
npx vitest run "$@"
