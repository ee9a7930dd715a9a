---
# The convolution that Mamba uses. ../../projects.py explains the fields, and ../extension.yml has their defaults.
distribution: causal-conv1d
module: causal_conv1d
version: 1.7.0
sdist: causal-conv1d
repo: https://github.com/Dao-AILab/causal-conv1d.git

gpu_libraries: causal_conv1d_cuda*.so
env:
  CAUSAL_CONV1D_FORCE_BUILD: "TRUE" # with any other value it downloads a ready wheel, and renames it

when:
  # Its setup.py names all of these, whatever is asked for. The builder passes on only those that the plan needs.
  - {if: {backend: cuda}, archs: ["7.5", "8.0", "8.7", "9.0", "10.0", "12.0"]}
  - {if: {cuda: ">=13.0"}, archs: ["7.5", "8.0", "8.7", "9.0", "10.0", "10.3", "11.0", "12.0", "12.1"]}
  - {if: {backend: rocm}, env: {HIP_ARCHITECTURES: "{archs_with_commas}"}}

  # It declares neither of the first two, and would fail at import.
  - {if: {python: "<3.10"}, refusal: It needs Python 3.10 or later.}
  - {if: {torch: "<2.4"}, refusal: It needs torch 2.4 or later.}
  - {if: {cuda: "<11.6"}, refusal: It needs CUDA 11.6 or later.}
  - {if: {rocm: "<6.1"}, refusal: It needs ROCm 6.1 or later.}
  - {if: {backend: cpu}, refusal: It has no code for a CPU.}

check: |
  import torch, causal_conv1d

  def plain_convolution(signal, weight, bias):
      channels, width = weight.shape
      return torch.nn.functional.conv1d(torch.nn.functional.pad(signal, (width - 1, 0)), weight[:, None], bias, groups=channels)

  def with_gradients(function, tensors):
      *inputs, weights = [one.detach() for one in tensors]
      output = function(*[one.requires_grad_() for one in inputs])
      return [output.detach(), *torch.autograd.grad(output, inputs, weights)]

  def agreement(name, found, right):
      error = ((found.cpu() - right).abs().max() / right.abs().max()).item()
      demand(error < 1e-4, f"the {name} differs from conv1d's by {error:.1e}")
      return error

  def check_causal_conv1d(device):
      torch.manual_seed(0)
      tensors = [torch.randn(shape) for shape in ((2, 16, 200), (16, 4), (16,), (2, 16, 200))]
      expected = with_gradients(plain_convolution, [one.double() for one in tensors])
      signal, weight, bias, weights = [one.to(device) for one in tensors]
      names, errors = ("output", "signal's gradient", "weight's gradient", "bias's gradient"), []
      # Each layout in memory has kernels of its own, and so has the single step of decoding.
      for laid_out in (signal, signal.transpose(1, 2).contiguous().transpose(1, 2)):
          found = with_gradients(causal_conv1d.causal_conv1d_fn, [laid_out, weight, bias, weights])
          errors += map(agreement, names, found, expected)
      step = causal_conv1d.causal_conv1d_update(signal[..., -1].clone(), signal[..., -4:-1].clone(), weight, bias)
      errors.append(agreement("single step", step, expected[0][..., -1]))
      return f"output, gradients and a single step agree with conv1d to {max(errors):.1e}"

revisions: []
