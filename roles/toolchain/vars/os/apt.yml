---
__toolchain_compilers:
  gcc:
    path: /usr/bin/%s-{{ __toolchain_major }}
    packages: ["gcc-{{ __toolchain_major }}", "g++-{{ __toolchain_major }}"]
  clang:
    path: /usr/bin/%s-{{ __toolchain_major }}
    packages: ["clang-{{ __toolchain_major }}", "libomp-{{ __toolchain_major }}-dev"]
__toolchain_base_packages: [build-essential, binutils, make, ccache, ca-certificates]
__toolchain_git_packages: [git]
__toolchain_git_collection: ""
__toolchain_codec_packages: [libjpeg-dev, libpng-dev, libwebp-dev]
__toolchain_blas_packages: [libopenblas-dev]
__toolchain_openmp_package: libomp-dev
__toolchain_caffe2_packages:
  - autoconf
  - curl
  - m4
  - protobuf-compiler
  - libprotobuf-dev
  - libnuma-dev
  - libgoogle-glog-dev
  - libhiredis-dev
  - libleveldb-dev
  - liblmdb-dev
  - libopencv-dev
  - libpthread-stubs0-dev
  - libsnappy-dev
  - "{{ __toolchain_openmp_package }}"
__toolchain_libstdcxx_package: libstdc++-%s-dev
__toolchain_gcc_installations: /usr/lib/gcc/*/*/crtbegin.o
__toolchain_repository_hint: ""
