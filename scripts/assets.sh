#!/usr/bin/env bash
# Puts all of the site but its WebAssembly and index.html into the folder $1.
set -euo pipefail
cd "$(dirname "$0")/.."
site=$1

bundle() { node_modules/.bin/esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }

# glue/packed.ts unpacks them. The window is what it needs memory for, and WebAssembly is aligned to nothing.
[[ ${TRUNK_PROFILE-} == release ]] && effort=9e || effort=0
find "$site" -maxdepth 1 -name '*_bg.wasm' -print0 |
    xargs -0 -r -n 1 -P 0 xz --force --threads=1 --check=crc32 --lzma2="preset=$effort,dict=4MiB,pb=0"

# What the first view does not need goes into a folder that is named after the build.
on_demand=on-demand/build-$(cksum <"$site/page_bg.wasm.xz" | tr ' ' -)
mkdir -p "$site/$on_demand"
find "$site" -maxdepth 1 \( -name extras.js -o -name course.js -o -name 'extras_bg.*' -o -name 'course_bg.*' \) \
    -exec mv {} "$site/$on_demand" \;

# The modules that wasm-bindgen writes for pages lie beside the bundles, and share glue.js with them. Those for workers
# are bundled in, since a worker's imports wait for the page's thread.
export NODE_PATH=$site:$site/$on_demand
script() {
    bundle --format=esm --entry-names='[name]' --define:ON_DEMAND="\"$on_demand\"" \
        --external:./{page,glue,course}.js "$@"
}
script glue/{main,glue}.ts glue/workers/engine-worker.ts --outdir="$site"
script glue/run-it/run-it.ts glue/workers/timer/timer-worker.ts --outdir="$site/$on_demand"
script glue/{course-main,glue}.ts glue/workers/extras-worker.ts --outdir="$site/$on_demand"
bundle static/course/course.css --outdir="$site/$on_demand"
sed "s|ON_DEMAND|$on_demand|" static/course/course.html >"$site/course.html"

# Clang is fetched only when it is needed. Compressing it takes a while, so that is done once for each version.
clang=node_modules/@yowasp/clang
version=$(node --print "require('./$clang/package.json').version")
mkdir -p "target/clang-$version" "$site/on-demand"
for file in "$clang"/gen/*.{wasm,tar}; do
    packed=target/clang-$version/${file##*/}.gzip
    if [[ ! -f $packed ]]; then
        gzip --no-name --stdout "$file" >"$packed.part"
        mv "$packed.part" "$packed"
    fi
done
cp -R "target/clang-$version" "$site/on-demand"
bundle glue/workers/clang/clang-worker.ts --format=esm --outdir="$site/on-demand" --external:'node:*' \
    --define:CLANG_VERSION="\"$version\""

# Every style sheet is part of the page, so a new one needs no list.
printf '@import "./%s";\n' static/styles/base/*.css static/styles/*.css |
    bundle --loader=css --loader:.woff2=file --asset-names='fonts/[name]' --outfile="$site/styles.css"

find static -mindepth 1 -maxdepth 1 ! -name styles ! -name course -exec cp -R {} "$site" \;

# For use offline, the examples and lessons are fetched as one file, which compresses far better.
node scripts/texts.js "$site" examples lessons >"$site/texts.json"

# The service worker lists the files to keep. Their digest makes each release a new worker, which browsers install.
files=$(cd "$site" && find . -type f ! -name offline.js ! -path './on-demand/*' \
    ! -name course.html ! -path './courses/*' ! -path './examples/*' ! -path './lessons/*' | LC_ALL=C sort)
release=$(cd "$site" && xargs cat <<<"$files" | cksum | tr ' ' -)
bundle glue/workers/offline.ts --outfile="$site/offline.js" \
    --define:FILES="\"${files//$'\n'/ }\"" --define:RELEASE="\"$release\""
