---
# FlashAttention 2. ../../projects.py explains the fields, and ../extension.yml has their defaults.
distribution: flash-attn
module: flash_attn
version: 2.8.3.post2
sdist: flash-attn # unlike a checkout, it holds CUTLASS and Composable Kernel
repo: https://github.com/Dao-AILab/flash-attention.git

requirements: [psutil]
memory_per_job_mb: 5120
cpu_hours: 5.0
gpu_libraries: flash_attn_2_cuda*.so
env:
  FLASH_ATTENTION_FORCE_BUILD: "TRUE" # with any other value it downloads a ready wheel, and renames it

when:
  - if: {backend: cuda}
    archs: ["8.0", "9.0", "10.0", "12.0"] # it drops any other without a word
    env:
      BUILD_TARGET: cuda
      FLASH_ATTN_CUDA_ARCHS: "{archs_without_dots}"
      NVCC_THREADS: "1" # each thread compiles one target, and needs a job's memory
  - if: {backend: rocm}
    archs: [gfx90a, gfx942, gfx950]
    env: {BUILD_TARGET: rocm, GPU_ARCHS: "{archs}"}

  - {if: {python: "<3.9"}, refusal: It needs Python 3.9 or later.}
  - {if: {torch: "<2.2"}, refusal: It needs torch 2.2 or later.}
  - {if: {cuda: "<11.7"}, refusal: It needs CUDA 11.7 or later.}
  - {if: {rocm: "<6.0"}, refusal: It needs ROCm 6.0 or later.}
  - {if: {backend: cpu}, refusal: It has no code for a CPU.}

check: |
  import torch, flash_attn

  def plain_attention(query, key, value):
      scores = torch.einsum("bqhd,bkhd->bhqk", query, key) / query.shape[-1] ** 0.5
      future = torch.ones(scores.shape[-2:]).triu(1).bool()
      return torch.einsum("bhqk,bkhd->bqhd", scores.masked_fill(future, float("-inf")).softmax(-1), value)

  def with_gradients(function, tensors):
      *inputs, weights = tensors
      output = function(*[one.requires_grad_() for one in inputs])
      return [one.detach().cpu().double() for one in (output, *torch.autograd.grad(output, inputs, weights))]

  def check_flash_attn(device):
      torch.manual_seed(0)
      worst = 0
      for kind, tolerance in ((torch.float16, 5e-3), (torch.bfloat16, 4e-2)):
          tensors = [torch.randn(2, 200, 4, 64).to(kind) for name in "qkvw"]
          expected = with_gradients(plain_attention, [one.double() for one in tensors])
          on_device = [one.to(device) for one in tensors]
          found = with_gradients(lambda *inputs: flash_attn.flash_attn_func(*inputs, causal=True), on_device)
          for name, one, right in zip(("output", "query's gradient", "key's gradient", "value's gradient"), found, expected):
              error = ((one - right).abs().max() / right.abs().max()).item()
              demand(error < tolerance, f"in {kind}, the {name} differs from plain attention's by {error:.1e}")
              worst = max(worst, error)
      return f"output and gradients agree with plain attention to {worst:.1e}, in float16 and bfloat16"

revisions: []
