#!/usr/bin/env bash
# Runs one of this folder's tests under Node.js, or skips it if what it needs is not installed.
# usage: [BUILD_DIR=DIR] [PATIENCE=SECONDS] tests/page/run.sh guards|program|page|game
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/common.sh
. "$here/../../scripts/common.sh"

skip() {
    echo "Skipped: $1 is missing; run scripts/install-deps run node browser, and configure again" >&2
    exit 77
}

[[ -x $(echo "$build_dir"/lib*/liveshader/liveshader-page) ]] || skip "the page's program"
command -v node >/dev/null || skip Node.js
if grep -q "'./browser.js'" "$here/$1.test.js"; then
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} || skip Chromium
    [[ -d $here/node_modules/playwright-core ]] || skip Playwright
    export CHROMIUM
fi
if grep -q "'./game.js'" "$here/$1.test.js"; then
    "$root/tests/game/play.sh" heaps true </dev/null
fi
BUILD_DIR=$build_dir exec node "$here/$1.test.js"
