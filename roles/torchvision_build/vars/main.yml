---
__torchvision_build_env:
  # Without it only a builder that sees a GPU compiles the GPU operators; ROCm reads it too.
  FORCE_CUDA: "{{ '0' if torchyard_plan.backend == 'cpu' else '1' }}"
  # Becomes the wheel's requirement, so that pip pairs it with no other torch.
  PYTORCH_VERSION: >-
    {{ __torchyard_host.chosen_python.torch.version if torchyard_plan.method == 'installed'
       else torchyard_plan.torch ~ '+' ~ torchyard_plan.build.label }}

__torchvision_build_recipe:
  project: vision
  version_variable: BUILD_VERSION
  prepare: [] # its setup.py hipifies by itself
  command: [setup.py, bdist_wheel]
  tests: null
  uses_cmake: false
  uses_hipcc: "{{ torchyard_plan.backend == 'rocm' }}"
  shortcuts: []
  env: "{{ __torchvision_build_env }}"
  switches: []
