#!/usr/bin/env bash
# Builds a .deb and a .tar.gz for this machine's architecture, in target/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! cargo deb --version >/dev/null 2>&1; then
  echo "This needs cargo-deb: cargo install --locked cargo-deb" >&2
  exit 2
fi

# Cargo.toml names the package's files by their place in this folder.
export CARGO_TARGET_DIR=target
cargo build --locked --release

game=target/release/cakewalk
tree=target/dist/tree
rm -rf target/dist
mkdir -p $tree/bin $tree/share/{man/man1,doc/cakewalk,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
cp $game $tree/bin/
$game man >$tree/share/man/man1/cakewalk.1
$game completions bash >$tree/share/bash-completion/completions/cakewalk
$game completions zsh >$tree/share/zsh/site-functions/_cakewalk
$game completions fish >$tree/share/fish/vendor_completions.d/cakewalk.fish
cp -r README.md CHANGELOG.md LICENSE docs $tree/share/doc/cakewalk/

cargo deb --no-build --output target/dist/

name=cakewalk-$($game --version | cut -d ' ' -f 2)-$(rustc --print host-tuple)
chmod -R u=rwX,go=rX $tree
mv $tree "target/dist/$name"
tar --create --gzip --owner=0 --group=0 --file "target/dist/$name.tar.gz" --directory target/dist "$name"
rm -r "target/dist/$name"
echo "$PWD/target/dist/$name.tar.gz"
