deckpress := "cargo run --quiet --"

# Make both games' PDFs and bundles in output/
build:
    {{ deckpress }} build

# Check the games and the examples
check:
    {{ deckpress }} check decks examples --deny-warnings
    {{ deckpress }} check decks --edition de --deny-warnings

# Run the tests that need only Rust
test:
    cargo test

# Run every test; .ci/run shows what they need
test-all: web
    ALL_CASES=1 cargo test -- --include-ignored
    npm --prefix tests/node test

# Run every formatter, linter and type checker, and check the dependencies' licences
lint:
    cargo fmt --check --all
    cargo clippy --all-targets -- -D warnings
    cargo clippy --lib --no-default-features -- -D warnings
    cargo fmt --check --manifest-path scripts/bindgen/Cargo.toml
    cargo deny --log-level error check licenses
    bash scripts/one-build.sh
    npm --prefix tests/node run lint
    ruff format --check scripts
    ruff check scripts
    mypy --strict --cache-dir target/mypy scripts/bench scripts/release
    shellcheck --source-path SCRIPTDIR .ci/run scripts/*.sh scripts/release/*.sh

# Time deckpress beside Typst, and perhaps beside another deckpress binary; needs typst and Pillow
bench rounds="5" other="":
    cargo build --release
    python3 scripts/bench/run.py target/release/deckpress {{ rounds }} {{ other }}

# Renew the rule reference, the bundle's schema and its TypeScript types
generate:
    cargo build
    target/debug/deckpress explain --markdown > docs/rules.md
    target/debug/deckpress schema bundle > schema/bundle.schema.json
    npm --prefix tests/node run generate

# Renew the rules' messages and the reference renders in tests/snapshots; then read the diff
snapshots:
    RENEW_SNAPSHOTS=1 cargo test --test cli -- snapshots:: renders::

# Redraw the pictures of cards and sheets in the docs; needs poppler and ImageMagick
pictures:
    cargo build --release
    bash scripts/pictures.sh target/release/deckpress

# Make this machine's archive and Python wheel in target/dist/; needs Python 3.11
dist:
    cargo build --profile dist --locked --target-dir "${CARGO_TARGET_DIR:-target}/dist-build"
    rm -rf target/dist
    python3 scripts/release/package.py "${CARGO_TARGET_DIR:-target}/dist-build/dist/deckpress" target/dist
    sh scripts/release/seal.sh target/dist

# Make the static site in target/web/; needs Rust's wasm32 target and Python 3.11
web:
    bash scripts/web.sh

# Check that the code compiles for Windows; needs Rust's standard library for it
windows-check:
    cargo check --locked --target x86_64-pc-windows-msvc --target-dir "${CARGO_TARGET_DIR:-target}/windows"

# Install from git and from the packaged crate, and use each binary in an empty folder; --debug is quicker
install-check *flags:
    bash scripts/install-check.sh {{ flags }}

# Fuzz each parser; needs cargo-fuzz. The entropic schedule would take half of the time
fuzz seconds="1800":
    cp Cargo.lock tests/fuzz/
    for target in $(cargo fuzz list --fuzz-dir tests/fuzz); do \
        mkdir -p tests/fuzz/corpus/$target && \
        cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none $target tests/fuzz/corpus/$target tests/fuzz/seeds/$target -- -max_total_time={{ seconds }} -timeout=20 -entropic=0 || exit; \
    done
