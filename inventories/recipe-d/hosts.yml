---
# Recipe D: an RX 580 on Ubuntu 18.04, built from AMD's fork. No ROCm for a newer Ubuntu has kernels for this card.
gpu_hosts:
  hosts:
    rx580.example.org:
  vars:
    torchyard_stack: rocm3.3.0-torch1.6.0
    # The fork is read at its branch release/1.6, which is unconfirmed. Users have reported building this one:
    # torchyard_torch_ref: "1.6"
    torchyard_torch_repo: https://github.com/ROCm/pytorch.git
    torchyard_python: conda
    torchyard_build_env:
      USE_LMDB: 1
      USE_OPENCV: 1
    toolchain_remove_added: true
    # The release belongs to the connecting user, unless you name another:
    # torchyard_user: student
    # If GitHub is slow:
    # torchyard_mirrors: {"https://github.com/": "https://git.example.org/github/"}
    # torchyard_proxy: http://proxy.example.org:3128
