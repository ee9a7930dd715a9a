---
# The two ROCm roles alone: changing, replacing and removing ROCm, and mirrors that fail.
platforms:
  - name: apt
    image: ubuntu-22.04
    gpu: gfx90a
    groups: [gpu_hosts]
  - name: yum
    image: rocky-9
    groups: [gpu_hosts]

ansible:
  playbooks:
    converge: converge.yml
