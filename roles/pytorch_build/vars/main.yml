---
__pytorch_build_commands:
  setup_py: [setup.py, bdist_wheel]
  # The dependency check knows only what pip installed, and would refuse a lent or system tool.
  build: [-m, build, --wheel, --no-isolation, --skip-dependency-check]
  setup_py_develop: [setup.py, develop]
  pip_develop: [-m, pip, install, --verbose, --no-build-isolation, --editable, .]

# torch turns on every backend that it happens to find, so each is set either way.
__pytorch_build_backends:
  cpu:
    env: {USE_ROCM: "0", USE_CUDA: "0"}
    prepare: []
    switches: []
  rocm:
    env: {USE_ROCM: "1", USE_CUDA: "0"}
    prepare: [[tools/amd_build/build_amd.py]]
    switches: [USE_ROCM]
  cuda:
    env: {USE_ROCM: "0", USE_CUDA: "1"}
    prepare: []
    switches: "{{ ['USE_CUDA'] + (['USE_CUDNN'] if torchyard_plan.cudnn and 'USE_CUDNN' not in torchyard_plan.build.env else []) }}"
__pytorch_build_backend: "{{ __pytorch_build_backends[torchyard_plan.backend] }}"

__pytorch_build_env:
  PYTORCH_BUILD_NUMBER: "1" # a larger one would end up inside the local label
  CMAKE_GENERATOR: Ninja
  BUILD_TEST: "0"
  USE_XPU: "0"
  USE_MPI: "0" # or the wheel would need whatever MPI the builder has

__pytorch_build_recipe:
  project: torch
  version_variable: PYTORCH_BUILD_VERSION
  prepare: "{{ __pytorch_build_backend.prepare }}"
  command: "{{ __pytorch_build_commands[torchyard_plan.build.frontend] }}"
  tests: test
  uses_cmake: true
  uses_hipcc: "{{ torchyard_plan.build.torch_uses_hipcc }}"
  shortcuts: "{{ torchyard_plan.build.shortcuts }}"
  env: "{{ __pytorch_build_env | combine(__pytorch_build_backend.env, cmake_patches_env | default({})) }}"
  switches: "{{ __pytorch_build_backend.switches }}"
