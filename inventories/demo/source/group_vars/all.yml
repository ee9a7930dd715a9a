---
# The real PyTorch and torchvision, from Debian's source packages, on the demo's containers.
# The wheel is compiled without optimisation and with many features off, to save hours. It is for the demo only.
ansible_connection: community.docker.docker
ansible_user: tester

torchyard_torch_repo: http://127.0.0.1:8642/git/real/pytorch.git
torchyard_vision_repo: http://127.0.0.1:8642/git/real/vision.git
torchyard_python: system
torchyard_build_label: demo.unoptimised

demo_build_env:
  # Debian's source has no submodules: its libraries come from the packages below.
  USE_SYSTEM_LIBS: "ON"
  ONNX_NAMESPACE: onnx
  BLAS: Generic
  GENERIC_BLAS_LIBRARIES: blas
  CFLAGS: -I/usr -w
  CXXFLAGS: -I/usr -w
  CMAKE_BUILD_TYPE: MinSizeRel
  CMAKE_C_FLAGS_MINSIZEREL: -O0 -DNDEBUG
  CMAKE_CXX_FLAGS_MINSIZEREL: -O0 -DNDEBUG
  CCC_OVERRIDE_OPTIONS: "# O0" # the CPU kernels add -O3, which clashes with a header precompiled at -O0
  USE_DISTRIBUTED: 0
  USE_FBGEMM: 0
  USE_FLASH_ATTENTION: 0
  USE_GFLAGS: 0
  USE_GLOG: 0
  USE_ITT: 0
  USE_KINETO: 0
  USE_MEM_EFF_ATTENTION: 0
  USE_MKLDNN: 0
  USE_NNPACK: 0
  USE_NUMA: 0
  USE_OPENMP: 0
  USE_PYTORCH_QNNPACK: 0
  USE_XNNPACK: 0

torchyard_blas_packages: [libblas-dev, liblapack-dev]
torchyard_build_packages:
  - libbenchmark-dev
  - libcpp-httplib-dev
  - libcpuinfo-dev
  - libeigen3-dev
  - libflatbuffers-dev
  - libfmt-dev
  - libfp16-dev
  - libfxdiv-dev
  - libonnx-dev
  - libprotobuf-dev
  - libprotoc-dev
  - libpsimd-dev
  - libpthreadpool-dev
  - libsleef-dev
  - nlohmann-json3-dev
  - protobuf-compiler
  - pybind11-dev
