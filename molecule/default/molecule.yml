---
# A bare apt host and a bare yum host with no usable Python, through all the roles in one run.
platforms:
  - name: apt
    image: ubuntu-22.04
    gpu: gfx90a
    groups: [gpu_hosts]
  - name: yum
    image: centos-7
    gpu: gfx803
    groups: [gpu_hosts]
  - name: volta
    image: ubuntu-22.04
    gpu: v100
    groups: [spares]

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_verify: build_only
