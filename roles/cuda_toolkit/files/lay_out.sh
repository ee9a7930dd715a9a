#!/bin/sh
# Runs in a new conda environment. Gives it the layout of NVIDIA's own toolkit, which torch and its extensions expect.
#
# A release puts lib64 and programs on its users' paths. The environment's lib and bin will not do for that: they also
# hold an OpenSSL, a Kerberos and an InfiniBand stack, which would take the place of the host's.
set -eu
mkdir -p lib64 programs

link() {
    directory=$1
    shift
    for file in "$@"; do
        [ ! -e "$file" ] || [ -e "$directory/${file##*/}" ] || ln -s "../$file" "$directory/"
    done
}

link include targets/*/include/*
link lib64 targets/*/lib/lib* targets/*/lib/stubs lib/libcudnn*.so*
for name in nccl gcc_s gomp stdc++ openblas gfortran quadmath jpeg png16 webp sharpyuv z; do
    link lib64 "lib/lib$name".so*
done

link programs bin/cc bin/c++ bin/gcc bin/g++ bin/cuobjdump bin/nvdisasm bin/ptxas
# nvcc looks for its other parts beside the name by which it was called.
cat >programs/nvcc <<'END'
#!/bin/sh
exec "$(dirname "$0")/../bin/nvcc" "$@"
END
chmod 755 programs/nvcc

# The channel's libraries may be compiled by a newer gcc than the planned one, whose own libstdc++ then lacks symbols.
for library in lib/gcc/*/*/libstdc++.so; do
    ln -sf ../../../libstdc++.so "$library"
done

# Otherwise torch's configure would blame NCCL's version.
echo 'int main() {}' | programs/g++ -x c++ - -x none -Wl,--no-as-needed lib64/libnccl.so lib64/libcudnn.so -o linked
./linked
rm linked
