#!/usr/bin/env bash
# The report of a real run, as a real browser sees it.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../../support/check.sh"

# look_at PAGE: writes to seen.json what headless Chromium made of the page.
look_at() {
    command -v chromium >/dev/null || skip "install the package chromium"
    cat "$1" - >probe.html <<'PROBE'
<script>
addEventListener("load", () => {
    const images = [...document.images];
    const seen = {
        images: images.length,
        decoded: images.filter(image => image.naturalWidth > 0).length,
        described: images.filter(image => image.alt).length,
        external: document.querySelectorAll("[src]:not([src^='data:'])").length,
        scripts: document.scripts.length - 1,
        overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
        text: document.body.innerText,
    };
    document.body.textContent = "SEEN " + btoa(unescape(encodeURIComponent(JSON.stringify(seen))));
});
</script>
PROBE
    timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --user-data-dir="$PWD/profile" --window-size=500,900 --dump-dom "file://$PWD/probe.html" |
        sed -n 's/.*<body>SEEN \([^<]*\).*/\1/p' | base64 --decode >seen.json
}

test_every_chart_decodes_and_an_awkward_name_stays_text() {
    # shellcheck disable=SC2016 # Nothing is meant to expand.
    local name="''"'"`touch ran`<img src=x>&#x;]]>_@$%s\.xyz'
    printf '%s\n' '0 0 0' '1 0 0' '0 2 0' '0 0 3' >"$name"
    cat >suite.ini <<'SUITE'
[fits]
task = fit
modules = aabb hull
inputs = gen:ball:n=100 gen:ball:n=400

[gaps]
task = distance
modules = gjk kdtree
inputs = gen:sphere:n=50 gen:sphere:n=50:seed=2
SUITE
    exits 0 hullmark run suite.ini --rounds 1 --out both
    exits 0 hullmark run --task fit --module aabb --input "$name" --rounds 1 --out awkward

    local run charts
    for run in both awkward; do
        charts=("$run"/charts/*.svg)
        look_at "$run/report.html"
        holds seen.json "[.images, .decoded, .described] | all(. == ${#charts[@]})"
        holds seen.json '.external == 0 and .scripts == 0 and .overflow <= 0'
    done
    # shellcheck disable=SC2016 # The variable is jq's.
    holds seen.json '.text | contains($name)' --arg name "$name"
    [[ ! -e awkward/charts/ran ]] || fail "gnuplot ran a command from a file's name"
}

test_the_browser_notices_a_broken_chart() {
    local whole='<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' svg
    for svg in "$whole" "${whole%/>}>&"; do
        echo "<img src='data:image/svg+xml;base64,$(base64 -w0 <<<"$svg")'>"
    done >page.html
    look_at page.html
    holds seen.json '.images == 2 and .decoded == 1'
}

run_tests
