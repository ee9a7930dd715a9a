---
__toolchain_system_gcc: 14
__toolchain_collection_prefix: gcc-toolset
__toolchain_collection: "{{ __toolchain_collection_prefix }}-{{ __toolchain_major }}"
__toolchain_compilers:
  gcc:
    path: "{{ '' if __toolchain_major == __toolchain_system_gcc else '/opt/rh/' ~ __toolchain_collection ~ '/root' }}/usr/bin/%s"
    packages: >-
      {{ ['gcc', 'gcc-c++'] if __toolchain_major == __toolchain_system_gcc
         else ['gcc', 'gcc-c++', 'binutils'] | map('regex_replace', '^', __toolchain_collection ~ '-') }}
  clang:
    path: /usr/bin/%s
    packages: [clang, libomp-devel]
__toolchain_base_packages: [gcc, gcc-c++, binutils, make, ccache, ca-certificates, which]
__toolchain_git_packages: [git]
__toolchain_git_collection: ""
__toolchain_codec_packages: [libjpeg-turbo-devel, libpng-devel, libwebp-devel]
__toolchain_blas_packages: [openblas-devel]
__toolchain_caffe2_packages:
  - autoconf
  - curl
  - m4
  - protobuf-compiler
  - protobuf-devel
  - numactl-devel
  - glog-devel
  - gflags-devel
  - hiredis-devel
  - leveldb-devel
  - lmdb-devel
  - opencv-devel
  - snappy-devel
__toolchain_libstdcxx_package: "{{ __toolchain_collection_prefix }}-%s-libstdc++-devel"
__toolchain_gcc_installations: /opt/rh/{{ __toolchain_collection_prefix }}-*/root/usr/lib/gcc/*/*/crtbegin.o
__toolchain_repository_hint: Some of these packages come from repositories that the role torchyard.gpu.os_repos enables.
