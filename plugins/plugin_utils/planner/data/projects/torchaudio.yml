---
# torchaudio. ../../projects.py explains the fields, and ../extension.yml has their defaults.
distribution: torchaudio
module: torchaudio
version: "{torch}"
repo: https://github.com/pytorch/audio.git

version_variable: BUILD_VERSION
env:
  PYTORCH_VERSION: "{torch_version}" # becomes the wheel's requirement, so that pip pairs it with no other torch
  USE_CUDA: "0"
  USE_ROCM: "0"

when:
  - {if: {torch: "<2.0"}, refusal: Its recipe needs torch 2.0 or later.}
  - {if: {torch: ==2.0.0}, version: 2.0.1}
  - {if: {torch: ==2.0.1}, version: 2.0.2}
  - {if: {torch: ">=2.12"}, version: 2.11.1} # the last release, which keeps to torch's stable interface

  # The build would download SoX's source and FFmpeg's binaries. From 2.9, torchcodec reads the files instead.
  - {if: {version: "<2.9"}, env: {BUILD_SOX: "0", USE_FFMPEG: "0"}}
  - {if: {version: "<2.11"}, requirements: ["cmake>=3.18,<4"], uses_cmake: true}
  - {if: {version: ">=2.11"}, requirements: [setuptools>=72.2]} # an older one takes no pathlib.Path for a source

  - {if: {backend: rocm}, env: {FORCE_CUDA: "0"}} # accepts a wheel without GPU code, since its .cu files are for CUDA alone
  # An older one has no HIP code, and with USE_ROCM would only demand files that newer ROCm releases lack.
  - {if: {backend: rocm, version: ">=2.11"}, env: {USE_ROCM: "1"}}
  - {if: {backend: cuda}, env: {USE_CUDA: "1"}, gpu_libraries: torchaudio/lib/libtorchaudio.*so}

check: |
  import math, torch, torchaudio

  def loaded():
      # Without them it falls back to Python, and says nothing.
      demand(torchaudio._extension._IS_TORCHAUDIO_EXT_AVAILABLE, "torchaudio could not load its compiled operators")

  def check_lfilter(device):
      signal, expected = [math.sin(step * step) for step in range(200)], [0.0, 0.0]
      for value, before in zip(signal, [0.0] + signal):
          expected.append(0.5 * value + 0.25 * before + 0.6 * expected[-1] - 0.2 * expected[-2])
      arguments = [torch.tensor(values, device=device) for values in (signal, [1.0, -0.6, 0.2], [0.5, 0.25, 0.0])]
      found = torchaudio.functional.lfilter(*arguments, clamp=False).cpu()
      error = (found - torch.tensor(expected[2:])).abs().max().item()
      demand(error < 1e-2, f"the filtered signal differs from plain Python's by {error:.1e}")  # leaves room for TF32
      return f"the filtered signal agrees with plain Python's to {error:.1e}"

revisions: []
