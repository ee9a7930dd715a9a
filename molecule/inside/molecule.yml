---
# A Debian 13 host with an RX 580 does the work inside another system, with the real Podman and Apptainer.
platforms:
  - name: host
    image: debian-13-engines
    gpu: gfx803
    nests: true
    groups: [gpu_hosts]

ansible:
  playbooks:
    prepare: prepare.yml

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_inside: auto
        torchyard_verify: build_only
        torchyard_blas_packages: []
        inside_pull: false
        inside_images:
          ubuntu-18.04: localhost/torchyard-lab/ubuntu-18.04
