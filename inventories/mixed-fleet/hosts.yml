---
# A cluster with AMD and NVIDIA nodes and no internet. Each kind of node gets its own stack and is compiled for once.
gpu_hosts:
  children:
    instinct:
      hosts:
        mi[01:04].example.org:
    volta:
      hosts:
        v[01:02].example.org:
      vars:
        torchyard_torch_version: 2.8.0 # CUDA, cuDNN, torchvision and Python follow
    login:
      hosts:
        login.example.org: # has no GPU, so it is skipped
  vars:
    torchyard_builders: [mi01.example.org, v01.example.org]
    torchyard_mirrors:
      https://github.com/: https://mirror.example.org/github/
      https://gitlab.com/: https://mirror.example.org/gitlab/
      https://repo.radeon.com/: https://mirror.example.org/radeon/
      https://developer.download.nvidia.com/: https://mirror.example.org/nvidia/
      pypi: https://mirror.example.org/pypi/simple
      conda-forge: https://mirror.example.org/conda-forge
