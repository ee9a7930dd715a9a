---
# PyTorch Geometric's scatter operations. ../../projects.py explains the fields, and ../extension.yml has their defaults.
distribution: torch-scatter
module: torch_scatter
version: 2.1.2
sdist: torch-scatter
repo: https://github.com/rusty1s/pytorch_scatter.git
ref: "{version}"

when:
  - {if: {backend: cpu}, env: {FORCE_ONLY_CPU: "1"}} # or a builder that sees a GPU compiles for it
  - if: {backend: [rocm, cuda]}
    env: {FORCE_ONLY_CUDA: "1"} # these libraries hold the CPU's code too, and a second set would never be loaded
    gpu_libraries: torch_scatter/_*_cuda.so
  # The last release no longer compiles there, and none has the fixes (rusty1s/pytorch_scatter#411 and #493).
  - {if: {rocm: ">=5.6"}, sdist: "", version: "", ref: master}

  - {if: {python: "<3.8"}, refusal: It needs Python 3.8 or later.}

check: |
  import torch, torch_scatter

  def check_scatter(device):
      values, groups = [float(step * 37 % 601) for step in range(600)], [step // 75 for step in range(600)]
      parts = [values[start : start + 75] for start in range(0, 600, 75)]
      source, index, borders = [torch.tensor(one, device=device) for one in (values, groups, list(range(0, 601, 75)))]
      # One operator of each library. scatter_sum would prove nothing, since it is plain torch.
      for name, found, plain in (
          ("scatter_min", torch_scatter.scatter_min(source, index)[0], min),
          ("segment_sum_coo", torch_scatter.segment_sum_coo(source, index), sum),
          ("segment_sum_csr", torch_scatter.segment_sum_csr(source, borders), sum),
      ):
          expected = [plain(part) for part in parts]
          demand(found.tolist() == expected, f"{name} gave {found.tolist()}, not {expected}")
      return "scatter_min, segment_sum_coo and segment_sum_csr agree with plain Python"

revisions: []
