---
# Named lines, modules and signatures. Nothing is compiled: conftest.py gives each host stand-in wheels.
platforms:
  - {name: rocm, image: debian-13-modules, gpu: gfx90a, shared: [/shared], groups: [gpu_hosts, cluster]}
  - {name: cuda, image: debian-13-modules, gpu: v100, shared: [/shared], groups: [gpu_hosts, cluster]}
  - {name: login, image: debian-13-modules, shared: [/shared], groups: [spares]}
  - {name: box, image: debian-13-modules, groups: [gpu_hosts]}

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_method: prebuilt
        torchyard_python: system
        torchyard_system_packages: false
        torchyard_verify: build_only
        torchyard_batch: 100%
      cluster:
        torchyard_prefix: /shared/torchyard
        torchyard_shared_prefix: true
    host_vars:
      box:
        torchyard_backend: cpu

scenario:
  test_sequence: [destroy, create, verify, destroy]
