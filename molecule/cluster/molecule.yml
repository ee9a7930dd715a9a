---
# MPI, a site's own check and the fabric, on three hosts that have a network to themselves.
platforms:
  - {name: node1, image: debian-13-mpi, network: fabric, groups: [gpu_hosts]}
  - {name: node2, image: debian-13-mpi, network: fabric, groups: [gpu_hosts]}
  - {name: node3, image: debian-13-mpi, network: fabric, groups: [gpu_hosts]}

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_backend: cpu
        torchyard_torch_version: 2.6.0
        torchyard_python: system
        torchyard_blas_packages: []
        torchyard_fetch: controller
        torchyard_builders: [node1]
        torchyard_mpi: openmpi
        torchyard_checks: [fabric, "${MOLECULE_SCENARIO_DIRECTORY}/acceptance.py"]

scenario:
  test_sequence: [destroy, create, converge, verify, destroy]
