#!/bin/sh
# Cross-builds the engine's libraries for Windows from Debian's source packages, and prints the folder that has them.
# That folder is in the user's cache, where every build shares it. A library is built again when its options change.
#
# To add a library, add a `library` line at the end, named by its source package.
set -eu

suite=trixie # Debian 13, whichever release this machine runs
here=$(cd "$(dirname "$0")" && pwd)
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/scoria/windows-$suite-gcc$(x86_64-w64-mingw32-gcc-posix -dumpversion)
work=$prefix/work

fail() {
    echo "$*" >&2
    exit 1
}

# apt-get, with lists of its own, so that it needs no root and the machine's lists stay as they are.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Reads the suite's list of source packages, from the mirror that this machine installs from.
list_sources() {
    [ ! -d "$work/lists" ] || return 0
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | head -n 1)
    [ -n "$mirror" ] || fail "apt knows no Debian mirror to fetch the libraries' sources from. Run: apt-get update"
    mkdir -p "$work/lists/partial" "$work/cache"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$work/sources.list"
    private_apt update --error-on=any >&2
}

# install_built PACKAGE SOURCE builds and installs what is configured in build/: of two packages, only the decoder.
install_built() {
    case $1 in
    libwebp)
        cmake --build build --target webpdecoder --parallel "$(nproc)" &&
            install -D -m 644 -t "$prefix/include/webp" "$2/src/webp/decode.h" "$2/src/webp/types.h" &&
            cp build/libwebpdecoder.a "$prefix/lib" && cp build/src/libwebpdecoder.pc "$prefix/lib/pkgconfig"
        ;;
    mpg123)
        cmake --build build --target src/libmpg123/install/strip --parallel "$(nproc)" &&
            cp build/libmpg123.pc "$prefix/lib/pkgconfig"
        ;;
    *) cmake --build build --target install/strip --parallel "$(nproc)" ;;
    esac
}

# compile PACKAGE CMAKE-OPTION..., in the folder that holds the unpacked source.
compile() {
    name=$1
    shift
    source=$(dirname ./*/debian)
    project=$source
    [ "$name" != mpg123 ] || project=$source/ports/cmake
    cmake -S "$project" -B build -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release "$@" &&
        install_built "$name" "$source" &&
        { echo "$name $(dpkg-parsechangelog -l "$source/debian/changelog" -S Version)," \
            "built unchanged from Debian's source package of that name and version."
          echo
          cat "$source/debian/copyright"; } >"$prefix/licenses/$name.txt"
}

# library PACKAGE CMAKE-OPTION... starts a build, unless the cache has it. They run side by side.
library() {
    stamp=$prefix/built/$1
    [ "$(cat "$stamp" 2>/dev/null)" != "$*" ] || return 0
    echo "Building $1 for Windows, once, into $prefix" >&2
    list_sources
    mkdir "$work/$1"
    (
        cd "$work/$1"
        { private_apt source "$1" && compile "$@"; } >log 2>&1 ||
            fail "$(tail -n 30 log; echo "$1 did not build for Windows. $PWD/log has more.")"
        echo "$*" >"$stamp"
    ) &
    builds="$builds $!"
}

mkdir -p "$prefix/built" "$prefix/lib/pkgconfig" "$prefix/licenses"
exec 9>"$prefix/lock"
flock 9
rm -rf "$work"
unset CFLAGS CXXFLAGS LDFLAGS # they are meant for the desktop's compiler
builds=

# -O1 mixes sound fast enough, and compiles in much less time. OpenAL is a DLL because its licence is the LGPL.
library openal-soft -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DALSOFT_UTILS=OFF -DALSOFT_EXAMPLES=OFF -DALSOFT_EAX=OFF \
    -DALSOFT_BACKEND_DSOUND=OFF -DALSOFT_BACKEND_WINMM=OFF -DALSOFT_REQUIRE_WASAPI=ON -DALSOFT_BUILD_IMPORT_LIB=OFF \
    -DALSOFT_UPDATE_BUILD_VERSION=OFF
# SDL only opens the window and reads the devices.
library libsdl2 -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG -DSDL_LEAN_AND_MEAN" -DSDL_SHARED=OFF -DSDL_TEST=OFF \
    -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_AUDIO=OFF -DSDL_RENDER=OFF -DSDL_POWER=OFF -DSDL_SENSOR=OFF -DSDL_LOCALE=OFF \
    -DSDL_OPENGL=OFF -DSDL_OPENGLES=OFF -DSDL_ASSEMBLY=OFF -DCMAKE_C_FLAGS=-DSDL_DISABLE_IMMINTRIN_H
library jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
library meshoptimizer -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -fno-exceptions"
library libwebp -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG" -DWEBP_ENABLE_SIMD=OFF -DWEBP_USE_THREAD=OFF \
    -DWEBP_BUILD_ANIM_UTILS=OFF -DWEBP_BUILD_CWEBP=OFF -DWEBP_BUILD_DWEBP=OFF -DWEBP_BUILD_GIF2WEBP=OFF \
    -DWEBP_BUILD_IMG2WEBP=OFF -DWEBP_BUILD_VWEBP=OFF -DWEBP_BUILD_WEBPINFO=OFF -DWEBP_BUILD_WEBPMUX=OFF \
    -DWEBP_BUILD_LIBWEBPMUX=OFF -DWEBP_BUILD_EXTRAS=OFF
# mpg123 is a DLL because its licence is the LGPL.
library mpg123 -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG" -DBUILD_SHARED_LIBS=ON -DBUILD_LIBOUT123=OFF -DBUILD_PROGRAMS=OFF
# FLAC's own Release build asks for -O3.
library flac -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS_MINSIZEREL="-O1 -DNDEBUG" -DWITH_OGG=OFF -DWITH_ASM=OFF \
    -DBUILD_CXXLIBS=OFF -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_TESTING=OFF -DBUILD_DOCS=OFF \
    -DINSTALL_MANPAGES=OFF -DWITH_FORTIFY_SOURCE=OFF -DWITH_STACK_PROTECTOR=OFF -DENABLE_MULTITHREADING=OFF

# Debian has zlib for MinGW, and MinGW's own libraries are in every program.
cp /usr/x86_64-w64-mingw32/lib/pkgconfig/zlib.pc "$prefix/lib/pkgconfig"
for package in libz-mingw-w64-dev mingw-w64-common; do
    { echo "$package" && echo && cat "/usr/share/doc/$package/copyright"; } >"$prefix/licenses/$package.txt"
done

status=0
for build in $builds; do wait "$build" || status=1; done
[ $status = 0 ] || exit 1
rm -rf "$work"
echo "$prefix"
