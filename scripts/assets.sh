#!/usr/bin/env bash
# Puts all of the site but its WebAssembly and index.html into the folder $1.
set -euo pipefail
cd "$(dirname "$0")/.."
site=$1

bundle() { node_modules/.bin/esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }

# The two modules that wasm-bindgen writes lie beside the bundles.
bundle glue/{main,glue}.ts glue/workers/*-worker.ts --format=esm --outdir="$site" --entry-names='[name]' \
    --external:./page.js --external:./engine.js

# Every style sheet is part of the page, so a new one needs no list.
printf '@import "./%s";\n' static/styles/base/*.css static/styles/*.css |
    bundle --loader=css --loader:.woff2=file --asset-names='fonts/[name]' --outfile="$site/styles.css"

find static -mindepth 1 -maxdepth 1 ! -name styles -exec cp -R {} "$site" \;

# The service worker lists the files to keep. Their digest makes each release a new worker, which browsers install.
files=$(cd "$site" && find . -type f ! -name offline.js ! -path './on-demand/*' | LC_ALL=C sort)
release=$(cd "$site" && xargs cat <<<"$files" | cksum | tr ' ' -)
bundle glue/workers/offline.ts --outfile="$site/offline.js" \
    --define:FILES="\"${files//$'\n'/ }\"" --define:RELEASE="\"$release\""
