---
# A site's own extensions on the miniature torch, with the real nvcc and hipcc. Only `cpu` can compute.
platforms:
  - {name: cuda, image: ubuntu-22.04-nvcc, groups: [gpu_hosts]}
  - {name: hip, image: ubuntu-22.04, gpu: gfx90a, groups: [gpu_hosts]}
  - {name: cpu, image: debian-13-tools, groups: [gpu_hosts]}

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_python: system
        torchyard_blas_packages: []
        torchyard_torch_version: 2.14.1
        torchyard_verify: build_only
        torchyard_extensions:
          from-path: {path: /home/tester/site-ops, module: site_ops}
          from-git: {repo: "{{ lab_url }}/git/site/lab-ops.git", ref: v1, module: lab_ops}
    host_vars:
      cuda:
        torchyard_backend: cuda
        torchyard_archs: "8.6"
        torchyard_toolkit: /usr/local/cuda-12.8
        torchyard_build_env: {USE_CUSPARSELT: 0} # or the build fetches it
      hip:
        torchyard_rocm_version: 7.2.4
      cpu:
        torchyard_backend: cpu
        torchyard_torch_version: 2.6.0
        torchyard_verify: device
        torchyard_fetch: controller
        torchyard_extensions: []

# The sources must be in place first, so tests/conftest.py runs the first build, and not molecule.
scenario:
  test_sequence: [destroy, create, verify, destroy]
