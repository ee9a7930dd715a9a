#!/bin/sh
# Runs in a Debian 13 container. Turns Debian's source packages of PyTorch, torchvision and torchaudio into
# tagged git repositories under $1, so that the roles fetch them as they would from GitHub.
set -eu
out=$1
shift
export DEBIAN_FRONTEND=noninteractive
# Fixed dates give the same commits, and so the same wheelhouse keys, on every machine.
export GIT_AUTHOR_NAME=lab GIT_AUTHOR_EMAIL=lab@example.org GIT_AUTHOR_DATE=2025-01-29T00:00:00Z
export GIT_COMMITTER_NAME=lab GIT_COMMITTER_EMAIL=lab@example.org GIT_COMMITTER_DATE=$GIT_AUTHOR_DATE

sed -n 's/^deb /deb-src /p' /etc/apt/sources.list > /etc/apt/sources.list.d/src.list
apt-get update -qq
apt-get install -y -qq --no-install-recommends git > /dev/null
cd "$(mktemp -d)"

# Commits the current directory and publishes it as $1.git, tagged $2.
publish() {
    git add --force --all
    git commit --quiet --message "$1 $2"
    git tag "$2"
    rm -rf "$out/$1.partial" "$out/$1.git"
    git clone --quiet --bare . "$out/$1.partial"
    chown -R --reference="$out" "$out/$1.partial"
    mv "$out/$1.partial" "$out/$1.git"
}

# Publishes upstream's tarball of pytorch-$1, without Debian's patches, tagged $2.
unpatched() {
    apt-get source -qq --tar-only "pytorch-$1"
    mkdir "$1"
    tar -xf "pytorch-$1"_*.orig.tar.* -C "$1" --strip-components=1
    cd "$1"
    git init --quiet --initial-branch=main
    publish "$1" "$2"
}

vision() {
    unpatched vision v0.21.0
}

audio() {
    unpatched audio v2.6.0
}

pytorch() {
    apt-get install -y -qq --no-install-recommends dpkg-dev googletest flatbuffers-compiler > /dev/null
    apt-get source -qq pytorch > /dev/null
    cp -r /usr/src/googletest googletest
    (cd googletest && git init --quiet --initial-branch=main && publish googletest lab)
    cd pytorch-2.6.0*/
    (cd torch/csrc/jit/serialization && flatc --cpp --gen-mutable --scoped-enums mobile_bytecode.fbs)
    # Debian's edits suit a system package. A wheel with them cannot be imported, holds every
    # library three times, and ignores the version that it is given.
    # shellcheck disable=SC2016  # the variable is CMake's
    sed -i 's/^set(CMAKE_INSTALL_RPATH "")/set(CMAKE_INSTALL_RPATH "${_rpath_portable_origin}")/' cmake/Dependencies.cmake
    sed -i -e '/^option(HAVE_SOVERSION/s/ ON)/ OFF)/' -e '/^set(CMAKE_VERBOSE_MAKEFILE ON)/d' CMakeLists.txt
    patch --silent --reverse -p1 < debian/patches/2000-version.patch
    rm -rf .pc
    git init --quiet --initial-branch=main
    git -c protocol.file.allow=always -c safe.directory='*' clone --quiet "$out/googletest.git" third_party/googletest
    git config -f .gitmodules submodule.googletest.path third_party/googletest
    git config -f .gitmodules submodule.googletest.url ../googletest.git
    git config advice.addEmbeddedRepo false
    publish pytorch v2.6.0
}

git config --global safe.directory '*'
for project in "$@"; do
    ("$project")
done
