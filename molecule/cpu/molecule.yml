---
# Two hosts that really compute: the miniature wheels forward to Debian's torch. `spare` joins in single tests.
platforms:
  - name: builder
    image: debian-13-vision
    groups: [gpu_hosts]
  - name: node
    image: debian-13-vision
    groups: [gpu_hosts]
  - name: spare
    image: debian-13
    groups: [spares]

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_builders: [builder]
        torchyard_python: system
        torchyard_torch_version: 2.6.0
        torchyard_blas_packages: []
