---
# What every extension starts from; its recipe comes on top. Recipe in ../projects.py explains the fields.
tools: [setuptools, wheel, ninja, packaging, numpy]
memory_per_job_mb: 2048
cpu_hours: 0.2

when:
  - {if: {torch: "<2.2"}, tools: [setuptools<70, wheel, ninja, packaging, numpy]} # its cpp_extension imports what 70 dropped
  - {if: {torch: ">=2.1"}, cxx_standard: 17}
  - {if: {torch: ">=2.14"}, cxx_standard: 20, raises_cxx_standard: true} # its headers take no older one
  - if: {backend: [rocm, cuda]}
    env: {FORCE_CUDA: "1"} # many compile their GPU code only with this, or where they see a GPU
    memory_per_job_mb: 3072
    narrows_gencode: true
  - {if: {backend: rocm}, env: {PYTORCH_ROCM_ARCH: "{archs}"}, uses_hipcc: true}
  - {if: {backend: cuda}, env: {TORCH_CUDA_ARCH_LIST: "{archs}"}}

revisions: []
