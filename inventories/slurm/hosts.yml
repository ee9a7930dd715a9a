---
# Slurm nodes with a prefix on NFS and no internet. Each is drained before it changes, and resumed once it is verified.
gpu_hosts:
  hosts:
    node[01:16].example.org:
  vars:
    torchyard_user: software # owns the prefix, since NFS squashes root
    torchyard_prefix: /sw/torchyard
    torchyard_fetch: controller
    torchyard_batch: 25%
    torchyard_before: "{{ inventory_dir }}/hooks/drain.yml"
    torchyard_after: "{{ inventory_dir }}/hooks/resume.yml"

    slurm_controller: slurmctl.example.org
    slurm_node: "{{ inventory_hostname_short }}"
    slurm_wait_minutes: 30
