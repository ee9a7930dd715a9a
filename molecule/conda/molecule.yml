---
# torchyard_toolkit: conda, for a user without root on a bare Debian 13. CUDA and the compiler are real; the V100 is made up.
platforms:
  - name: user
    image: debian-13
    gpu: v100
    docker_options: [--security-opt=no-new-privileges] # so sudo cannot work
    groups: [gpu_hosts]

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_toolkit: conda
        torchyard_system_packages: false
        torchyard_prefix: ~/torchyard
        torchyard_work_dir: ~/work
        torchyard_verify: build_only

scenario:
  test_sequence: [destroy, create, check, converge, idempotence, verify, destroy]
