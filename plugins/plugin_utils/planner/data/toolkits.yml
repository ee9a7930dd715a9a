---
# Where a toolkit goes, and how it is laid out. Toolkit in ../../model/plan.py explains the fields.
when:
  - if: {backend: rocm}
    path: /opt/rocm-{version}
    role: rocm_packages
    compiler: bin/hipcc
    home_variable: ROCM_PATH
    build_path: [bin, hip/bin]
    programs: [bin, hip/bin, llvm/bin]
    libraries: [lib, lib64]
    build_env:
      ROCM_HOME: "{path}"
      ROCM_SOURCE_DIR: "{path}" # or the profiler is built against /opt/rocm
      PYTORCH_ROCM_ARCH: "{archs}"
  - {if: {therock: true}, path: "/opt/rocm/core-{series}"}

  - if: {backend: cuda}
    path: /usr/local/cuda-{version}
    role: cuda_toolkit
    compiler: bin/nvcc
    home_variable: CUDA_HOME
    host_compiler_variable: CUDAHOSTCXX
    build_path: [bin]
    programs: [bin]
    libraries: [lib64]
    build_env: {TORCH_CUDA_ARCH_LIST: "{archs}"}

  # One environment, which is named after its packages. lay_out.sh of the role cuda_toolkit makes lib64 and programs.
  - if: {source: conda}
    path: "{prefix}/toolkits/cuda-{version}-{digest}"
    programs: [programs]
    packages:
      - cuda-version={version}
      - cuda-nvcc-impl
      - cuda-cuobjdump
      - cuda-cudart-dev
      - cuda-cupti-dev
      - cuda-driver-dev
      - cuda-nvml-dev
      - cuda-nvrtc-dev
      - cuda-nvtx-dev
      - cuda-profiler-api
      - libcublas-dev
      - libcufft-dev
      - libcufile-dev
      - libcurand-dev
      - libcusolver-dev
      - libcusparse-dev
      - libnvjitlink-dev
      - libnvjpeg-dev
      - cudnn={cudnn}
      - nccl=2.29.3 # hosts that work together need the same one
      - gcc={gcc}
      - gxx={gcc}
      - sysroot_linux-64=2.28 # CUDA 12 does not compile against a glibc from 2.41 on
      - binutils
      - ccache
      - git
      - make
      - openblas
      - libjpeg-turbo
      - libpng
      - libwebp-base
      - zlib
    build_env:
      # The system's headers and libraries are for another glibc than the compiler's.
      CMAKE_FIND_USE_CMAKE_SYSTEM_PATH: "0"
      CMAKE_INCLUDE_PATH: "{path}/include"
      CMAKE_LIBRARY_PATH: "{path}/lib64:{path}/x86_64-conda-linux-gnu/sysroot/usr/lib"
      USE_SYSTEM_NCCL: "1"
      TORCHVISION_INCLUDE: "{path}/include"
      TORCHVISION_LIBRARY: "{path}/lib64"

  - {if: {source: distribution}, path: /usr}
  - {if: {source: bundled}, path: ""}

revisions: []
