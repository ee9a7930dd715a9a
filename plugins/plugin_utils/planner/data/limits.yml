---
# Source builds that are known to fail, beyond the ranges in torch.yml. ../limits.py applies them.

# The first torch whose utils/cpp_extension.py accepts a target, read from every official wheel since 1.13.
# torchvision is compiled through that file. It accepts no other target with a letter, such as 12.0f.
capability_since:
  "8.6": "1.7"
  "8.7": "2.1"
  "8.9": "2.0"
  "9.0": "2.0"
  9.0a: "2.2"
  "10.0": "2.6"
  10.0a: "2.7"
  "10.3": "2.8"
  10.3a: "2.8"
  "10.7": "2.14"
  10.7a: "2.14"
  "11.0": "2.9"
  11.0a: "2.9"
  "12.0": "2.7"
  12.0a: "2.7"
  "12.1": "2.8"
  12.1a: "2.8"
# Built in place of a target that torch does not know yet. An RTX 4090 runs torch 1.13 so (pytorch/pytorch#88038).
capability_stand_ins: {"8.9": "8.6"}

# The last torch whose Composable Kernel stops at a target, in upstream's tags and in AMD's branches.
# From ROCm/TheRock#2723, #4159 and #6832, and ROCm/pytorch#2971, #3137, #3361 and #3482.
composable_kernel:
  since: "2.6"
  switch_since: "2.9" # USE_ROCM_CK_GEMM
  lacks:
    - {archs: [gfx1010, gfx1011, gfx1012, gfx1013], upstream: "2.9", fork: "2.7"}
    - {archs: [gfx1033], upstream: "2.13", fork: "2.7"}
    - {archs: [gfx1153], upstream: "2.10", fork: "2.9"}
    - {archs: [gfx90c], upstream: "2.13", fork: "2.9"}
    - {archs: [gfx1250], upstream: "2.13", fork: "2.10"}

# The newest CUDA and gcc for every torch up to the one that is named.
newest_cuda:
  "2.4": "12.8" # 12.9 removed libnvToolsExt (pytorch/pytorch#133293 and #152756)
  "2.8": "12.9" # 13.0 removed names from cuFFT (pytorch/pytorch#159466)
newest_gcc:
  "2.0": 12 # torch and FBGEMM lack includes (pytorch/pytorch#98951, NixOS/nixpkgs#344593)
  "2.7": 14 # so do Gloo and TensorPipe (pytorch/pytorch#153933)

# From a torch on, the oldest ROCm that it still has code for (pytorch/pytorch#125646).
oldest_rocm_for_torch: {"2.4": "6.0"}

# From a glibc on, the oldest CUDA whose crt/math_functions.h agrees with it: 2.41 declares cospi, and 2.42 rsqrt.
oldest_cuda_for_glibc: {"2.41": "13.0", "2.42": "13.2"}

# From AMD's page on tuning Strix Halo. Older releases have kernels for these, and crash when they allocate memory.
oldest_rocm: {gfx1151: "7.2"}
# The first Linux with the fixes that a target needs: any build, and Ubuntu's by their flavour.
oldest_kernel:
  gfx1151: {any: 6.18.4, generic: 6.17.0-19, oem: 6.14.0-1018}

# Reported to hang under HSA_OVERRIDE_GFX_VERSION (ROCm/MIOpen#3954).
hangs_under_override: [gfx1103]

# From that ROCm on, a target gives wrong results and reports success (Schaka/rocm-gfx803, rocm6.4.4/KERNEL_BUGS.md).
# Older releases were made for kernels up to `last_kernel`. `env` is what newer ones need to use the card.
computes_wrongly:
  gfx803: {since: "3.7", last_kernel: "5.4", env: {ROC_ENABLE_PRE_VEGA: "1", TORCH_BLAS_PREFER_HIPBLASLT: "0"}}

# What the first release had in place of today's data. A build that it planned is found again with these.
first_release:
  newest_torch: 2.14.1
  oldest_cuda: {debian-13: null, ubuntu-26.04: "13.2"}
