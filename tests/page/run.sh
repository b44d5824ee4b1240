#!/usr/bin/env bash
# Runs one of this folder's tests under Node.js, or skips it if what it needs is not installed.
# usage: [BUILD_DIR=DIR] [PATIENCE=SECONDS] tests/page/run.sh guards|program|page|game
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

missing() {
    skip "$1 is missing; run scripts/install-deps run node browser, and configure again"
}

[[ -x $(echo "$build_dir"/lib*/liveshader/liveshader-page) ]] || missing "the page's program"
command -v node >/dev/null || missing Node.js
if grep -q "'./browser.js'" "$here/$1.test.js"; then
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} || missing Chromium
    [[ -d $here/node_modules/playwright-core ]] || missing Playwright
    export CHROMIUM
fi
if grep -q "'./game.js'" "$here/$1.test.js"; then
    "$root/tests/game/play.sh" heaps true </dev/null
fi
BUILD_DIR=$build_dir node "$here/$1.test.js"
